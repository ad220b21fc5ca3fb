package live

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

const (
	// cellVariable, in the environment of a shared program, has the index of the cell to run. figure.js sets it.
	cellVariable = "NNLAB_LIVE_CELL"
	// entryPoint names the function that a shared program calls in every cell. It runs the chosen cell's main.
	entryPoint = "RunLiveCell"
)

// An insertion is text to be put into a source file.
type insertion struct {
	at   token.Pos
	text string
}

// guard rewrites a cell's program as a package that does nothing at start-up unless it is the cell to run.
// Go initializes every package of a program, and one cell's variables could slow down or crash another's figure.
//
//	var x = f()          var x = func() (_0 T) { if _chosen() { _0 = f() }; return }()
//	func init() { … }    func init() { if !_chosen() { return }; … }
//
// The compiler still sees what each variable depends on, and so keeps their order. Every line keeps its number.
func guard(source string, index int, imported types.Importer) (string, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "cell.go", source, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	var info types.Info
	cell, err := (&types.Config{Importer: imported}).Check("main", files, []*ast.File{file}, &info)
	if err != nil {
		return "", err
	}

	// The cell may not import a type's package, or may use its name for something else.
	imports := []string{"os"}
	qualify := func(p *types.Package) string {
		if p == cell {
			return ""
		}
		if !slices.Contains(imports, p.Path()) {
			imports = append(imports, p.Path())
		}
		return fmt.Sprint("_package", slices.Index(imports, p.Path()))
	}

	var insertions []insertion
	for _, initializer := range info.InitOrder {
		var names, results []string
		for i, variable := range initializer.Lhs {
			names = append(names, fmt.Sprint("_", i))
			results = append(results, names[i]+" "+types.TypeString(variable.Type(), qualify))
		}
		opening := fmt.Sprintf("func() (%s) { if _chosen() { %s = ", strings.Join(results, ", "), strings.Join(names, ", "))
		insertions = append(insertions,
			insertion{initializer.Rhs.Pos(), opening},
			insertion{initializer.Rhs.End(), " }; return }()"})
	}
	for _, declaration := range file.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == "init" {
			insertions = append(insertions, insertion{f.Body.Lbrace + 1, "if !_chosen() { return };"})
		}
	}
	slices.SortFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })

	var out strings.Builder
	out.WriteString("package " + packageOf(index))
	for i, path := range imports {
		fmt.Fprintf(&out, "; import _package%d %q", i, path)
	}
	offset := files.File(file.Pos()).Offset
	copied := offset(file.Name.End())
	for _, next := range insertions {
		out.WriteString(source[copied:offset(next.at)] + next.text)
		copied = offset(next.at)
	}
	out.WriteString(source[copied:])
	fmt.Fprintf(&out, "\nfunc _chosen() bool { return _package0.Getenv(%q) == \"%d\" }", cellVariable, index)
	fmt.Fprintf(&out, "\nfunc %s() { if _chosen() { main() } }\n", entryPoint)
	return out.String(), nil
}
