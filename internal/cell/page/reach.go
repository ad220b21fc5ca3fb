package page

import (
	"cmp"
	"go/ast"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// A unit is what goes into a program whole: a function, a spec, or a group of constants, whose lines iota counts.
type unit struct {
	cell *Cell
	node ast.Node
	kind token.Token
}

func unitOf(d Decl) unit {
	if d.Kind == token.CONST {
		return unit{d.Cell, d.Group, d.Kind}
	}
	return unit{d.Cell, d.Node, d.Kind}
}

// compare orders units as they stand on the page, which is the order in which plain Go computes variables.
func (p Page) compare(a, b unit) int {
	return cmp.Or(cmp.Compare(p.index(a.cell), p.index(b.cell)), cmp.Compare(a.node.Pos(), b.node.Pos()))
}

// A composer chooses the units of a cell's program.
type composer struct {
	resolver
	methods map[meaning][]Decl
	// isField holds, for the keys of literals that the type checker has seen, whether each names a field.
	isField map[Place]bool
}

// IsTest reports whether %test runs a function of this name.
var IsTest = regexp.MustCompile(`^(Test|Benchmark)\w*$`).MatchString

// roots returns the units that the program has whether or not anything mentions them.
func (c *composer) roots() (roots []unit) {
	if c.Here.Main != nil {
		roots = append(roots, unit{c.Here, c.Here.Main, token.FUNC})
	}
	_, isTest := c.Here.Command("%test")
	for d := range c.upwards(c.Here) {
		inForce, _ := c.above(d.Name, c.Here, c.Here)
		switch {
		case d.Kind == token.IMPORT && d.Name != "_":
		case d.Cell == c.Here, d == inForce && isTest && IsTest(d.Name):
			roots = append(roots, unitOf(d))
		case d.Cell.Idle || d.Cell.Broken:
		case d.Name == "init", isBlank(d), d == inForce && c.IsInit(d):
			roots = append(roots, unitOf(d))
		}
	}
	if d, ok := c.nearest(c.executed(), c.Here, c.Here); ok {
		roots = append(roots, unitOf(d))
	}
	return roots
}

// executed returns the function that the cell's %exec names, or "".
func (p Page) executed() string {
	if command, ok := p.Here.Command("%exec"); ok && len(command.Fields()) > 1 {
		return command.Fields()[1]
	}
	return ""
}

// isBlank reports whether d is there only for what it does, as are `var _ = …` and `import _ "…"`.
func isBlank(d Decl) bool {
	if spec, ok := d.Node.(*ast.ValueSpec); ok {
		return d.Kind == token.VAR && !slices.ContainsFunc(spec.Names, func(n *ast.Ident) bool { return n.Name != "_" })
	}
	return d.Kind == token.IMPORT && d.Name == "_"
}

// IsInit reports whether d is taken for one more init. That is GoNB's custom for a function whose
// name starts with init_. Here it must also have the shape of an init, and no cell may call it.
func (p Page) IsInit(d Decl) bool {
	f, ok := d.Node.(*ast.FuncDecl)
	if !ok || !strings.HasPrefix(d.Name, "init_") || f.Recv != nil {
		return false
	}
	calls := func(c *Cell) bool {
		return slices.ContainsFunc(c.Mentions(c.File), func(m gocell.Mention) bool {
			return m.Name == d.Name && !c.declares(m.Ident)
		})
	}
	takesOrGives := f.Type.TypeParams.NumFields()+f.Type.Params.NumFields()+f.Type.Results.NumFields() > 0
	return !takesOrGives && p.executed() != d.Name && !slices.ContainsFunc(p.Cells, calls)
}

// declares reports whether name stands in the cell as that of a declaration.
func (c *Cell) declares(name *ast.Ident) bool {
	return slices.ContainsFunc(c.Decls, func(d *gocell.Decl) bool {
		switch node := d.Node.(type) {
		case *ast.FuncDecl:
			return node.Name == name
		case *ast.TypeSpec:
			return node.Name == name
		case *ast.ValueSpec:
			return slices.Contains(node.Names, name)
		}
		return false
	})
}

// A reference is a name in a unit, and what it means.
type reference struct {
	gocell.Mention
	meaning
}

// references returns those of a unit. A key of an unknown type counts, unless it leads to a broken cell.
func (c *composer) references(u unit) (references []reference) {
	for _, m := range u.cell.Mentions(u.node) {
		r := reference{m, meaning{name: m.Name, cell: u.cell}}
		if !u.cell.declares(m.Ident) {
			r.meaning = c.resolve(u.cell, m)
		}
		isField, seen := c.isField[u.cell.Place(m.Pos())]
		if m.KeyOf == nil || seen && !isField || !seen && r.mayBeKey() {
			references = append(references, r)
		}
	}
	return references
}

func (m meaning) mayBeKey() bool { return m.name == "." || m.cell != nil && !m.cell.Broken }

// reach returns the roots and the units that they depend on, in the order of the page.
func (c *composer) reach(roots []unit) []unit {
	reached, names := map[unit]bool{}, map[string]bool{}
	var methods []Decl
	var visit func(u unit)
	visit = func(u unit) {
		if reached[u] {
			return
		}
		reached[u] = true
		for n := range ast.Preorder(u.node) {
			if name, ok := n.(*ast.Ident); ok {
				names[name.Name] = true
			}
		}
		for _, r := range c.references(u) {
			if r.cell == nil || r.name == "init" {
				continue
			}
			methods = append(methods, c.methods[r.meaning]...)
			for _, d := range r.cell.Decls { // Go objects if there are two
				if d.Name == r.name {
					visit(unitOf(Decl{d, r.cell}))
				}
			}
		}
	}
	for _, u := range roots {
		visit(u)
	}
	// A type brings all its methods, as they may be called through an interface. But one in a broken cell must be named.
	for size := 0; size < len(reached); {
		size = len(reached)
		for _, d := range methods {
			if !d.Cell.Broken || names[methodName(d)] {
				visit(unitOf(d))
			}
		}
	}
	return slices.SortedFunc(maps.Keys(reached), c.compare)
}

// hasDoubtfulKey reports whether only the types can tell if a key in the unit is a field or a name of the page.
func (c *composer) hasDoubtfulKey(u unit) bool {
	return slices.ContainsFunc(u.cell.Mentions(u.node), func(m gocell.Mention) bool {
		if m.KeyOf == nil {
			return false
		}
		found := c.resolve(u.cell, m)
		return found.cell != nil || found.name == "."
	})
}

// Program returns the program of the cell. It asks the importer only for what the syntax leaves open.
func (p Page) Program(importer *Importer) *Program {
	c := &composer{resolver: resolver{p, importer, map[use]meaning{}}, methods: p.methods()}
	roots := c.roots()
	units := c.reach(roots)
	suspects := c.suspects(units)
	if len(suspects) == 0 && !slices.ContainsFunc(units, c.hasDoubtfulKey) {
		return c.write(units)
	}
	widest := c.write(c.reach(slices.Concat(roots, suspects)))
	if widest.Broken() != nil {
		return c.write(units)
	}
	checked := widest.Check()
	c.isField = checked.fieldKeys()
	return c.write(c.withChangers(c.reach(roots), suspects, newChanges(checked)))
}
