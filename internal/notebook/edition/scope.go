package edition

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// A declaration is a name that a cell of the notebook declares.
type declaration struct {
	*gocell.Decl
	cell   int
	code   *gocell.Cell // that holds it
	inTest bool         // so no other cell sees it

	stub     *stub // if the edition has lost the declaration
	replaced bool  // it is a function that is kept, and left-out code further down declares it anew
}

// declarations are those of a notebook, from the top down.
type declarations []*declaration

// declarationsIn returns those of source, which stands in cell i.
func (e *Edition) declarationsIn(i int, source string) (all declarations) {
	if e.Cells[i].Type != notebook.Code {
		return nil
	}
	code := gocell.Parse(source)
	for _, d := range code.Decls {
		all = append(all, &declaration{Decl: d, cell: i, code: code, inTest: isTest(e.Cells[i].Cell)})
	}
	return all
}

// lookUp returns what name means in a cell, as the kernel finds it: the nearest declaration above or, unless the name
// needs none, the nearest below. On either side one that is kept comes before one that is lost. It may return nil.
func (all declarations) lookUp(name string, cell int) *declaration {
	var above, below *declaration
	for _, d := range all {
		switch {
		case d.Name != name || d.inTest && d.cell != cell:
		case d.cell <= cell:
			if above == nil || above.stub != nil || d.stub == nil {
				above = d
			}
		case below == nil || below.stub != nil && d.stub == nil:
			below = d
		}
	}
	if above != nil || needsNoDeclaration(name) {
		return above
	}
	return below
}

// needsNoDeclaration reports whether a name is Go's own, or that of a package which needs no import.
func needsNoDeclaration(name string) bool {
	return types.Universe.Lookup(name) != nil || gocell.Packages[name] != ""
}

// reach returns the declarations that a cell comes to from the given names. A type brings its methods,
// which may be called through an interface. A stub leads only to what its signature names.
func (all declarations) reach(names []string, cell int) (reached declarations) {
	seen := map[string]bool{"_": true}
	for names = slices.Clone(names); len(names) > 0; names = names[1:] {
		name := names[0]
		if seen[name] {
			continue
		}
		seen[name] = true
		d := all.lookUp(name, cell)
		if d == nil {
			continue
		}
		reached = append(reached, d)
		uses := d.Uses
		if d.stub != nil {
			uses = d.stub.uses
		}
		for _, used := range uses {
			// What is a package's name where it is written stays so, whatever a later cell declares.
			if !needsNoDeclaration(used) || all.lookUp(used, d.cell) != nil {
				names = append(names, used)
			}
		}
		for _, method := range all {
			if strings.HasPrefix(method.Name, name+".") {
				names = append(names, method.Name)
			}
		}
	}
	return reached
}

// cellsUsedBy returns the other cells whose declarations cell i uses in the uncut notebook, directly or not.
func (e *Edition) cellsUsedBy(i int) (cells []int) {
	for _, d := range e.reachedBy(i) {
		if d.cell != i {
			cells = append(cells, d.cell)
		}
	}
	return cells
}

func (e *Edition) reachedBy(i int) declarations {
	if e.reached == nil {
		e.reached = map[int]declarations{}
	}
	if _, known := e.reached[i]; !known {
		e.reached[i] = e.whole().reach(gocell.Parse(e.WholeSource(i)).Uses, i)
	}
	return e.reached[i]
}

// TouchesLostCode reports whether, in the uncut notebook, cell i has or uses code that the edition leaves out.
func (e *Edition) TouchesLostCode(i int) bool {
	return e.LostCode(i) || e.Cells[i].Type == notebook.Code && slices.ContainsFunc(e.cellsUsedBy(i), e.LostCode)
}

// CodeUsedBy returns the source of cell i, and then that of each declaration which it uses from another cell.
func (e *Edition) CodeUsedBy(i int) []string {
	var all declarations
	for j, c := range e.Cells {
		all = append(all, e.declarationsIn(j, c.Source)...)
	}
	names := gocell.Parse(e.Cells[i].Source).Uses
	var acting declarations // on every cell below them
	for _, d := range all {
		if d.cell < i && (d.Name == "init" || d.Name == "_") {
			acting = append(acting, d)
			names = append(names, d.Uses...)
		}
	}
	return sources(e.Cells[i].Source, i, append(acting, all.reach(names, i)...))
}

// WholeCodeUsedBy is [Edition.CodeUsedBy] for the uncut notebook.
func (e *Edition) WholeCodeUsedBy(i int) []string {
	return sources(e.WholeSource(i), i, e.reachedBy(i))
}

func sources(own string, cell int, used declarations) []string {
	texts := []string{own}
	for _, d := range used {
		if d.cell == cell {
			continue
		}
		text := d.code.Text(d.Node)
		if d.Group != nil {
			text = d.Kind.String() + " " + text
		}
		texts = append(texts, text)
	}
	return texts
}

// An Influence is a way in which a left-out variable might change a public value: both draw on one variable,
// such as a random generator. Only a run can tell whether it does.
type Influence struct {
	LeftOut  string // the variable's name
	Cell     int    // that has the public value
	Variable string // that holds it, or "" for what the cell shows
}

// Influences returns them all, from the top down.
func (e *Edition) Influences() (all []Influence) {
	whole := e.whole()
	for i, c := range e.Cells {
		if c.Type != notebook.Code || c.Withheld {
			continue
		}
		check := func(variable string, uses []string) {
			reached := whole.reach(uses, i)
			for _, lost := range e.lost {
				isShared := func(d *declaration) bool { return d.Kind == token.VAR && slices.Contains(reached, d) }
				if lost.Kind == token.VAR && lost.cell <= i && slices.ContainsFunc(whole.reach(lost.Uses, i), isShared) &&
					!slices.ContainsFunc(reached, lost.isSame) {
					all = append(all, Influence{LeftOut: lost.Name, Cell: i, Variable: variable})
					return
				}
			}
		}
		code := gocell.Parse(c.Source)
		for _, d := range code.Decls {
			if d.Kind == token.VAR && d.Name != "_" && !c.UsesStub {
				check(d.Name, d.Uses)
			}
		}
		if code.Main != nil {
			check("", code.UsesOf(code.Main))
		}
	}
	return all
}

func (d *declaration) isSame(other *declaration) bool {
	return d.Name == other.Name && d.cell == other.cell
}

// whole returns the declarations of the uncut notebook.
func (e *Edition) whole() declarations {
	if e.uncut == nil {
		for i := range e.Cells {
			e.uncut = append(e.uncut, e.declarationsIn(i, e.WholeSource(i))...)
		}
	}
	return e.uncut
}
