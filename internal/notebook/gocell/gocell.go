// Package gocell reads a notebook's code cell: its commands, its top-level
// declarations, and the lines under %%, which are the body of main.
package gocell

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"strings"
)

// A Cell is a parsed code cell.
type Cell struct {
	IsGo     bool      // false under a cell magic such as %%bash
	Commands []Command // in order, with the %% line
	Decls    []*Decl   // in order, without main
	Main     *ast.FuncDecl
	Uses     []string // the names that it mentions and that are not local to a function

	// Err is the first syntax error. If it lies under %%, the declarations are whole.
	// If not, Broken is set, and they are only what could be made out.
	Err    *scanner.Error
	Broken bool

	File     *ast.File
	lines    []string // the source, with "" for each command
	mentions []Mention
	files    *token.FileSet
	texts    map[*token.File]string // what each file was parsed from
}

// Parse parses a cell's source. It makes what it can of a cell with mistakes.
func Parse(source string) *Cell {
	c := &Cell{IsGo: !cellMagic.MatchString(source), files: token.NewFileSet(), texts: map[*token.File]string{}}
	c.lines = strings.Split(strings.ReplaceAll(source, "\r\n", "\n"), "\n")
	if !c.IsGo {
		c.Commands = []Command{{Line: 1, Text: c.lines[0]}}
		c.lines[0] = ""
		c.File, _ = c.parse("")
		return c
	}
	c.takeCommands()

	head, body := c.split()
	c.File, c.Err = c.parse(joinLines(head) + body)
	c.Uses = c.UsesOf(c.File)
	if c.Err == nil {
		c.declare(c.File)
		return c
	}

	// The parser recovers badly, so a mistake on one side of %% would spill over to the other.
	file, err := c.parse(joinLines(head))
	c.File, c.Err, c.Broken = file, cmp.Or(err, c.Err), err != nil
	if c.Broken {
		c.declareApart(head)
	} else {
		c.declare(file)
	}
	return c
}

// split returns the lines above %%, and those below it as a function.
func (c *Cell) split() (head []string, body string) {
	command, ok := c.Command("%%", "%main")
	if !ok {
		return c.lines, ""
	}
	return c.lines[:command.Line-1], "func main() {\n" + joinLines(c.lines[command.Line:]) + "}"
}

// Parses reports whether a cell of Go has no syntax error. It is quicker than [Parse].
func Parses(source string) bool {
	c := &Cell{lines: strings.Split(source, "\n")}
	c.takeCommands()
	head, body := c.split()
	_, err := parser.ParseFile(token.NewFileSet(), "", preamble+joinLines(head)+body, parser.SkipObjectResolution)
	return firstError(err) == nil
}

func joinLines(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}

var startsDeclaration = regexp.MustCompile(`^(var|const|type|func|import)\b`)

// declareApart parses each declaration of a broken cell alone, so that a mistake in one hides no other.
func (c *Cell) declareApart(lines []string) {
	start := 0
	for end := 1; end <= len(lines); end++ {
		if end == len(lines) || startsDeclaration.MatchString(lines[end]) {
			file, _ := c.parse(strings.Repeat("\n", start) + joinLines(lines[start:end]))
			c.declare(file)
			start = end
		}
	}
}

// parse returns the syntax of code and its first error, and records the names that it mentions.
func (c *Cell) parse(code string) (*ast.File, *scanner.Error) {
	text := preamble + code
	file, err := parser.ParseFile(c.files, "", text, parser.AllErrors|parser.ParseComments|parser.SkipObjectResolution)
	c.texts[c.files.File(file.FileStart)] = text
	c.mentions = append(c.mentions, mentionsIn(c.files, file)...)
	return file, firstError(err)
}

const preamble = "package main\n//line cell:1:1\n"

func firstError(err error) *scanner.Error {
	list, _ := errors.AsType[scanner.ErrorList](err)
	for _, e := range list {
		if !strings.HasPrefix(e.Msg, "imports must appear") { // in a cell they may stand anywhere
			return e
		}
	}
	return nil
}

// Code returns the source with an empty line for each command.
func (c *Cell) Code() string { return strings.Join(c.lines, "\n") }

// Position returns the line and the column in the cell's source.
func (c *Cell) Position(pos token.Pos) token.Position { return c.files.Position(pos) }

// Text returns a node's source, as written.
func (c *Cell) Text(node ast.Node) string { return c.Between(node.Pos(), node.End()) }

// Between returns the source from one position up to another.
func (c *Cell) Between(from, to token.Pos) string {
	file := c.files.File(from)
	if file == nil {
		return ""
	}
	return c.texts[file][file.Offset(from):max(file.Offset(from), file.Offset(to))]
}
