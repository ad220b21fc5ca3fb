package page

import (
	"go/ast"
	"slices"
	"strings"
)

// methods returns the methods in force, by the type that they belong to.
// One that was written for an earlier type of the same name belongs to none.
func (p Page) methods() map[meaning][]Decl {
	methods := map[meaning][]Decl{}
	for _, d := range p.outwards() {
		receiver, name, isMethod := strings.Cut(d.Name, ".")
		if !isMethod || name == "" {
			continue
		}
		owner := p.typeBehind(receiver, d.Cell, func(written *Cell) *Cell { return written })
		if owner != p.typeBehind(receiver, d.Cell, func(*Cell) *Cell { return p.Here }) {
			continue
		}
		nearer := func(other Decl) bool { return methodName(other) == name }
		if !slices.ContainsFunc(methods[owner], nearer) {
			methods[owner] = append(methods[owner], d)
		}
	}
	return methods
}

func methodName(d Decl) string { return d.Node.(*ast.FuncDecl).Name.Name }

// typeBehind follows a name through aliases. It looks each up from the cell that at gives for the one which has it.
func (p Page) typeBehind(name string, from *Cell, at func(written *Cell) *Cell) meaning {
	var passed []Decl
	for {
		d, ok := p.nearest(name, at(from), from)
		if !ok || slices.Contains(passed, d) {
			return meaning{}
		}
		spec, isType := d.Node.(*ast.TypeSpec)
		if !isType || !spec.Assign.IsValid() {
			return meaningOf(d)
		}
		named := d.Cell.Mentions(spec.Type)
		if len(named) == 0 {
			return meaningOf(d)
		}
		name, from = named[0].Name, d.Cell
		passed = append(passed, d)
	}
}
