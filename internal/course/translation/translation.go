// Package translation puts the chapters into Chinese.
//
// A chapter's code exists once, in its notebook. zh-TW/NAME.md holds only its prose, and the strings and
// comments of its code, by cell. docs/languages.md describes the format.
package translation

import (
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

//go:embed all:zh-TW
var files embed.FS

// Of returns the translation of the notebook with the given file name, or "" if it has none.
func Of(name string) string {
	text, _ := fs.ReadFile(files, "zh-TW/"+strings.TrimSuffix(path.Base(name), ".ipynb")+".md")
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// header names a cell, and the English that it was translated from.
func header(c notebook.Cell) string {
	return fmt.Sprintf("<!-- cell %s %.4x -->", c.ID, sha256.Sum256([]byte(c.Source)))
}

var headerLine = regexp.MustCompile(`(?m)^<!-- cell \S+ \S+ -->$`)

// Apply returns a copy of nb in the words of a translation, each passed through convert.
// A cell that has changed since it was translated stays as it is, and the error names each such cell.
func Apply(nb *notebook.Notebook, translation string, convert func(string) string) (*notebook.Notebook, error) {
	texts, bodies := map[string]string{}, headerLine.Split(translation, -1)
	for i, line := range headerLine.FindAllString(translation, -1) {
		texts[line] = strings.Trim(bodies[i+1], "\n")
	}
	translated := &notebook.Notebook{Cells: slices.Clone(nb.Cells), Metadata: nb.Metadata, Minor: nb.Minor}
	var errs []error
	for i, c := range nb.Cells {
		text, ok := texts[header(c)]
		delete(texts, header(c))
		var err error
		switch {
		case !ok:
			err = fmt.Errorf("it is new or has changed: translate it under %s", header(c))
		case c.Type == notebook.Code:
			text, err = reword(c.Source, text, convert)
		default:
			text = convert(text)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", nb.CellName(i), err))
			continue
		}
		translated.Cells[i].Source = text
	}
	for unused := range texts {
		errs = append(errs, fmt.Errorf("no cell matches %s", unused))
	}
	return translated, errors.Join(errs...)
}

// pair matches a string or a comment, perhaps which of its kind it is, and its translation.
var pair = regexp.MustCompile(`(?m)^- (.*?)(?: @(\d+))?\n\+ (.*)$`)

// reword replaces strings and comments of code.
func reword(code, pairs string, convert func(string) string) (string, error) {
	if rest := strings.TrimSpace(pair.ReplaceAllString(pairs, "")); rest != "" {
		return "", fmt.Errorf("%.40q is no pair of lines that start with - and +", rest)
	}
	words := wordsOf(code)
	replacements := make([]string, len(words))
	for _, match := range pair.FindAllStringSubmatch(pairs, -1) {
		english, chinese := match[1], match[3]
		now := wordsOf(chinese)
		isSameKind := strings.HasPrefix(chinese, "/") == strings.HasPrefix(english, "/")
		if len(now) != 1 || now[0].text != chinese || !isSameKind {
			return "", fmt.Errorf("%s cannot stand for %s", chinese, english)
		}
		only, _ := strconv.Atoi(match[2])
		seen := 0
		for i, w := range words {
			if w.text == english {
				seen++
				if only == seen || only == 0 && replacements[i] == "" {
					replacements[i] = convert(chinese)
				}
			}
		}
		if seen < max(only, 1) {
			return "", fmt.Errorf("it has no %s", english)
		}
	}
	for i, w := range slices.Backward(words) {
		if replacements[i] != "" {
			code = code[:w.at] + replacements[i] + code[w.at+len(w.text):]
		}
	}
	return code, nil
}

// A word is a string or a comment in code.
type word struct {
	at   int
	text string
}

func wordsOf(code string) (words []word) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	for {
		switch at, kind, text := s.Scan(); kind {
		case token.EOF:
			return words
		case token.STRING, token.COMMENT:
			words = append(words, word{at: file.Offset(at), text: text})
		}
	}
}
