package page

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// A Checked is a program with its types.
type Checked struct {
	*Program
	File    *ast.File
	Package *types.Package
	Info    *types.Info
	Errors  []types.Error // as they were found, so that a mistake comes before its echoes

	decls map[unit]ast.Decl
}

// Check type-checks the program.
func (p *Program) Check() *Checked {
	c := &Checked{Program: p, decls: map[unit]ast.Decl{}}
	c.Info = &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{},
		Defs:  map[*ast.Ident]types.Object{},
		Uses:  map[*ast.Ident]types.Object{},
	}
	// Only the program of a broken cell does not parse, and that is checked as far as it does.
	c.File, _ = parser.ParseFile(p.Importer.Files, "main.go", p.Source, parser.SkipObjectResolution)
	config := types.Config{Importer: p.Importer.Load(p.Imports...), Error: c.addError}
	c.Package, _ = config.Check("main", p.Importer.Files, []*ast.File{c.File}, c.Info)
	for _, decl := range c.File.Decls {
		if u, ok := p.units[p.Importer.Files.PositionFor(decl.Pos(), false).Offset]; ok {
			c.decls[u] = decl
		}
	}
	return c
}

func (c *Checked) addError(err error) {
	e, _ := errors.AsType[types.Error](err) // the checker gives no other
	if strings.HasPrefix(e.Msg, "\t") {     // it goes on with the one before, as "other declaration of x" does
		return
	}
	c.Errors = append(c.Errors, e)
}

// Place returns where a position of the checked program lies. Its Cell is nil for what no cell has written.
func (c *Checked) Place(pos token.Pos) Place {
	place, _ := c.ParsePlace(c.Importer.Files.Position(pos).String())
	return place
}

// Text returns a node as its cell has it.
func (c *Checked) Text(node ast.Node) string {
	from, to := c.Place(node.Pos()), c.Place(node.End())
	if from.Cell == nil || from.Cell != to.Cell {
		return ""
	}
	return from.Cell.Source[from.Offset():max(from.Offset(), to.Offset())]
}

// Callee returns the function, the builtin or the variable that is called, or nil.
func (c *Checked) Callee(call *ast.CallExpr) types.Object { return typeutil.Callee(c.Info, call) }

// fieldKeys tells of each name that is a key in a literal whether it is a field. One of an unknown type is left out.
func (c *Checked) fieldKeys() map[Place]bool {
	isField := map[Place]bool{}
	for n := range ast.Preorder(c.File) {
		literal, ok := n.(*ast.CompositeLit)
		if !ok || c.Info.TypeOf(literal) == nil {
			continue
		}
		t := c.Info.TypeOf(literal).Underlying()
		if pointer, ok := t.(*types.Pointer); ok { // as in []*T{{A: 1}}
			t = pointer.Elem().Underlying()
		}
		_, isStruct := t.(*types.Struct)
		for _, element := range literal.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && t != types.Typ[types.Invalid] {
				isField[c.Place(pair.Key.Pos())] = isStruct
			}
		}
	}
	return isField
}
