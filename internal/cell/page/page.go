// Package page knows what a notebook's cells declare, and makes a cell's program from that.
//
// A cell sees the nearest declaration above it. A name that has none comes from
// any cell that has run. A cell's text is what it last ran, or else what is saved.
package page

import (
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// A Cell is one text of a code cell.
type Cell struct {
	*gocell.Cell
	ID, Source string
	Number     int  // its place among all the cells of the saved notebook, from 1
	Count      int  // what Jupyter shows beside it; 0 until it runs
	Stillborn  bool // it ran, and failed before main began
}

// NewCell parses a cell. Its id is "" if the client gives none.
func NewCell(id, source string) *Cell {
	return &Cell{Cell: gocell.Parse(source), ID: id, Source: source}
}

// Line returns a line of the cell, counting from 1.
func (c *Cell) Line(n int) string {
	lines := strings.Split(c.Source, "\n")
	if n < 1 || n > len(lines) {
		return ""
	}
	return strings.TrimSuffix(lines[n-1], "\r")
}

// Command returns the cell's first command that has one of the names.
func (c *Cell) Command(names ...string) (gocell.Command, bool) {
	for _, command := range c.Commands {
		if slices.Contains(names, command.Name()) {
			return command, true
		}
	}
	return gocell.Command{}, false
}

// A Page is a notebook as its kernel knows it. The zero value is an empty one.
type Page struct {
	saved   []*Cell // in the order of the file
	ran     []*Cell // in the order of their last runs
	deleted map[string]bool
}

// Save takes the code cells of a newly saved notebook. A cell that has left the file is forgotten.
func (p *Page) Save(cells []*Cell) {
	for _, old := range p.saved {
		if find(cells, old.ID) == nil {
			p.forget(old.ID)
		}
	}
	p.saved = cells
	p.deleted = nil
}

// Delete forgets a cell until it is run or saved again.
func (p *Page) Delete(id string) {
	if p.deleted == nil {
		p.deleted = map[string]bool{}
	}
	p.deleted[id] = true
	p.forget(id)
}

func (p *Page) forget(id string) {
	p.ran = slices.DeleteFunc(p.ran, func(c *Cell) bool { return c.ID == id && id != "" })
}

// Run records that c is the text of its cell from now on.
func (p *Page) Run(c *Cell) {
	p.forget(c.ID)
	delete(p.deleted, c.ID)
	p.ran = append(p.ran, c)
}

// Holds reports whether cells are those of this kernel's notebook: whether one of them has run here.
func (p *Page) Holds(cells []*Cell) bool {
	return slices.ContainsFunc(p.ran, func(c *Cell) bool { return find(cells, c.ID) != nil })
}

func find(cells []*Cell, id string) *Cell {
	for _, c := range cells {
		if c.ID == id && id != "" {
			return c
		}
	}
	return nil
}

// above returns the saved cells above the one with the id, each with its current text.
func (p *Page) above(id string) (cells []*Cell) {
	for _, saved := range p.saved {
		if saved.ID == id {
			break
		}
		if ran := find(p.ran, saved.ID); ran != nil {
			cells = append(cells, ran)
		} else if !p.deleted[saved.ID] {
			cells = append(cells, saved)
		}
	}
	return cells
}

// Scope returns the declarations in force at c, which has just been given to [Page.Run].
func (p *Page) Scope(c *Cell) Scope { return p.scope(c, c.ID != "" && p.Holds(p.saved)) }

// Before returns the declarations that c finds, without its own and before its commands act.
func (p *Page) Before(c *Cell) Scope { return p.Scope(NewCell(c.ID, "")) }

func (p *Page) scope(c *Cell, fromFile bool) Scope {
	cells := slices.Clone(p.ran) // each cell outranks those before it in this list
	if fromFile {
		cells = append(cells, p.above(c.ID)...)
	}
	if fromFile && find(p.saved, c.ID) == nil { // unsaved cells count as the last
		for _, ran := range p.ran {
			if find(p.saved, ran.ID) == nil {
				cells = append(cells, ran)
			}
		}
	}
	s := Scope{}
	for _, other := range cells {
		if other.ID != c.ID || c.ID == "" && other != p.last() {
			s.add(other, other.Count > 0 && !other.Stillborn)
		}
	}
	s.add(c, true)
	return s
}

func (p *Page) last() *Cell { return p.ran[len(p.ran)-1] }

// Draft returns the program of a cell that is being typed. A client does not say which cell that is,
// so it is taken to be the one that differs least.
func (p *Page) Draft(source string) *Program {
	c, most := NewCell("draft", source), len(source)/2
	for _, other := range slices.Concat(p.saved, p.ran) {
		if n := shared(source, other.Source); n > most && other.ID != "" {
			c.ID, most = other.ID, n
		}
	}
	s := p.scope(c, true)
	maps.DeleteFunc(s, func(_ string, d Decl) bool { return d.Cell.Broken && d.Cell != c })
	return s.compose(c, slices.Collect(maps.Keys(s)))
}

// shared returns the length of the start and of the end that two texts have in common.
func shared(a, b string) int {
	start, end, most := 0, 0, min(len(a), len(b))
	for start < most && a[start] == b[start] {
		start++
	}
	for start+end < most && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start + end
}

// Cells returns the text of each cell that is saved or has run, and is not deleted.
func (p *Page) Cells() []*Cell {
	cells := p.above("no cell")
	for _, ran := range p.ran {
		if !slices.Contains(cells, ran) {
			cells = append(cells, ran)
		}
	}
	return cells
}

// Below returns the saved cell after c's, or nil.
func (p *Page) Below(c *Cell) *Cell {
	if at := slices.Index(p.saved, find(p.saved, c.ID)); at >= 0 && at+1 < len(p.saved) {
		return p.saved[at+1]
	}
	return nil
}

// Saved reports whether the file holds c's cell.
func (p *Page) Saved(c *Cell) bool { return find(p.saved, c.ID) != nil }

// A Scope holds declarations by name.
type Scope map[string]Decl

// A Decl is a declaration with its cell.
type Decl struct {
	*gocell.Decl
	Cell *Cell
}

// add applies a cell. Its init functions and `var _ = …` count only if it acts, and its magics only if it has run.
func (s Scope) add(c *Cell, acts bool) {
	for _, command := range c.Commands {
		switch words := command.Fields(); {
		case c.Count == 0:
		case words[0] == "%reset" && len(words) == 1:
			clear(s)
		case words[0] == "%rm" || words[0] == "%remove":
			for _, name := range words[1:] {
				delete(s, strings.Replace(name, "~", ".", 1)) // GoNB writes a method as Type~Method
			}
		}
	}
	for i, d := range c.Decls {
		key := d.Name
		if key == "_" || key == "." {
			key = fmt.Sprintf("%s %p %d", key, c, i)
		}
		if d.Kind == token.IMPORT && (d.Name != "_" || !c.Stillborn) || acts || !isEffect(d) {
			s[key] = Decl{d, c}
		}
	}
}

// isEffect reports whether d acts without being mentioned. GoNB takes init_x for one more init.
func isEffect(d *gocell.Decl) bool {
	switch node := d.Node.(type) {
	case *ast.FuncDecl:
		return d.Name == "init" || node.Recv == nil && strings.HasPrefix(d.Name, "init_")
	case *ast.ValueSpec:
		return d.Kind == token.VAR && !slices.ContainsFunc(node.Names, func(name *ast.Ident) bool { return name.Name != "_" })
	}
	return d.Kind == token.IMPORT && d.Name == "_"
}
