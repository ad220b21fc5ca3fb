package page

import (
	"go/token"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// A Cell is a code cell on a page.
type Cell struct {
	*gocell.Cell
	ID, Source string
	Number     int // its place among all the notebook's cells, from 1; 0 if it has none
	Count      int // what Jupyter shows beside it; 0 until it runs

	Idle   bool // its init functions and `var _` act in no other cell
	Test   bool // it is a homework's test, whose declarations no other cell sees
	Locked bool // it is the lecturer's part of a homework, in which a student's name hides no package
}

// NewCell parses a cell that has no place and no metadata.
func NewCell(id, source string) *Cell {
	source = strings.ReplaceAll(source, "\r\n", "\n")
	return &Cell{Cell: gocell.Parse(source), ID: id, Source: source}
}

// CellsOf returns the code cells of a notebook. It takes over the parsing of any that are among the known ones.
func CellsOf(nb *notebook.Notebook, known ...*Cell) (cells []*Cell) {
	for i, saved := range nb.Cells {
		if saved.Type != notebook.Code {
			continue
		}
		c := &Cell{ID: saved.ID, Source: strings.ReplaceAll(saved.Source, "\r\n", "\n"), Number: i + 1}
		if at := slices.IndexFunc(known, func(other *Cell) bool { return other.Source == c.Source }); at >= 0 {
			c.Cell = known[at].Cell
		} else {
			c.Cell = gocell.Parse(c.Source)
		}
		grading, _ := saved.Metadata["nbgrader"].(map[string]any)
		c.Idle = saved.HasTag("skip-execution") || saved.HasTag("raises-exception")
		c.Test = grading["grade"] == true && grading["solution"] != true
		c.Locked = c.Test || grading["locked"] == true
		cells = append(cells, c)
	}
	return cells
}

// WithSource returns the same cell with another text.
func (c *Cell) WithSource(source string) *Cell {
	edited := *c
	edited.Source = strings.ReplaceAll(source, "\r\n", "\n")
	if edited.Source != c.Source {
		edited.Cell = gocell.Parse(edited.Source)
	}
	return &edited
}

// Line returns a line of the cell, counting from 1.
func (c *Cell) Line(n int) string {
	lines := strings.Split(c.Source, "\n")
	if n < 1 || n > len(lines) {
		return ""
	}
	return lines[n-1]
}

// HasProgram reports whether there is anything in the cell to compile.
func (c *Cell) HasProgram() bool {
	_, runs := c.Command("%%", "%main", "%exec", "%test")
	return c.IsGo && (runs || len(c.File.Decls) > 0 || c.Err != nil)
}

// ReadsKeyboard reports whether the cell's own code reads the standard input.
func (c *Cell) ReadsKeyboard() bool {
	mentions := func(name, member string) bool {
		return slices.ContainsFunc(c.Mentions(c.File), func(m gocell.Mention) bool {
			return m.Name == name && strings.HasPrefix(m.Member, member)
		})
	}
	return mentions("fmt", "Scan") || mentions("os", "Stdin") && (mentions("bufio", "New") || mentions("fmt", "Fscan"))
}

// removes reports whether one of the cell's commands hides a name that is declared above it.
func (c *Cell) removes(name string) bool {
	for _, command := range c.Commands {
		switch words := command.Fields(); words[0] {
		case "%reset":
			if len(words) == 1 {
				return true
			}
		case "%rm", "%remove":
			if slices.Contains(words[1:], strings.Replace(name, ".", "~", 1)) { // GoNB writes a method as Type~Method
				return true
			}
		}
	}
	return false
}

// A Decl is a declaration with its cell. The zero value is none.
type Decl struct {
	*gocell.Decl
	Cell *Cell
}

// decl returns the cell's declaration of a name.
func (c *Cell) decl(name string) (Decl, bool) {
	for _, d := range c.Decls {
		if d.Name == name {
			return Decl{d, c}, true
		}
	}
	return Decl{}, false
}

// A Place is a position in a cell. Its column counts bytes from 1, and is 0 if unknown.
type Place struct {
	Cell         *Cell
	Line, Column int
}

// Place returns where a position in the cell's syntax lies.
func (c *Cell) Place(pos token.Pos) Place {
	at := c.Position(pos)
	return Place{c, at.Line, at.Column}
}

// Offset returns the place as a number of bytes into its cell's source.
func (p Place) Offset() int {
	offset := max(p.Column, 1) - 1
	for n := 1; n < p.Line; n++ {
		offset += len(p.Cell.Line(n)) + 1
	}
	return min(offset, len(p.Cell.Source))
}
