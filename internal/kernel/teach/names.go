package teach

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/nnlab-go/nnlab/internal/kernel/page"
)

// This file holds what lessons need to know beyond a message and its line.

func underMain(t Teacher, _ map[string]string) bool { return !t.Program.Broken().Broken }

func hidesPackage(t Teacher, words map[string]string) bool {
	name := cmp.Or(words["name"], words["self"])
	if page.Packages[name] == "" {
		return false
	}
	words["name"], words["Name"] = name, strings.ToUpper(name[:1])+name[1:]
	if d, ok := t.Program.Scope[name]; ok {
		words["declared"] = ", from " + t.name(placeOf(d.Cell, d.Node)) + ","
	}
	return true
}

func placeOf(c *page.Cell, node ast.Node) place {
	at := c.Position(node.Pos())
	return place{c, at.Line, at.Column}
}

var pythonNames = map[string]string{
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
	words["instead"] = pythonNames[words["name"]]
	return words["instead"] != "" && !isAssigned(t, words)
}

func isAssigned(_ Teacher, words map[string]string) bool {
	return slices.Contains(strings.Fields(strings.ReplaceAll(words["left"], ",", " ")), words["name"])
}

// findName looks over the page for a name that is undefined here.
func findName(t Teacher, words map[string]string) bool {
	name, here := words["name"], t.Program.Cells[0]
	say := func(cause, advice string) bool {
		words["cause"], words["advice"] = cause, advice
		return true
	}
	cells := t.Page.Cells()
	for _, c := range cells {
		for _, d := range c.Decls {
			switch {
			case d.Name != name || c.Count > 0:
			case t.Page.Saved(here):
				return say(fmt.Sprintf("%s is declared further down, in %s.", name, t.name(placeOf(c, d.Node))), "Move that cell above this one, or run it first.")
			default:
				return say(fmt.Sprintf("This cell is new, so the kernel cannot yet tell that %s stands above it.", name), "Save the notebook (Ctrl+S), and run the cell again.")
			}
		}
	}
	if local := made(here, name); local != nil {
		return say(fmt.Sprintf("%s is made in %s, and lives only from there to the end of its block.", name, t.name(placeOf(here, local))),
			"Make it before this line, and outside the braces of any if or for. A func above %% needs it as an argument.")
	}
	for _, c := range slices.Backward(cells) {
		if made(c, name) != nil {
			return say(fmt.Sprintf("%s was made under %%%% in another cell, and such values end with their cell.", name),
				fmt.Sprintf("Make it again here. Or share it: write var %s = … above the %%%% of that cell.", name))
		}
	}
	known := slices.Concat(slices.Collect(maps.Keys(t.Program.Scope)), slices.Collect(maps.Keys(page.Packages)))
	for _, local := range locals(here) {
		known = append(known, local.Name)
	}
	slices.Sort(known)
	for _, other := range known {
		if levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(other)) <= len(name)/3 {
			return say("Nothing is called "+name+".", "Did you mean "+other+"?")
		}
	}
	return say("Nothing is called "+name+".", "Check its spelling. If you have just written it in another cell, run that cell or save the notebook.")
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
