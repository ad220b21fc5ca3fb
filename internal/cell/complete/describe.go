package complete

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"

	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// Describe returns the declaration and the comment of the name at the cursor or, failing
// that, of the call or the literal that the cursor is in. It returns "" if there is none.
func Describe(p page.Page, importer *page.Importer, cursor int) string {
	source, places := p.Here.Source, []int{cursor}
	if open := gocell.StillOpen(source[:cursor]); len(open) > 0 {
		places = append(places, open[len(open)-1].Offset)
	}
	for _, place := range places {
		start, end := wordAt(source, place)
		if start == end {
			continue
		}
		checked, path := draft(p, importer, source[:start], source[start:end], source[end:])
		if path == nil {
			continue
		}
		switch object := objectAt(checked.Info, path).(type) {
		case nil:
		case *types.PkgName:
			return importer.Doc(object.Imported().Path())
		default:
			return cmp.Or(declaration(importer, object), page.AsWritten(types.ObjectString(object, packageName)))
		}
	}
	return ""
}

// objectAt returns what the name at path[0] stands for. A field may still lack its colon.
func objectAt(info *types.Info, path []ast.Node) types.Object {
	name := path[0].(*ast.Ident)
	candidates, _ := memberCandidates(info, path)
	for _, candidate := range candidates {
		if candidate.Name() == name.Name {
			return candidate
		}
	}
	return info.ObjectOf(name)
}

func packageName(p *types.Package) string {
	if p.Path() == "main" {
		return ""
	}
	return p.Name()
}

// declaration reads an imported object's source. A type is shown whole, as its fields have the comments that matter.
func declaration(importer *page.Importer, object types.Object) string {
	if object.Pkg() == nil || object.Pkg().Path() == "main" {
		return ""
	}
	at := importer.Files.Position(object.Pos())
	content, err := importer.Open(at.Filename)
	if err != nil {
		return ""
	}
	defer content.Close()
	source, _ := io.ReadAll(content) // what is missing is not described
	files := token.NewFileSet()
	file, _ := parser.ParseFile(files, at.Filename, source, parser.ParseComments|parser.SkipObjectResolution)
	text := func(from, to token.Pos) string { return string(source[from-file.FileStart : to-file.FileStart]) }
	_, isType := object.(*types.TypeName)
	var group *ast.GenDecl
	var ownerDoc *ast.CommentGroup
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.GenDecl:
			group = n
		case *ast.TypeSpec:
			ownerDoc = cmp.Or(n.Doc, group.Doc)
		}
		if files.Position(n.Pos()).Line != at.Line {
			continue
		}
		switch n := n.(type) {
		case *ast.FuncDecl:
			return text(n.Pos(), n.Type.End()) + "\n\n" + n.Doc.Text()
		case *ast.TypeSpec:
			if isType {
				return ownerDoc.Text() + "\ntype " + text(n.Pos(), n.End())
			}
		case *ast.ValueSpec:
			return types.ObjectString(object, packageName) + "\n\n" + cmp.Or(n.Doc, n.Comment, group.Doc).Text()
		case *ast.Field:
			return object.Name() + " " + text(n.Type.Pos(), n.Type.End()) + "\n\n" + cmp.Or(
				cmp.Or(n.Doc, n.Comment).Text(), typeDoc(importer, object), ownerDoc.Text())
		}
	}
	return ""
}

// typeDoc describes the type of a field, if that has a name.
func typeDoc(importer *page.Importer, field types.Object) string {
	if named, ok := types.Unalias(field.Type()).(*types.Named); ok && named.Obj() != field {
		return declaration(importer, named.Obj())
	}
	return ""
}
