package gocell

import (
	"go/scanner"
	"go/token"
	"strings"
)

// A Bracket is one of ( [ { } ] ) outside strings and comments.
type Bracket struct {
	token.Position
	Text string
}

// Partner returns the bracket that pairs with b.
func (b Bracket) Partner() string {
	return map[string]string{"(": ")", "[": "]", "{": "}", ")": "(", "]": "[", "}": "{"}[b.Text]
}

// Opens reports whether b is one of ( [ {.
func (b Bracket) Opens() bool { return strings.Contains("([{", b.Text) }

// Brackets returns the brackets in code, and whether all of it is made of Go's words and signs.
func Brackets(code string) (brackets []Bracket, legal bool) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, 0)
	for {
		switch pos, kind, _ := s.Scan(); kind {
		case token.EOF:
			return brackets, s.ErrorCount == 0
		case token.LPAREN, token.LBRACK, token.LBRACE, token.RPAREN, token.RBRACK, token.RBRACE:
			brackets = append(brackets, Bracket{file.PositionFor(pos, false), kind.String()})
		}
	}
}
