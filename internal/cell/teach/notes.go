package teach

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/cell/page"
)

// Notes tells of what a cell does, without any error, that its writer is unlikely to mean.
func (t Teacher) Notes() (notes []Report) {
	c := t.Program.Cells[0]
	for n := range ast.Preorder(c.File) {
		var note Report
		switch n := n.(type) {
		case *ast.BinaryExpr:
			note = t.arithmetic(c, n)
		case *ast.ExprStmt:
			note = t.unshown(c, n)
		}
		if note.Cause != "" && len(notes) < mostReports {
			note.Places = []string{t.quote(placeOf(c, n))}
			notes = append(notes, note)
		}
	}
	return notes
}

func (t Teacher) arithmetic(c *page.Cell, e *ast.BinaryExpr) Report {
	if e.Op != token.QUO && e.Op != token.XOR {
		return Report{}
	}
	left, right := c.Text(e.X), c.Text(e.Y)
	x, xIsWhole := whole(left)
	y, yIsWhole := whole(right)
	switch {
	case e.Op == token.QUO && xIsWhole && yIsWhole && y != 0 && x%y != 0:
		return Report{
			Cause:  t.Language.Say("%s is %d in Go, because dividing whole numbers drops the rest.", c.Text(e), x/y),
			Advice: t.Language.Say("For %s, write: %d.0/%d", fmt.Sprintf("%.4g", float64(x)/float64(y)), x, y),
		}
	case e.Op == token.XOR && yIsWhole && y > 1 && len(right) <= 2: // 0, 1 and 0xff are meant as bits
		note := Report{
			Cause:  t.Language.Say("^ is no power in Go, but the exclusive or of the bits."),
			Advice: t.Language.Say("For the power, write: math.Pow(%s, %s)", left, right),
		}
		if xIsWhole {
			note.Cause = t.Language.Say("%s is %d in Go, because ^ is no power but the exclusive or of the bits.", c.Text(e), x^y)
		}
		return note
	}
	return Report{}
}

// whole returns the value of an expression that is made of whole numbers alone.
func whole(expression string) (int64, bool) {
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, expression)
	if err != nil || result.Type != types.Typ[types.UntypedInt] {
		return 0, false
	}
	return constant.Int64Val(result.Value)
}

var (
	// forResult matches the functions that are called for their result alone.
	forResult = regexp.MustCompile(`^(fig|data|exercise|math)\.`)
	// shownLast matches those whose result Python would show at the end of a cell.
	shownLast = regexp.MustCompile(`\.(Must|Fit|Trace|Summary|Table|Weights|Explain)$`)
	saves     = regexp.MustCompile(`\.(Save|Write)\w*$`)
)

// unshown finds a call whose result is dropped.
func (t Teacher) unshown(c *page.Cell, statement *ast.ExprStmt) Report {
	call, ok := statement.X.(*ast.CallExpr)
	if !ok {
		return Report{}
	}
	function := c.Text(call.Fun)
	root, _, _ := strings.Cut(function, ".")
	d, declared := t.Program.Scope[root]
	foreign := slices.Contains(c.UsesOf(call.Fun), root) && (!declared || d.Kind == token.IMPORT)
	last := c.Main != nil && slices.Index(c.Main.Body.List, ast.Stmt(statement))+1 == max(1, len(c.Main.Body.List))
	switch {
	case foreign && (function == "print" || function == "println"):
		return Report{
			Cause:  t.Language.Say("Go's %s is meant for debugging, so its text looks like an error.", function),
			Advice: t.Language.Say("Write: nb.Show(%s)", "…"),
		}
	case foreign && forResult.MatchString(function) && !saves.MatchString(function), last && shownLast.MatchString(function):
		text := c.Text(call)
		if strings.Contains(text, "\n") {
			text = "…"
		}
		return Report{
			Cause:  t.Language.Say("this result is not shown. A cell shows only what it is told to."),
			Advice: t.Language.Say("Write: nb.Show(%s)", text),
		}
	}
	return Report{}
}
