// Package page makes a cell's program from the cells as they stand on the page.
//
// A name comes from the nearest declaration above. Or else it is Go's own, or a package that needs
// no import. Or else it comes from the nearest declaration below. The program has the declarations
// that the cell reaches and no others, so a slow or a broken one costs only the cells that need it.
package page

import (
	"iter"
	"slices"
)

// A Page is the code cells of a notebook, seen from one of them.
type Page struct {
	Cells []*Cell // from the top down
	Here  *Cell   // one of the Cells
}

// With returns the page after an edit to one of its cells.
func (p Page) With(c *Cell, source string) Page {
	edited := c.WithSource(source)
	p.Cells = slices.Clone(p.Cells)
	p.Cells[p.index(c)] = edited
	if p.Here == c {
		p.Here = edited
	}
	return p
}

// Next returns the page as seen from the next cell that has a program, if there is one.
func (p Page) Next() (Page, bool) {
	for _, c := range p.Cells[p.index(p.Here)+1:] {
		if c.HasProgram() {
			return Page{p.Cells, c}, true
		}
	}
	return p, false
}

func (p Page) index(c *Cell) int { return slices.Index(p.Cells, c) }

// above returns the nearest declaration of a name in a cell or above it, as the cell viewer sees them.
func (p Page) above(name string, from, viewer *Cell) (Decl, bool) {
	for _, c := range slices.Backward(p.Cells[:p.index(from)+1]) {
		if c.Test && c != viewer {
			continue
		}
		if d, ok := c.decl(name); ok {
			return d, true
		}
		if c.removes(name) {
			break
		}
	}
	return Decl{}, false
}

// below returns the nearest declaration of a name below a cell.
func (p Page) below(name string, from *Cell) (Decl, bool) {
	for _, c := range p.Cells[p.index(from)+1:] {
		if c.Test {
			continue
		}
		if c.removes(name) {
			break
		}
		if d, ok := c.decl(name); ok {
			return d, true
		}
	}
	return Decl{}, false
}

// nearest returns the declaration of a name above a cell or, failing that, below it.
func (p Page) nearest(name string, from, viewer *Cell) (Decl, bool) {
	if d, ok := p.above(name, from, viewer); ok {
		return d, true
	}
	return p.below(name, from)
}

// upwards returns the declarations in a cell and above it that no command has removed, the nearest first.
// It has those too whose names are declared anew.
func (p Page) upwards(from *Cell) iter.Seq[Decl] {
	return func(yield func(Decl) bool) {
		var passed []*Cell
		for _, c := range slices.Backward(p.Cells[:p.index(from)+1]) {
			if c.Test && c != from {
				continue
			}
			for _, d := range c.Decls {
				removed := slices.ContainsFunc(passed, func(later *Cell) bool { return later.removes(d.Name) })
				if !removed && !yield(Decl{d, c}) {
					return
				}
			}
			passed = append(passed, c)
		}
	}
}

// outwards returns the declarations that could be in force here: those upwards, and then those below.
func (p Page) outwards() []Decl {
	decls := slices.Collect(p.upwards(p.Here))
	for _, c := range p.Cells[p.index(p.Here)+1:] {
		for _, d := range c.Decls {
			if !c.Test {
				decls = append(decls, Decl{d, c})
			}
		}
	}
	return decls
}

// Visible returns the declaration in force for each name, the nearest first.
func (p Page) Visible() []Decl {
	return slices.DeleteFunc(p.outwards(), func(d Decl) bool {
		inForce, _ := p.nearest(d.Name, p.Here, p.Here)
		return d != inForce || d.Name == "_" || d.Name == "."
	})
}

// Above returns the declaration of a name that the cell finds above it, before its own commands act.
func (p Page) Above(name string) (Decl, bool) {
	p = p.With(p.Here, "")
	return p.above(name, p.Here, p.Here)
}
