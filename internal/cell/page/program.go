package page

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// A Program is a cell as a Go file, with all its imports, the declarations that it reaches and no others.
// Line directives make the compiler and the runtime name a line of Parts[n] as cell-n.go:LINE.
type Program struct {
	Page
	Importer *Importer
	Source   string
	Imports  []string
	Parts    []*Cell // the cells that it takes from; Here comes first

	units map[int]unit // by their offsets in Source
}

// PlacePattern matches a position in a [Program]: the index of its cell, the line and, if there is one, the column.
var PlacePattern = regexp.MustCompile(`\S*cell-(\d+)\.go:(\d+)(?::(\d+))?`)

// ParsePlace returns the first position in text that matches [PlacePattern].
func (p *Program) ParsePlace(text string) (at Place, ok bool) {
	match := PlacePattern.FindStringSubmatch(text)
	if match == nil {
		return at, false
	}
	index, _ := strconv.Atoi(match[1])
	if index >= len(p.Parts) {
		return at, false
	}
	at.Cell = p.Parts[index]
	at.Line, _ = strconv.Atoi(match[2])
	at.Column, _ = strconv.Atoi(match[3])
	return at, true
}

// Broken returns a cell of the program that has a syntax error, or nil.
func (p *Program) Broken() *Cell {
	for _, c := range p.Parts {
		if c.Broken || c == p.Here && c.Err != nil {
			return c
		}
	}
	return nil
}

// Embed returns the place of a go:embed line in the program. Its file would be sought where that is built.
func (p *Program) Embed() (Place, bool) {
	for _, offset := range slices.Sorted(maps.Keys(p.units)) {
		u := p.units[offset]
		for _, d := range u.cell.Decls {
			spec, ok := d.Node.(*ast.ValueSpec)
			if !ok || d.Node != u.node || cmp.Or(spec.Doc, d.Group.Doc) == nil {
				continue
			}
			for _, comment := range cmp.Or(spec.Doc, d.Group.Doc).List {
				if strings.HasPrefix(comment.Text, "//go:embed") {
					return u.cell.Place(comment.Pos()), true
				}
			}
		}
	}
	return Place{}, false
}

// respelling matches what a writer adds to a name that has two meanings in one program.
var respelling = regexp.MustCompile(`__\d+\b`)

// AsWritten returns one of Go's messages with the names that the cells have.
func AsWritten(message string) string { return respelling.ReplaceAllString(message, "") }

// A writer writes a program.
type writer struct {
	*composer
	program   *Program
	spellings map[meaning]string
	text      strings.Builder
}

// flagPackage is package flag under a name that no cell will declare.
const flagPackage = "_flag"

func (c *composer) write(units []unit) *Program {
	p := &Program{Page: c.Page, Importer: c.importer, Parts: []*Cell{c.Here}, units: map[int]unit{}}
	w := &writer{composer: c, program: p, spellings: map[meaning]string{}}
	w.spell(units)
	w.text.WriteString("package main\n")
	w.writeImports(units)
	for _, u := range units {
		if u.kind != token.IMPORT {
			w.writeUnit(u)
		}
	}
	if c.Here.Main == nil {
		w.writeMain(c.executed())
	}
	p.Source = w.text.String()
	return p
}

// spell gives each meaning a name of its own. Go's own names cannot change, and the cell's keep theirs if they can.
func (w *writer) spell(units []unit) {
	var own, here, others []meaning
	for _, u := range units {
		for _, r := range w.references(u) {
			switch {
			case r.cell == nil && r.path == "":
				own = append(own, r.meaning)
			case u.cell == w.Here:
				here = append(here, r.meaning)
			default:
				others = append(others, r.meaning)
			}
		}
	}
	taken := map[string]int{}
	for _, m := range slices.Concat(own, here, others) {
		if w.spellings[m] != "" {
			continue
		}
		w.spellings[m] = m.name
		if taken[m.name] > 0 && m.name != "." && m.name != "init" && m.name != "main" {
			w.spellings[m] = fmt.Sprint(m.name, "__", taken[m.name])
		}
		taken[m.name]++
	}
}

func (w *writer) writeImports(units []unit) {
	imports := map[string]string{} // each line, with its path
	add := func(name, importPath string, at Place) {
		line := "import " + w.directive(at) + name + " " + strconv.Quote(importPath) + "\n"
		imports[line] = importPath
	}
	if _, short := w.Here.Command("%%", "%main"); short || w.Here.Main == nil {
		add(flagPackage, "flag", Place{})
	}
	for _, u := range units {
		if spec, isBlank := u.node.(*ast.ImportSpec); isBlank {
			importPath, _ := strconv.Unquote(spec.Path.Value)
			add("_", importPath, u.cell.Place(spec.Pos()))
		}
	}
	for _, m := range slices.SortedFunc(maps.Keys(w.spellings), byPath) {
		name := w.spellings[m]
		if name == path.Base(m.path) && gocell.Packages[name] == m.path {
			name = ""
		}
		if m.path != "" {
			add(name, m.path, w.placeOfImport(m))
		}
	}
	mayPlot := func(importPath string) bool { return !savesNoPlot.MatchString(importPath) }
	if slices.ContainsFunc(slices.Collect(maps.Values(imports)), mayPlot) {
		for _, format := range PlotFormats {
			add("_", format, Place{})
		}
	}
	for _, line := range slices.Sorted(maps.Keys(imports)) {
		w.text.WriteString("//line main.go:1:1\n" + line)
	}
	w.program.Imports = slices.Compact(slices.Sorted(maps.Values(imports)))
}

func byPath(a, b meaning) int {
	return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.name, b.name))
}

// placeOfImport returns where a cell imports the package, if one that parses does.
func (w *writer) placeOfImport(m meaning) Place {
	for _, d := range w.outwards() {
		if spec, ok := d.Node.(*ast.ImportSpec); ok && meaningOf(d) == m && !d.Cell.Broken {
			return d.Cell.Place(spec.Pos())
		}
	}
	return Place{}
}

// directive returns the comment that gives the text after it a place in a cell.
func (w *writer) directive(at Place) string {
	if at.Cell == nil {
		return ""
	}
	p := w.program
	if !slices.Contains(p.Parts, at.Cell) {
		p.Parts = append(p.Parts, at.Cell)
	}
	return fmt.Sprintf("/*line cell-%d.go:%d:%d*/", slices.Index(p.Parts, at.Cell), max(at.Line, 1), max(at.Column, 1))
}

func (w *writer) writeUnit(u unit) {
	from := u.node.Pos()
	f, isFunc := u.node.(*ast.FuncDecl)
	if isFunc && f.Doc != nil {
		for _, comment := range f.Doc.List {
			if strings.HasPrefix(comment.Text, "//go:") { // such as go:noinline
				w.text.WriteString(comment.Text + "\n")
			}
		}
	}
	_, short := u.cell.Command("%%", "%main")
	_, isSpec := u.node.(ast.Spec)
	switch {
	case short && isFunc && f == u.cell.Main && f.Body != nil: // the flags are parsed for it, as in GoNB
		w.program.units[w.text.Len()] = u
		w.text.WriteString("func main() { " + flagPackage + ".Parse();")
		from = f.Body.Lbrace + 1
		w.text.WriteString(w.directive(u.cell.Place(from)))
	case isSpec:
		w.program.units[w.text.Len()] = u
		w.text.WriteString(u.kind.String() + " " + w.directive(u.cell.Place(from)))
	default:
		w.text.WriteString(w.directive(u.cell.Place(from)))
		w.program.units[w.text.Len()] = u
	}
	for _, r := range w.references(u) {
		if spelling := w.spellings[r.meaning]; r.name != "." && spelling != r.Name && r.Pos() >= from {
			w.text.WriteString(u.cell.Between(from, r.Pos()) + spelling + w.directive(u.cell.Place(r.End())))
			from = r.End()
		}
	}
	w.text.WriteString(u.cell.Between(from, u.node.End()) + "\n")
	if !isFunc {
		return
	}
	if d, ok := u.cell.decl(f.Name.Name); ok && d.Node == f && w.IsInit(d) {
		fmt.Fprintf(&w.text, "func init() { %s() }\n", w.spellings[meaningOf(d)])
	}
}

// writeMain gives a main to a cell that has none. It calls the function of a %exec line.
func (w *writer) writeMain(function string) {
	w.text.WriteString("func main() { " + flagPackage + ".Parse();")
	if command, _ := w.Here.Command("%exec"); function != "" {
		w.text.WriteString(w.directive(Place{Cell: w.Here, Line: command.Line}) + function + "()")
	}
	w.text.WriteString("}\n")
}
