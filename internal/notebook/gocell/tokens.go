package gocell

import (
	"go/scanner"
	"go/token"
	"iter"
	"strings"
)

// A Token is a word, a sign, a literal or a comment.
type Token struct {
	token.Position
	Kind token.Token
	Text string
}

// Tokens returns the tokens of code, with its comments and the semicolons that Go puts at the ends of lines.
func Tokens(code string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		var s scanner.Scanner
		file := token.NewFileSet().AddFile("", -1, len(code))
		s.Init(file, []byte(code), nil, scanner.ScanComments)
		for {
			pos, kind, text := s.Scan()
			if text == "" {
				text = kind.String()
			}
			if kind == token.EOF || !yield(Token{file.PositionFor(pos, false), kind, text}) {
				return
			}
		}
	}
}

var partners = map[string]string{"(": ")", "[": "]", "{": "}", ")": "(", "]": "[", "}": "{"}

// Partner returns the bracket that pairs with t, or "" if t is no bracket.
func (t Token) Partner() string { return partners[t.Text] }

// Opens reports whether t is one of ( [ {.
func (t Token) Opens() bool { return t.Partner() != "" && strings.Contains("([{", t.Text) }

// StillOpen returns the brackets that code leaves open, the innermost last.
func StillOpen(code string) (open []Token) {
	for t := range Tokens(code) {
		if t.Opens() {
			open = append(open, t)
		} else if t.Partner() != "" && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	return open
}
