package page

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// A meaning is what a name stands for. With neither a cell nor a path, it is Go's own or undeclared.
type meaning struct {
	name string
	cell *Cell  // that declares it
	path string // of the package that it names; if name is ".", of the dot import that gives it
}

func meaningOf(d Decl) meaning {
	if spec, isImport := d.Node.(*ast.ImportSpec); isImport {
		return meaning{name: d.Name, path: gocell.ImportPath(spec)}
	}
	return meaning{name: d.Name, cell: d.Cell}
}

// A resolver finds what the names of a page mean in the program of one cell.
type resolver struct {
	Page
	importer *Importer
	known    map[use]meaning
}

// A use is a name in a cell, with the name after its dot.
type use struct {
	from         *Cell
	name, member string
}

func (r *resolver) resolve(from *Cell, m gocell.Mention) meaning {
	u := use{from, m.Name, m.Member}
	found, ok := r.known[u]
	if !ok {
		found = r.lookUp(u)
		r.known[u] = found
	}
	return found
}

// lookUp binds a declared name late, as Python does: a function above sees the rate that is in force here.
// But a name that is a package's or Go's own where it is written stays so, whatever a later cell declares.
func (r *resolver) lookUp(u use) meaning {
	written, declared := r.above(u.name, u.from, u.from)
	if u.from.Locked { // the lecturer's cells outrank a student's
		for d := range r.upwards(u.from) {
			if d.Name == u.name && d.Cell.Locked {
				return meaningOf(d)
			}
		}
	} else if declared && written.Kind == token.IMPORT {
		return meaningOf(written)
	}
	if !declared || u.from.Locked {
		if found, ok := r.undeclared(u, declared); ok {
			return found
		}
	}
	inForce, ok := r.nearest(u.name, r.Here, u.from)
	switch {
	case !ok:
		return r.unimported(u)
	case declared && (inForce.Kind == token.IMPORT || written.Kind == token.IMPORT):
		return meaningOf(written)
	}
	return meaningOf(inForce)
}

// undeclared returns what a name means with no declaration. If it is hidden by one, a package must have the member.
func (r *resolver) undeclared(u use, hidden bool) (meaning, bool) {
	if types.Universe.Lookup(u.name) != nil {
		return meaning{name: u.name}, true
	}
	importPath := gocell.Packages[u.name]
	if importPath != "" && !hidden {
		return meaning{name: u.name, path: importPath}, true
	}
	for d := range r.upwards(u.from) {
		switch imported := meaningOf(d); {
		case d.Kind != token.IMPORT:
		case d.Name == "." && token.IsExported(u.name) && r.importer.Exports(imported.path, u.name):
			return imported, true
		case d.Name == u.name && importPath == "":
			importPath = imported.path
		}
	}
	if other, ok := r.nearest(u.name, r.Here, u.from); ok && other.Kind != token.IMPORT && importPath == "" {
		importPath = r.search(u, true) // such as list or path, which make good names for variables too
	}
	return meaning{name: u.name, path: importPath}, importPath != "" && r.importer.Exports(importPath, u.member)
}

// unimported finds the package behind a name that nothing on the page declares.
func (r *resolver) unimported(u use) meaning {
	if u.member == "" {
		return meaning{name: u.name}
	}
	for _, d := range r.outwards() { // a package's name need not be the one that its path suggests
		if spec, isImport := d.Node.(*ast.ImportSpec); isImport && spec.Name == nil {
			if loaded := r.importer.load(gocell.ImportPath(spec)); loaded != nil && loaded.Name() == u.name {
				return meaning{name: u.name, path: loaded.Path()}
			}
		}
	}
	return meaning{name: u.name, path: r.search(u, false)}
}

// Gap stands for a word that is still being typed. Any package may have it.
const Gap = "Gap_"

// search returns the package of this name that has the most of the members which the cell takes from it, or "".
func (r *resolver) search(u use, standardOnly bool) (best string) {
	if !token.IsExported(u.member) {
		return ""
	}
	most := 0
	for _, importPath := range r.importer.Search(u.name, standardOnly) {
		loaded := r.importer.load(importPath)
		if loaded == nil || loaded.Name() != u.name {
			continue
		}
		found := 0
		for _, m := range u.from.Mentions(u.from.File) {
			if m.Name == u.name && (m.Member == Gap || loaded.Scope().Lookup(m.Member) != nil) {
				found++
			}
		}
		if found > most {
			best, most = importPath, found
		}
	}
	return best
}
