package kernel

import (
	"testing"

	"github.com/nnlab-go/nnlab/internal/cell/complete"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/cell/teach"
)

// TestHalfTypedCells cuts cells short at every byte. A panic in the front would end the kernel.
func TestHalfTypedCells(t *testing.T) {
	for _, source := range []string{
		"import m \"math\"\nconst (\n\ta, a = iota, 1\n\tb\n)\n// c\nfunc (t *T[K]) init_x(n int) {}\nvar _, c = f(1/2, 3^2)\nfunc main() { print() }",
		"type T struct{ *T; A int }\n%rm a\n!ls \\\n -l\n%exec f\n%%\nif t := (T{A: 1}); t.A > 0 {\n\tfig.Row(`\n%x`)\n}",
	} {
		for end := range len(source) + 1 {
			var p page.Page
			above, c := page.NewCell("a", source[end:]), page.NewCell("b", source[:end])
			p.Save([]*page.Cell{above, c})
			p.Run(c)
			teacher := teach.Teacher{Page: &p, Program: p.Program(c)}
			if broken := teacher.Program.Broken(); broken == nil {
				teacher.Notes()
			} else if teacher.Syntax(broken).Cause == "" {
				t.Errorf("%q fails without a cause", source[:end])
			}
			complete.Helper{Page: &p}.Complete(t.Context(), source[:end], end)
			complete.Helper{Page: &p}.Describe(t.Context(), source, end)
		}
	}
}
