package rehearsal

import (
	"go/scanner"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// Names returns what may name a file in an edition's code: its strings, and the words of its commands.
func Names(e *edition.Edition) (names []string) {
	for _, c := range e.Cells {
		if c.Type != notebook.Code {
			continue
		}
		code := gocell.Parse(c.Source)
		words := ""
		for _, command := range code.Commands {
			words += " " + command.Text
		}
		source := code.Code()
		if !code.IsGo || !edition.IsGo(e.Of) {
			words, source = words+" "+source, ""
		}
		names = append(names, strings.FieldsFunc(words, func(r rune) bool { return strings.ContainsRune(" \t\n\"'<>|;(),=", r) })...)
		for i, quoted := range strings.FieldsFunc(words, func(r rune) bool { return r == '"' || r == '\'' }) {
			if i%2 == 1 {
				names = append(names, quoted)
			}
		}
		names = append(names, Strings(source)...)
	}
	for i, name := range names {
		names[i] = filepath.Clean(name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Strings returns the string literals of Go code.
func Strings(source string) (texts []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	for {
		switch _, kind, literal := s.Scan(); kind {
		case token.EOF:
			return texts
		case token.STRING:
			text, _ := strconv.Unquote(literal)
			texts = append(texts, text)
		}
	}
}
