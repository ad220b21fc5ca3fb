package page

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
)

// Packages holds, by name, the packages that need no import. A search of the module
// cache for them would be slow, and might find a stranger's package called data or frame.
var Packages = byName(`
	github.com/nnlab-go/nnlab/data
	github.com/nnlab-go/nnlab/nnlib
	github.com/nnlab-go/nnlab/nnlib/exercise
	github.com/nnlab-go/nnlab/nnlib/fig
	github.com/nnlab-go/nnlab/nnlib/frame
	github.com/nnlab-go/nnlab/nnlib/nb
	github.com/nnlab-go/nnlab/nnlib/sheet
	github.com/go-gota/gota/dataframe
	github.com/go-gota/gota/series
	gonum.org/v1/gonum/floats
	gonum.org/v1/gonum/mat
	gonum.org/v1/gonum/stat
	gonum.org/v1/plot
	gonum.org/v1/plot/plotter
	gonum.org/v1/plot/vg
	bufio bytes cmp context encoding/csv encoding/json errors flag fmt image image/color io log maps math math/bits
	os path/filepath regexp slices sort strconv strings sync testing time unicode unicode/utf8
`)

func byName(paths string) map[string]string {
	packages := map[string]string{}
	for _, importPath := range strings.Fields(paths) {
		packages[path.Base(importPath)] = importPath
	}
	return packages
}

// flagPackage is package flag under a name that no cell will declare.
const flagPackage = "_flag"

// savesNoPlot matches the imports through which a program cannot come to save a plot of its own.
var savesNoPlot = regexp.MustCompile(`^"([^.]*"|github.com/nnlab-go/nnlab/(nnlib|data)|gonum.org/v1/gonum/|github.com/(go-gota|janpfeifer)/)`)

// imports returns the imports that code needs.
func (p *Program) imports(code string) string {
	qualifiers, exported := unresolved(code)
	var text strings.Builder
	mayPlot := false
	add := func(directive, spec string) {
		fmt.Fprintf(&text, "import %s%s\n", directive, spec)
		mayPlot = mayPlot || !savesNoPlot.MatchString(spec[max(0, strings.IndexByte(spec, '"')):])
	}
	for _, name := range qualifiers {
		switch {
		case name == flagPackage:
			add("", flagPackage+` "flag"`)
		case p.Scope[name].Decl != nil:
		case Packages[name] != "":
			add("", fmt.Sprintf("%q", Packages[name]))
		default:
			p.Unknown = true
		}
	}
	for _, d := range p.Scope.sorted() {
		// An unknown name may be that of a package whose path suggests another. The build drops the rest.
		used := slices.Contains(qualifiers, d.Name) || d.Name == "_" || d.Name == "." && exported
		if d.Kind == token.IMPORT && (used || p.Unknown && d.Name != "." && !d.Cell.Broken) {
			add(p.at(d.Cell, d.Cell.Position(d.Node.Pos())), d.Cell.Text(d.Node))
		}
	}
	if mayPlot {
		for _, format := range toolchain.PlotFormats {
			fmt.Fprintf(&text, "import _ %q\n", format)
		}
	}
	return text.String()
}

// unresolved returns the undeclared names that stand before a dot in code,
// and whether it uses an undeclared name that a dot import could give.
func unresolved(code string) (qualifiers []string, exported bool) {
	file, _ := parser.ParseFile(token.NewFileSet(), "", "package main\n"+code, parser.AllErrors)
	found := map[string]bool{}
	for n := range ast.Preorder(file) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok && name.Obj == nil {
				found[name.Name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found)), slices.ContainsFunc(file.Unresolved, (*ast.Ident).IsExported)
}
