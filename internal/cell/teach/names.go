package teach

import (
	"cmp"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/cell/page"
)

// This file holds what lessons need to know beyond a message and its line.

func underMain(t Teacher, _ map[string]string) bool { return !t.Program.Broken().Broken }

func hidesPackage(t Teacher, words map[string]string) bool {
	name := cmp.Or(words["name"], words["self"])
	if page.Packages[name] == "" {
		return false
	}
	words["name"], words["Name"] = name, strings.ToUpper(name[:1])+name[1:]
	words["cause"] = t.Language.Say("Your own %s hides the package %[1]s.", name)
	if d, ok := t.Program.Scope[name]; ok {
		words["cause"] = t.Language.Say("Your own %s, from %s, hides the package %[1]s.", name, t.name(placeOf(d.Cell, d.Node)))
	}
	return true
}

func placeOf(c *page.Cell, node ast.Node) place {
	at := c.Position(node.Pos())
	return place{c, at.Line, at.Column}
}

var pythonNames = map[string]lang.Message{
	"True":  "Write: true",
	"False": "Write: false",
	"None":  "Write: nil",
	"np":    "For lists use floats and math, and for matrices mat.",
	"pd":    `Read a table with frame.Read("file.csv").`,
	"plt":   "Draw with fig, as in nb.Show(fig.Scatter(data.Iris())).",
	"abs":   "Write: math.Abs(x)",
	"sqrt":  "Write: math.Sqrt(x)",
	"exp":   "Write: math.Exp(x)",
	"round": "Write: math.Round(x)",
	"float": "Write: float64",
	"str":   "Write fmt.Sprint(x) to make text, and string for its type.",
}

func isPython(t Teacher, words map[string]string) bool {
	words["instead"] = t.Language.Say(pythonNames[words["name"]])
	return words["instead"] != "" && !isAssigned(t, words)
}

func isAssigned(_ Teacher, words map[string]string) bool {
	return slices.Contains(strings.Fields(strings.ReplaceAll(words["left"], ",", " ")), words["name"])
}

// findName looks over the page for a name that is undefined here.
func findName(t Teacher, words map[string]string) bool {
	name, here := words["name"], t.Program.Cells[0]
	say := func(cause, advice lang.Message, args ...any) bool {
		words["cause"], words["advice"] = t.Language.Say(cause, args...), t.Language.Say(advice, args...)
		return true
	}
	cells := t.Page.Cells()
	for _, c := range cells {
		for _, d := range c.Decls {
			switch {
			case d.Name != name || c.Count > 0:
			case t.Page.Saved(here):
				return say("%s is declared further down, in %s.",
					"Move that cell above this one, or run it first.", name, t.name(placeOf(c, d.Node)))
			default:
				return say("This cell is new, so the kernel cannot yet tell that %s stands above it.",
					"Save the notebook (Ctrl+S), and run the cell again.", name)
			}
		}
	}
	if local := made(here, name); local != nil {
		return say("%s is made in %s, and lives only from there to the end of its block.",
			"Make it before this line, and outside the braces of any if or for. A func above %%%% needs it as an argument.",
			name, t.name(placeOf(here, local)))
	}
	for _, c := range slices.Backward(cells) {
		if made(c, name) != nil {
			return say("%s was made under %%%% in another cell, and such values end with their cell.",
				"Make it again here. Or share it: write var %s = … above the %%%% of that cell.", name)
		}
	}
	known := slices.Concat(slices.Collect(maps.Keys(t.Program.Scope)), slices.Collect(maps.Keys(page.Packages)))
	for _, local := range locals(here) {
		known = append(known, local.Name)
	}
	slices.Sort(known)
	for _, other := range known {
		if levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(other)) <= len(name)/3 {
			return say("Nothing is called %s.", "Did you mean %[2]s?", name, other)
		}
	}
	return say("Nothing is called %s.",
		"Check its spelling. If you have just written it in another cell, run that cell or save the notebook.", name)
}

func made(c *page.Cell, name string) *ast.Ident {
	for _, local := range locals(c) {
		if local.Name == name {
			return local
		}
	}
	return nil
}

// locals returns the variables that a cell makes under %%.
func locals(c *page.Cell) (names []*ast.Ident) {
	if c.Main == nil {
		return nil
	}
	for n := range ast.Preorder(c.Main) {
		switch n := n.(type) {
		case *ast.ValueSpec:
			names = append(names, n.Names...)
		case *ast.AssignStmt:
			for _, left := range n.Lhs {
				if name, ok := left.(*ast.Ident); ok && n.Tok == token.DEFINE {
					names = append(names, name)
				}
			}
		}
	}
	return names
}
