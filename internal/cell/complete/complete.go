// Package complete finds the names that fit at a place in a cell, and what a name means.
package complete

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// A Match is a name that fits. Its Kind is one of JupyterLab's words, which choose an icon.
type Match struct{ Name, Kind string }

// Complete returns what may replace the word of the page's cell that runs from start to the cursor. Both count bytes.
func Complete(p page.Page, importer *page.Importer, cursor int) (matches []Match, start int) {
	source := p.Here.Source
	start, end := wordAt(source, cursor)
	checked, path := draft(p, importer, source[:start], page.Gap, source[end:])
	if path == nil {
		return nil, start
	}
	typed := strings.ToLower(source[start:cursor])
	return slices.DeleteFunc(Fitting(checked, path), func(m Match) bool {
		return !strings.HasPrefix(strings.ToLower(m.Name), typed)
	}), start
}

func wordAt(source string, cursor int) (start, end int) {
	inWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	start = len(strings.TrimRightFunc(source[:cursor], inWord))
	end = len(source) - len(strings.TrimLeftFunc(source[cursor:], inWord))
	return start, end
}

// draft checks a cell that is being typed. It returns the nodes from the word
// outwards, or nil if that is no name, as in a string, a comment or a command.
func draft(p page.Page, importer *page.Importer, before, word, after string) (*page.Checked, []ast.Node) {
	before, after = mend(before, word, after)
	p = p.With(p.Here, before+word+after)
	checked := p.Program(importer).Check()
	for n := range ast.Preorder(checked.File) {
		name, ok := n.(*ast.Ident)
		if !ok {
			continue
		}
		if at := checked.Place(name.Pos()); at.Cell == p.Here && at.Offset() == len(before) {
			path, _ := astutil.PathEnclosingInterval(checked.File, name.Pos(), name.End())
			if path[0] == name {
				return checked, path
			}
		}
	}
	return checked, nil
}

// mend changes the text round a word so that the cell parses, if it can.
func mend(before, word, after string) (string, string) {
	var closers string
	for _, open := range gocell.StillOpen(before) {
		closers = open.Partner() + closers
	}
	ends := []string{after, "," + after, closers}
	for i := range len(closers) + 1 { // the head of an if or a for needs its block
		ends = append(ends, closers[:i]+" {}"+closers[i:])
	}
	for _, start := range []string{before, "%%\n" + before} {
		for _, end := range ends {
			if gocell.Parses(start + word + end) {
				return start, end
			}
		}
	}
	return before, after
}

// Fitting returns, sorted, the names that could stand in the place of the one at path[0].
func Fitting(checked *page.Checked, path []ast.Node) (matches []Match) {
	objects, isMember := memberCandidates(checked.Info, path)
	if !isMember {
		objects = inScopeAt(checked.Package, path[0].Pos())
	}
	for _, object := range objects {
		if object.Exported() || object.Pkg() == nil || object.Pkg() == checked.Package {
			matches = append(matches, Match{page.AsWritten(object.Name()), kind(object)})
		}
	}
	if !isMember { // the program has only what the cell reaches so far
		for _, d := range checked.Visible() {
			matches = append(matches, Match{d.Name, declaredKinds[d.Kind]})
		}
		for name := range gocell.Packages {
			matches = append(matches, Match{name, "module"})
		}
	}
	matches = slices.DeleteFunc(matches, func(m Match) bool {
		return m.Name[0] == '_' || m.Name == "main" || m.Name == "init" || strings.Contains(m.Name, ".")
	})
	slices.SortStableFunc(matches, func(a, b Match) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(matches, func(a, b Match) bool { return a.Name == b.Name }) // the innermost stays
}

var declaredKinds = map[token.Token]string{
	token.FUNC: "function", token.TYPE: "class", token.IMPORT: "module", token.VAR: "instance", token.CONST: "instance",
}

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

// memberCandidates returns what fits at path[0], if that follows a dot or stands where a literal wants a field.
func memberCandidates(info *types.Info, path []ast.Node) (objects []types.Object, isMember bool) {
	if selector, ok := path[1].(*ast.SelectorExpr); ok && selector.Sel == path[0] {
		name, _ := selector.X.(*ast.Ident)
		if imported, ok := info.Uses[name].(*types.PkgName); ok {
			return inScope(imported.Imported().Scope()), true
		}
		return members(info.TypeOf(selector.X), map[types.Type]bool{}), true
	}
	literal := literalAround(path)
	if literal == nil {
		return nil, false
	}
	objects = fields(info.TypeOf(literal))
	isGiven := func(field types.Object) bool {
		return slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
			pair, ok := element.(*ast.KeyValueExpr)
			return ok && pair.Key != path[0] && types.ExprString(pair.Key) == field.Name()
		})
	}
	return slices.DeleteFunc(slices.Clone(objects), isGiven), objects != nil
}

// literalAround returns the literal in which path[0] is a key or a whole element, or nil.
func literalAround(path []ast.Node) *ast.CompositeLit {
	outer := path[1]
	if pair, ok := outer.(*ast.KeyValueExpr); ok && pair.Key == path[0] {
		outer = path[2]
	}
	if literal, ok := outer.(*ast.CompositeLit); ok && literal.Type != path[0] {
		return literal
	}
	return nil
}

// inScopeAt returns what is in scope at pos, the innermost first.
func inScopeAt(main *types.Package, pos token.Pos) (objects []types.Object) {
	for scope := main.Scope().Innermost(pos); scope != nil; scope = scope.Parent() {
		for _, object := range inScope(scope) {
			if _, found := scope.LookupParent(object.Name(), pos); found == object {
				objects = append(objects, object)
			}
		}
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
