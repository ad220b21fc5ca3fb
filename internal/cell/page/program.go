package page

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A Program is a cell as a Go file, with the declarations that it reaches and no others.
// Line directives make the compiler and the runtime name a line of Cells[n] as cell-n.go:LINE.
type Program struct {
	Source string
	Cells  []*Cell // the cell itself comes first
	Scope  Scope

	// Unknown is set if it uses a package that it does not import, or a value that is not declared.
	Unknown bool
}

// Place matches a position in a [Program]: the index of its cell, the line and, if there is one, the column.
var Place = regexp.MustCompile(`\S*cell-(\d+)\.go:(\d+)(?::(\d+))?`)

// Program returns the program of c, which has just been given to [Page.Run].
func (p *Page) Program(c *Cell) *Program {
	s := p.Scope(c)
	_, isTest := c.Command("%test")
	names := slices.Clone(c.Uses)
	if exec, ok := c.Command("%exec"); ok {
		names = append(names, exec.Fields()[1:]...)
	}
	for name, d := range s {
		if d.Cell == c || isEffect(d.Decl) || isTest && IsTest(name) {
			names = append(names, name)
		}
	}
	return s.compose(c, names)
}

// Foresee returns the program that a cell will have if it is the next to run.
func (p *Page) Foresee(id, source string) *Program {
	next := NewCell(id, source)
	next.Count = p.last().Count + 1
	then := Page{saved: p.saved, ran: slices.Clone(p.ran), deleted: maps.Clone(p.deleted)}
	then.Run(next)
	return then.Program(next)
}

// IsTest reports whether %test runs a function of this name.
var IsTest = regexp.MustCompile(`^(Test|Benchmark)\w*$`).MatchString

// Broken returns a cell of the program that has a syntax error, or nil.
func (p *Program) Broken() *Cell {
	for i, c := range p.Cells {
		if c.Broken || i == 0 && c.Err != nil {
			return c
		}
	}
	return nil
}

// reach returns the declarations that code which mentions names depends on, in a fixed order.
func (s Scope) reach(names []string) []Decl {
	reached := Scope{}
	for len(names) > 0 {
		name := names[0]
		names = names[1:]
		d, declared := s[name]
		if _, seen := reached[name]; seen || !declared || d.Kind == token.IMPORT {
			continue
		}
		reached[name] = d
		names = append(names, d.Uses...)
		if d.Kind == token.TYPE { // its methods may be called through an interface
			for method := range s {
				if strings.HasPrefix(method, name+".") {
					names = append(names, method)
				}
			}
		}
	}
	return reached.sorted()
}

// sorted fixes an order, so that the same program is not linked again.
func (s Scope) sorted() []Decl {
	return slices.SortedFunc(maps.Values(s), func(a, b Decl) int {
		return cmp.Or(
			cmp.Compare(a.Cell.Number, b.Cell.Number), cmp.Compare(a.Cell.Count, b.Cell.Count),
			cmp.Compare(a.Node.Pos(), b.Node.Pos()), cmp.Compare(a.Name, b.Name),
		)
	})
}

func (s Scope) compose(c *Cell, names []string) *Program {
	p := &Program{Cells: []*Cell{c}, Scope: s}
	var code strings.Builder
	written := map[ast.Node]bool{}
	for _, d := range s.reach(names) {
		node := d.Node
		if d.Kind == token.CONST { // iota counts the lines of its group
			node = d.Group
		}
		if !written[node] {
			written[node] = true
			code.WriteString(p.declaration(d, node))
		}
	}
	code.WriteString(p.main(c))
	p.Source = "package main\n" + p.imports(code.String()) + code.String()
	return p
}

// at returns the directive that gives the text after it a position in c.
func (p *Program) at(c *Cell, position token.Position) string {
	if !slices.Contains(p.Cells, c) {
		p.Cells = append(p.Cells, c)
	}
	return fmt.Sprintf("\n//line cell-%d.go:%d:%d\n", slices.Index(p.Cells, c), max(position.Line, 1), max(position.Column, 1))
}

func (p *Program) declaration(d Decl, node ast.Node) string {
	c, start := d.Cell, node.Pos()
	if f, ok := node.(*ast.FuncDecl); ok && f.Doc != nil && c.Position(f.Doc.Pos()).Filename == "cell" {
		start = f.Doc.Pos() // it may hold a directive
	}
	text := []byte(c.Between(start, node.End()))
	rename := func(old *ast.Ident, name string) {
		copy(text[old.Pos()-start:], fmt.Sprintf("%-*s", len(old.Name), name))
	}
	if f, ok := node.(*ast.FuncDecl); ok && isEffect(d.Decl) {
		rename(f.Name, "init")
	}
	for _, sibling := range c.Decls { // such as b in `var a, b`, which a later cell may have declared anew
		spec, ok := sibling.Node.(*ast.ValueSpec)
		if ok && (sibling.Node == node || sibling.Group == node) && p.Scope[sibling.Name].Decl != sibling {
			rename(spec.Names[slices.IndexFunc(spec.Names, func(n *ast.Ident) bool { return n.Name == sibling.Name })], "_")
		}
	}
	keyword := ""
	if _, isSpec := node.(ast.Spec); isSpec {
		keyword = d.Kind.String()
	}
	return keyword + p.at(c, c.Position(start)) + string(text) + "\n"
}

// main parses the flags unless the cell has a main of its own, as GoNB does.
func (p *Program) main(c *Cell) string {
	body := ""
	if _, short := c.Command("%%", "%main"); c.Main != nil && !short {
		return p.at(c, c.Position(c.Main.Pos())) + c.Text(c.Main) + "\n"
	}
	if c.Main != nil && c.Main.Body != nil {
		body = p.at(c, c.Position(c.Main.Body.Lbrace+1)) + c.Between(c.Main.Body.Lbrace+1, cmp.Or(c.Main.Body.Rbrace, c.Main.End()))
	} else if exec, ok := c.Command("%exec"); ok && len(exec.Fields()) > 1 {
		body = p.at(c, token.Position{Line: exec.Line}) + exec.Fields()[1] + "()"
	}
	return "func main() { " + flagPackage + ".Parse()" + body + "\n}\n"
}

// String lists the declarations, one on a line.
func (s Scope) String() string {
	var lines []string
	for _, d := range s {
		lines = append(lines, fmt.Sprint(d.Kind, " ", d.Name))
	}
	slices.Sort(lines)
	return cmp.Or(strings.Join(lines, "\n"), "Nothing is declared.")
}
