package teach

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/cell/complete"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// This file holds what lessons need to know of a name that Go does not find.

func hidesPackage(m *mistake) bool {
	name := cmp.Or(m.words["name"], m.words["self"])
	importPath := gocell.Packages[name]
	if importPath == "" || m.words["member"] != "" && !m.Program.Importer.Exports(importPath, m.words["member"]) {
		return false
	}
	m.words["Name"] = strings.ToUpper(name[:1]) + name[1:]
	m.words["cause"] = m.Language.Say("Your own %s hides the package %[1]s.", name)
	if first, ok := m.path()[0].(*ast.Ident); ok && m.words["self"] == "" {
		if selector, ok := m.path()[1].(*ast.SelectorExpr); ok {
			first, _ = selector.X.(*ast.Ident)
		}
		if own := m.checked.Info.Uses[first]; own != nil {
			from := m.name(m.checked.Place(own.Pos()))
			m.words["cause"] = m.Language.Say("Your own %s, from %s, hides the package %[1]s.", name, from)
		}
	}
	return true
}

// isUntypedParameter reports whether Go has taken the x of func f(x) for a type.
func isUntypedParameter(m *mistake) bool {
	path := m.path()
	if len(path) < 5 {
		return false
	}
	field, isField := path[1].(*ast.Field)
	signature, isSignature := path[3].(*ast.FuncType)
	if decl, ok := path[3].(*ast.FuncDecl); ok {
		signature, isSignature = decl.Type, true
	}
	return isField && isSignature && field.Names == nil && signature.Params == path[2] && len(respell(m)) == 0
}

// A foreignName is one of Python's or MATLAB's, with Go's for the same thing or else some advice.
type foreignName struct {
	language, inGo string
	advice         lang.Message
}

var foreignNames = map[string]foreignName{
	"True": {"Python", "true", ""}, "False": {"Python", "false", ""}, "None": {"Python", "nil", ""},
	"abs": {"Python", "math.Abs", ""}, "sqrt": {"Python", "math.Sqrt", ""}, "exp": {"Python", "math.Exp", ""},
	"round": {"Python", "math.Round", ""}, "float": {"Python", "float64", ""}, "str": {"Python", "fmt.Sprint", ""},
	"sum": {"Python", "floats.Sum", ""}, "disp": {"MATLAB", "nb.Show", ""}, "fprintf": {"MATLAB", "nb.Printf", ""},
	"length": {"MATLAB", "len", ""}, "numel": {"MATLAB", "len", ""}, "pi": {"MATLAB", "math.Pi", ""},

	"np":  {"Python", "", "For lists use floats and math, and for matrices mat."},
	"pd":  {"Python", "", `Read a table with frame.Read("file.csv").`},
	"plt": {"Python", "", "Draw with fig, as in nb.Show(fig.Scatter(data.Iris()))."},
}

// isForeign reports whether the name is used as the other language uses it. A variable of one's own may be called sum.
func isForeign(m *mistake) bool {
	name := m.words["name"]
	foreign, known := foreignNames[name]
	m.words["language"] = foreign.language
	m.words["advice"] = cmp.Or(m.Language.Say(foreign.advice), m.Language.Say("Go has %s.", foreign.inGo))
	switch parent := m.path()[1].(type) {
	case *ast.CallExpr:
		if parent.Fun == m.path()[0] {
			return known && foreign.inGo != ""
		}
	case *ast.SelectorExpr:
		return known && foreign.inGo == ""
	}
	return known && slices.Contains([]string{"True", "False", "None", "pi", "float"}, name)
}

func translate(m *mistake) []mending {
	if inGo := foreignNames[m.words["name"]].inGo; inGo != "" {
		return []mending{m.replaced(inGo, m.sameNames()...)}
	}
	return nil
}

func isAssigned(m *mistake) bool {
	return slices.Contains(strings.Fields(strings.ReplaceAll(m.words["left"], ",", " ")), m.words["name"])
}

// isMadeElsewhere looks over the page for a name that is undefined here.
func isMadeElsewhere(m *mistake) bool {
	name := m.words["name"]
	say := func(cause, advice lang.Message, args ...any) bool {
		m.words["cause"], m.words["advice"] = m.Language.Say(cause, args...), m.Language.Say(advice, args...)
		return true
	}
	if assignment, ok := m.path()[1].(*ast.AssignStmt); ok && slices.Contains(assignment.Lhs, m.path()[0].(ast.Expr)) {
		return false
	}
	if local := made(m.Program.Here, name); local != nil {
		return say("%s is made in %s, and lives only from there to the end of its block.",
			"Make it before this line, and outside the braces of any if or for. A func above %%%% needs it as an argument.",
			name, m.name(m.Program.Here.Place(local.Pos())))
	}
	for _, c := range m.Program.Cells {
		if made(c, name) != nil && !c.Test {
			return say("%s was made under %%%% in another cell, and such values end with their cell.",
				"Make it again here. Or share it: write var %s = … above the %%%% of that cell.", name)
		}
	}
	return false
}

// made returns the variable of this name that a cell makes under %%, or nil.
func made(c *page.Cell, name string) *ast.Ident {
	if c.Main == nil {
		return nil
	}
	for n := range ast.Preorder(c.Main) {
		var names []ast.Expr
		switch n := n.(type) {
		case *ast.ValueSpec:
			for _, declared := range n.Names {
				names = append(names, declared)
			}
		case *ast.AssignStmt:
			if n.Tok == token.DEFINE {
				names = n.Lhs
			}
		}
		for _, e := range names {
			if local, ok := e.(*ast.Ident); ok && local.Name == name {
				return local
			}
		}
	}
	return nil
}

// sameNames returns the name at fault, and those after it in its cell that have the same spelling and no meaning.
func (m *mistake) sameNames() (names []ast.Node) {
	for n := range ast.Preorder(m.checked.File) {
		name, ok := n.(*ast.Ident)
		if ok && name.Pos() >= m.pos && name.Name == m.words["name"] && m.checked.Info.ObjectOf(name) == nil {
			names = append(names, name)
		}
	}
	return names
}

// capitalize calls a method that was written as Python's attributes are, if Go accepts that.
func capitalize(m *mistake) []mending {
	return []mending{m.replaced(m.words["right"]+"()", m.path()[0]), m.replaced(m.words["right"], m.path()[0])}
}

// qualify tries the packages of which a cell is most likely to mean a member.
func qualify(m *mistake) (mendings []mending) {
	for _, name := range []string{"nnlib", "nb", "fig", "data", "math"} {
		if m.Program.Importer.Exports(gocell.Packages[name], m.words["name"]) {
			mendings = append(mendings, m.replaced(name+"."+m.words["name"], m.sameNames()...))
		}
	}
	return mendings
}

// rangeOverItems makes an item of a variable at the error that is the index of a loop over a list.
func rangeOverItems(m *mistake) (mendings []mending) {
	for _, e := range m.suspects() {
		name, _ := e.(*ast.Ident)
		loop, ok := m.maker(m.checked.Info.Uses[name]).(*ast.RangeStmt)
		if ok && loop.Value == nil {
			mendings = append(mendings, m.replaced("_, "+name.Name, loop.Key))
		}
	}
	return mendings
}

// respell tries the names that fit in the place of a misspelt one, the most like it first.
func respell(m *mistake) (mendings []mending) {
	name := m.words["name"]
	matches := slices.DeleteFunc(complete.Fitting(m.checked, m.path()), func(match complete.Match) bool {
		return match.Name == name || slips(name, match.Name) > (utf8.RuneCountInString(name)+1)/3
	})
	slices.SortStableFunc(matches, func(a, b complete.Match) int { return slips(name, a.Name) - slips(name, b.Name) })
	for _, match := range matches[:min(len(matches), mostTries)] {
		mended := m.replaced(match.Name, m.sameNames()...)
		mended.remark = m.Language.Say("Did you mean %s?", match.Name)
		mendings = append(mendings, mended)
	}
	return mendings
}

// slips counts the keystrokes between two names. Case is none, and two letters that change places are one.
func slips(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return distance
}
