package gocell

import (
	"go/ast"
	"go/token"
	"path"
	"regexp"
	"strconv"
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

func (c *Cell) declare(file *ast.File) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if name := funcName(decl); name == "main" && c.Main == nil {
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
		if ImportPath(spec) != "" { // and not Python's import math
			return []string{ImportName(spec)}
		}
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

// ImportName returns the name that an import gives, or else that its path suggests.
func ImportName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return SuggestedName(ImportPath(spec))
}

// SuggestedName returns a package's name by custom: yaml for gopkg.in/yaml.v3, and humanize for go-humanize.
func SuggestedName(importPath string) string {
	return strings.TrimPrefix(path.Base(majorVersion.ReplaceAllString(importPath, "")), "go-")
}

// ImportPath returns the path of an import, without its quotes.
func ImportPath(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value)
	return importPath
}
