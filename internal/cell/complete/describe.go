package complete

import (
	"cmp"
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
)

// Describe returns the declaration and the comment of the name at the cursor or, failing
// that, of the call or the literal that the cursor is in. It returns "" if there is none.
func (h Helper) Describe(ctx context.Context, source string, cursor int) string {
	places := []int{cursor}
	if open := stillOpen(source[:cursor]); len(open) > 0 {
		places = append(places, open[len(open)-1].Offset)
	}
	for _, place := range places {
		start, end := wordAt(source, place)
		if start == end {
			continue
		}
		objects, files := h.visible(ctx, source[:start], source[end:])
		switch object := objects[source[start:end]].(type) {
		case nil:
		case *types.PkgName:
			return h.packageDoc(ctx, object.Imported().Path())
		default:
			return cmp.Or(h.declaration(object, files.Position(object.Pos())), types.ObjectString(object, packageName))
		}
	}
	return ""
}

// packageDoc asks by folder. Given an import path, go doc would first need every module of the course from the network.
func (h Helper) packageDoc(ctx context.Context, importPath string) string {
	offline := []string{"GOPROXY=off"}
	dir, err := h.Go.Run(ctx, h.Dir, offline, "list", "-find", "-f", "{{.Dir}}", "--", importPath)
	if err != nil {
		return ""
	}
	doc, _ := h.Go.Run(ctx, h.Dir, offline, "doc", strings.TrimSpace(dir))
	return strings.Replace(doc, `import "."`, `import "`+importPath+`"`, 1)
}

func packageName(p *types.Package) string {
	if p.Path() == "main" {
		return ""
	}
	return p.Name()
}

// declaration reads an imported object's source. A type is shown whole, since its fields have the comments that matter.
func (h Helper) declaration(object types.Object, at token.Position) string {
	name := strings.Replace(at.Filename, "$GOROOT", filepath.Dir(filepath.Dir(string(h.Go))), 1)
	source, err := os.ReadFile(name)
	if err != nil {
		return ""
	}
	files := token.NewFileSet()
	file, _ := parser.ParseFile(files, name, source, parser.ParseComments|parser.SkipObjectResolution)
	text := func(from, to token.Pos) string { return string(source[from-file.FileStart : to-file.FileStart]) }
	_, isType := object.(*types.TypeName)
	var group *ast.GenDecl
	for n := range ast.Preorder(file) {
		if decl, ok := n.(*ast.GenDecl); ok {
			group = decl
		}
		if files.Position(n.Pos()).Line != at.Line {
			continue
		}
		switch n := n.(type) {
		case *ast.FuncDecl:
			return text(n.Pos(), n.Type.End()) + "\n\n" + n.Doc.Text()
		case *ast.TypeSpec:
			if isType {
				return cmp.Or(n.Doc, group.Doc).Text() + "\ntype " + text(n.Pos(), n.End())
			}
		case *ast.ValueSpec:
			return types.ObjectString(object, packageName) + "\n\n" + cmp.Or(n.Doc, n.Comment, group.Doc).Text()
		case *ast.Field:
			return text(n.Pos(), n.End()) + "\n\n" + cmp.Or(n.Doc, n.Comment).Text()
		}
	}
	return ""
}
