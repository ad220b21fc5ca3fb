package edition

import (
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
	replaced bool  // it is kept, and left-out code further down declares its name anew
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
// is Go's own, the nearest below. On either side one that is kept comes before one that is lost. It may return nil.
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
	if above != nil || types.Universe.Lookup(name) != nil {
		return above
	}
	return below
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
		if d.stub != nil {
			names = append(names, d.stub.uses...)
		} else {
			names = append(names, d.Uses...)
		}
		for _, method := range all {
			if strings.HasPrefix(method.Name, name+".") {
				names = append(names, method.Name)
			}
		}
	}
	return reached
}

// WholeCellsReached returns the cells whose declarations cell i uses in the uncut notebook, directly or not.
func (e *Edition) WholeCellsReached(i int) (cells []int) {
	for _, d := range e.whole().reach(gocell.Parse(e.WholeSource(i)).Uses, i) {
		if d.cell != i && !slices.Contains(cells, d.cell) {
			cells = append(cells, d.cell)
		}
	}
	return cells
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
