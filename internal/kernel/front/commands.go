//go:build unix

package main

import (
	"fmt"
	"strings"

	"github.com/nnlab-go/nnlab/internal/cell/page"
)

func hasGo(c *page.Cell) bool {
	_, runs := c.Command("%%", "%main", "%exec", "%test")
	return c.IsGo && (runs || len(c.File.Decls) > 0 || c.Err != nil)
}

// commands returns what GoNB gets of the cell: its commands, and just enough Go to make it build and run a program.
// The commands that concern declarations are answered here, since GoNB holds none.
func (e *execution) commands() string {
	if !e.cell.IsGo {
		return e.cell.Source
	}
	var lines []string
	if hasGo(e.cell) {
		lines = append(lines, "const _ = 0")
	}
	if _, isTest := e.cell.Command("%test"); isTest { // GoNB runs the tests that the cell declares
		for _, d := range e.cell.Decls {
			if page.IsTest(d.Name) {
				lines = append(lines, "func "+d.Name+"() {}")
			}
		}
	}
	for _, command := range e.cell.Commands {
		switch command.Name() {
		case "%ls", "%list":
			e.display(e.teacher.Program.Scope.String())
		case "%rm", "%remove":
			e.reportRemoval(command.Fields()[1:])
		default:
			lines = append(lines, command.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// reportRemoval answers %rm in GoNB's words.
func (e *execution) reportRemoval(names []string) {
	scope := e.page.Before(e.cell)
	for _, name := range names {
		if d, ok := scope[strings.Replace(name, "~", ".", 1)]; ok {
			e.write("stdout", fmt.Sprintf(". removed %s %s\n", d.Kind, name))
		} else {
			e.write("stderr", fmt.Sprintf(". key %q not found in any definition, not removed\n", name))
		}
	}
}
