// Package complete finds the names that fit at a place in a cell, and what a name means.
// It asks the type checker, with the packages that the cells' builds have compiled.
package complete

import (
	"context"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// A Helper answers for the cells of a page, which are built in Dir.
type Helper struct {
	Page *page.Page
	Go   toolchain.Go
	Dir  string
}

// A Match is a name that fits, and what kind of thing it names.
type Match struct{ Name, Kind string }

// Complete returns what may replace the word that runs from start to the cursor. Both count bytes.
func (h Helper) Complete(ctx context.Context, source string, cursor int) (matches []Match, start int) {
	start, end := wordAt(source, cursor)
	objects, _ := h.visible(ctx, source[:start], source[end:])
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		if strings.HasPrefix(strings.ToLower(name), strings.ToLower(source[start:cursor])) {
			matches = append(matches, Match{name, kind(objects[name])})
		}
	}
	return matches, start
}

func wordAt(source string, cursor int) (start, end int) {
	inWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	return len(strings.TrimRightFunc(source[:cursor], inWord)), len(source) - len(strings.TrimLeftFunc(source[cursor:], inWord))
}

// kind uses JupyterLab's words, which choose an icon.
func kind(object types.Object) string {
	switch object.(type) {
	case *types.Func, *types.Builtin:
		return "function"
	case *types.TypeName:
		return "class"
	case *types.PkgName:
		return "module"
	}
	return "instance"
}

// gap stands for the word that is asked about.
const gap = "_gap_"

// visible returns, by name, what could stand between two parts of a cell.
func (h Helper) visible(ctx context.Context, before, after string) (map[string]types.Object, *token.FileSet) {
	files := token.NewFileSet()
	file, _ := parser.ParseFile(files, "main.go", h.Page.Draft(mend(before, after)).Source, parser.SkipObjectResolution)
	var path []ast.Node // from the gap outwards
	for n := range ast.Preorder(file) {
		if name, ok := n.(*ast.Ident); ok && name.Name == gap {
			path, _ = astutil.PathEnclosingInterval(file, name.Pos(), name.End())
		}
	}
	if len(path) < 3 { // in a string, a comment or a command
		return nil, files
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: h.importer(ctx, files, file), Error: func(error) {}}
	main, _ := config.Check("main", files, []*ast.File{file}, info)

	objects := map[string]types.Object{}
	for _, object := range candidates(main, info, path) {
		public := object.Exported() || object.Pkg() == nil || object.Pkg() == main
		if name := object.Name(); public && objects[name] == nil && name[0] != '_' && name != "main" {
			objects[name] = object
		}
	}
	return objects, files
}

// mend returns a cell that parses, if it can, with the gap between before and after.
func mend(before, after string) string {
	var closers string
	for _, open := range stillOpen(before) {
		closers = open.Partner() + closers
	}
	ends := []string{after, closers}
	for i := range len(closers) + 1 { // the head of an if or a for needs its block
		ends = append(ends, closers[:i]+" {}"+closers[i:])
	}
	for _, start := range []string{"", "%%\n"} {
		for _, end := range ends {
			if source := start + before + gap + end; gocell.Parse(source).Err == nil {
				return source
			}
		}
	}
	return before + gap + after
}

// stillOpen returns the brackets that code leaves open, the innermost last.
func stillOpen(code string) (open []gocell.Bracket) {
	brackets, _ := gocell.Brackets(code)
	for _, b := range brackets {
		if b.Opens() {
			open = append(open, b)
		} else if len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	return open
}

func (h Helper) importer(ctx context.Context, files *token.FileSet, file *ast.File) types.Importer {
	args := slices.Concat([]string{"list", "-e", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, toolchain.Flags, []string{"--"})
	for _, spec := range file.Imports {
		if spec.Name == nil || spec.Name.Name != "_" {
			args = append(args, strings.Trim(spec.Path.Value, "\"`"))
		}
	}
	listing, _ := h.Go.Run(ctx, h.Dir, []string{"GOPROXY=off"}, args...) // a package that fails offers no names
	compiled := map[string]string{}
	for line := range strings.Lines(listing) {
		importPath, archive, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[importPath] = archive
	}
	return importer.ForCompiler(files, "gc", func(importPath string) (io.ReadCloser, error) { return os.Open(compiled[importPath]) })
}

// candidates returns what fits at path[0]. Of two with one name, the first hides the second.
func candidates(main *types.Package, info *types.Info, path []ast.Node) (objects []types.Object) {
	if selector, ok := path[1].(*ast.SelectorExpr); ok && selector.Sel == path[0] {
		name, _ := selector.X.(*ast.Ident)
		if imported, ok := info.Uses[name].(*types.PkgName); ok {
			return inScope(imported.Imported().Scope())
		}
		return members(info.TypeOf(selector.X), map[types.Type]bool{})
	}
	outer := path[1]
	if pair, ok := outer.(*ast.KeyValueExpr); ok && pair.Key == path[0] {
		outer = path[2]
	}
	if literal, ok := outer.(*ast.CompositeLit); ok && literal.Type != path[0] {
		if objects = fields(info.TypeOf(literal)); objects != nil {
			return objects
		}
	}
	for scope := main.Scope().Innermost(path[0].Pos()); scope != nil; scope = scope.Parent() {
		for _, object := range inScope(scope) {
			if _, found := scope.LookupParent(object.Name(), path[0].Pos()); found == object {
				objects = append(objects, object)
			}
		}
	}
	for name, importPath := range page.Packages {
		objects = append(objects, types.NewPkgName(token.NoPos, main, name, types.NewPackage(importPath, name)))
	}
	return objects
}

func inScope(scope *types.Scope) (objects []types.Object) {
	for _, name := range scope.Names() {
		objects = append(objects, scope.Lookup(name))
	}
	return objects
}

// members returns the methods and fields of a value, with those of what it embeds.
func members(t types.Type, seen map[types.Type]bool) (objects []types.Object) {
	if t == nil || seen[t] {
		return nil
	}
	seen[t] = true
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			objects = append(objects, method.Obj())
		}
	}
	objects = append(objects, fields(t)...)
	for _, field := range fields(t) {
		if field.(*types.Var).Embedded() {
			objects = append(objects, members(field.Type(), seen)...)
		}
	}
	return objects
}

func fields(t types.Type) (objects []types.Object) {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if structure, ok := t.Underlying().(*types.Struct); ok {
		for field := range structure.Fields() {
			objects = append(objects, field)
		}
	}
	return objects
}
