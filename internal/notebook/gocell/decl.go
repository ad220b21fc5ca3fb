package gocell

import (
	"go/ast"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A Decl is one name that a cell declares at its top level.
type Decl struct {
	Name  string       // Type.Method for a method, and the package's name for an import
	Kind  token.Token  // IMPORT, CONST, TYPE, VAR or FUNC
	Node  ast.Node     // an *ast.FuncDecl or an ast.Spec, which `var a, b` shares between two Decls
	Group *ast.GenDecl // what holds the spec; nil for a function
	Uses  []string     // the names that it mentions and that are not local to a function
}

func (c *Cell) declare() {
	c.Decls, c.Main, c.Uses = nil, nil, c.UsesOf(c.File)
	for _, decl := range c.File.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if name := funcName(decl); name == "main" {
				c.Main = decl
			} else {
				c.Decls = append(c.Decls, &Decl{Name: name, Kind: token.FUNC, Node: decl, Uses: c.UsesOf(decl)})
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				uses := c.UsesOf(spec)
				if decl.Tok == token.CONST { // a constant may repeat the line above it
					uses = c.UsesOf(decl)
				}
				for _, name := range specNames(spec) {
					c.Decls = append(c.Decls, &Decl{Name: name, Kind: decl.Tok, Node: spec, Group: decl, Uses: uses})
				}
			}
		}
	}
}

func funcName(f *ast.FuncDecl) string {
	if f.Recv != nil && len(f.Recv.List) > 0 {
		for n := range ast.Preorder(f.Recv.List[0].Type) {
			if receiver, ok := n.(*ast.Ident); ok {
				return receiver.Name + "." + f.Name.Name
			}
		}
	}
	return f.Name.Name
}

func specNames(spec ast.Spec) (names []string) {
	switch spec := spec.(type) {
	case *ast.ImportSpec:
		return []string{ImportName(spec)}
	case *ast.TypeSpec:
		return []string{spec.Name.Name}
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

var majorVersion = regexp.MustCompile(`[/.]v\d+$`)

// ImportName returns the name that an import gives or, by custom, suggests:
// yaml for gopkg.in/yaml.v3, and humanize for github.com/dustin/go-humanize.
func ImportName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	importPath := majorVersion.ReplaceAllString(strings.Trim(spec.Path.Value, "\"`"), "")
	return strings.TrimPrefix(path.Base(importPath), "go-")
}

// UsesOf returns, sorted, the names under node that are not local to a function.
// The parser's own resolution is enough: a type checker would need every import built.
func (c *Cell) UsesOf(node ast.Node) (names []string) {
	for n := range ast.Preorder(node) {
		switch n := n.(type) {
		case *ast.Ident:
			if n.Obj != nil && n.Obj == c.File.Scope.Lookup(n.Name) {
				names = append(names, n.Name)
			}
		case *ast.CompositeLit:
			names = append(names, keys(n)...)
		}
	}
	for _, name := range c.File.Unresolved {
		if node.Pos() <= name.Pos() && name.Pos() < node.End() {
			names = append(names, name.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// keys returns the keys of a literal that may be top-level names. The parser cannot tell a map's
// key from a struct's field, so only those as in nnlib.KMeans{K: 3} are taken for fields.
func keys(literal *ast.CompositeLit) (names []string) {
	_, imported := literal.Type.(*ast.SelectorExpr)
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if key, ok := pair.Key.(*ast.Ident); ok && key.Obj == nil && (!imported || !key.IsExported()) {
				names = append(names, key.Name)
			}
		}
	}
	return names
}
