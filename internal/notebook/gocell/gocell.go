// Package gocell reads a notebook's code cell as GoNB does: its commands, its
// top-level declarations, and the lines under %%, which are the body of main.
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

	File  *ast.File
	files *token.FileSet
	lines []string // the source, with "" for each command
	text  string   // what File was parsed from
}

// A Command is a magic or a shell line.
type Command struct {
	Line int    // from 1
	Text string // as written, with the lines that a backslash joins to it
}

// GoNB also takes a command behind this prefix, which keeps the cell valid Go for an editor.
const commentPrefix = "//gonb:"

// Fields returns the command's words, such as "%rm" and "x".
func (c Command) Fields() []string {
	text := strings.ReplaceAll(strings.TrimPrefix(c.Text, commentPrefix), "\\\n", " ")
	return strings.Fields(text[:1] + strings.TrimSpace(text[1:]))
}

// Name returns the command's first word.
func (c Command) Name() string { return c.Fields()[0] }

var (
	cellMagic   = regexp.MustCompile(`^(//gonb:)?%%(writefile|script|bash|sh|gx)(\s|$)`)
	commandLine = regexp.MustCompile(`^(//gonb:)?[%!]\s*\S`)
	packageLine = regexp.MustCompile(`^package\s+\w+\s*$`)
)

// Parse parses a cell's source. It makes what it can of a cell with mistakes.
func Parse(source string) *Cell {
	c := &Cell{IsGo: !cellMagic.MatchString(source), files: token.NewFileSet()}
	c.lines = strings.Split(strings.ReplaceAll(source, "\r\n", "\n"), "\n")
	if !c.IsGo {
		c.Commands = []Command{{Line: 1, Text: c.lines[0]}}
		c.lines[0] = ""
		c.Err = c.parse("")
		return c
	}
	c.takeCommands()

	head, body := c.lines, ""
	for _, command := range c.Commands {
		if name := command.Name(); name == "%%" || name == "%main" {
			head = c.lines[:command.Line-1]
			body = "func main() {\n" + joinLines(c.lines[command.Line:]) + "}"
			break
		}
	}
	if c.Err = c.parse(joinLines(head) + body); c.Err != nil {
		// The parser recovers badly, so a mistake on one side of %% would spill over to the other.
		uses := c.Uses
		err := c.parse(joinLines(head))
		c.Err, c.Broken, c.Uses = cmp.Or(err, c.Err), err != nil, uses
	}
	return c
}

func joinLines(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}

// takeCommands moves the commands out of the lines.
func (c *Cell) takeCommands() {
	continued := false
	for i, line := range c.lines {
		switch {
		case continued:
			c.Commands[len(c.Commands)-1].Text += "\n" + line
		case commandLine.MatchString(line):
			c.Commands = append(c.Commands, Command{Line: i + 1, Text: line})
		case !packageLine.MatchString(line):
			continue
		}
		c.lines[i], continued = "", strings.HasSuffix(line, `\`)
	}
}

// parse fills in all that comes from the Go code, and returns its first syntax error.
func (c *Cell) parse(code string) *scanner.Error {
	c.text = "package main\n//line cell:1:1\n" + code
	file, err := parser.ParseFile(c.files, "", c.text, parser.AllErrors|parser.ParseComments)
	c.File = file
	c.declare()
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
	file := c.files.File(c.File.FileStart)
	return c.text[file.Offset(from):max(file.Offset(from), file.Offset(to))]
}
