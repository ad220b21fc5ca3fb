package gocell

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A Mention is a name that is not local to a function: one of the top level, a package's, or Go's own.
type Mention struct {
	*ast.Ident
	Member string // the name after its dot, if it has one

	// KeyOf is the literal in which it stands before a colon. If that is a struct, it is a field and no mention at all.
	KeyOf *ast.CompositeLit
}

// mentionsIn asks the type checker which names are local. That needs no import, so its errors do not matter.
func mentionsIn(files *token.FileSet, file *ast.File) (mentions []Mention) {
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	config := types.Config{Error: func(error) {}}
	main, _ := config.Check("main", files, []*ast.File{file}, info)
	isLocal := func(name *ast.Ident) bool {
		if object, defines := info.Defs[name]; defines {
			return object == nil || object.Parent() != nil && object.Parent() != main.Scope()
		}
		inner := main.Scope().Innermost(name.Pos())
		if inner == nil {
			return false
		}
		scope, _ := inner.LookupParent(name.Name, name.Pos())
		isFiles := scope != nil && scope.Parent() == main.Scope()
		return scope != nil && scope != types.Universe && scope != main.Scope() && !isFiles
	}
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		name, isName := n.(*ast.Ident)
		if !isName || name.Name == "_" || isLabel(name, stack[len(stack)-1]) || isLocal(name) {
			return true
		}
		mention := Mention{Ident: name}
		switch parent := stack[len(stack)-1].(type) {
		case *ast.SelectorExpr:
			mention.Member = parent.Sel.Name
		case *ast.KeyValueExpr:
			if parent.Key == name {
				mention.KeyOf, _ = stack[len(stack)-2].(*ast.CompositeLit)
			}
		}
		mentions = append(mentions, mention)
		return true
	})
	return mentions
}

// isLabel reports whether name is one that no scope holds, such as that of a field or a method.
func isLabel(name *ast.Ident, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.SelectorExpr:
		return parent.Sel == name
	case *ast.Field:
		return slices.Contains(parent.Names, name)
	case *ast.FuncDecl:
		return parent.Recv != nil
	case *ast.File, *ast.ImportSpec, *ast.LabeledStmt, *ast.BranchStmt:
		return true
	}
	return false
}

// Mentions returns those under node, in order.
func (c *Cell) Mentions(node ast.Node) (mentions []Mention) {
	for _, m := range c.mentions {
		if node.Pos() <= m.Pos() && m.Pos() < node.End() {
			mentions = append(mentions, m)
		}
	}
	return mentions
}

// UsesOf returns, sorted, the names that are mentioned under node. It does not know the
// imported types, and takes an exported key in a literal of one, as in nnlib.KMeans{K: 3}, for a field.
func (c *Cell) UsesOf(node ast.Node) (names []string) {
	for _, m := range c.Mentions(node) {
		if m.KeyOf != nil && m.IsExported() {
			if _, imported := m.KeyOf.Type.(*ast.SelectorExpr); imported {
				continue
			}
		}
		names = append(names, m.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
