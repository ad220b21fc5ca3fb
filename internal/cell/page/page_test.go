package page_test

import (
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/cell/celltest"
)

// pages holds what the cell at ☞, or else the last, must print.
var pages = []struct {
	want  string
	cells []string
}{
	{"1", []string{"var rate = 0", "var rate = 1", "☞%%\nfmt.Print(rate)", "var rate = 2"}},
	{"2", []string{"☞%%\nfmt.Print(rate)", "var rate = 2", "var rate = 3"}},
	{"3", []string{"var rate = 1\nfunc f() int { return rate }", "var rate = 3", "%%\nfmt.Print(f())"}},
	{"2 a", []string{"☞%%\nfmt.Print(max(1, 2), \" \", path.Base(\"x/a\"))", "var max, fmt, path = 1, 2, 3"}},
	{"3 4", []string{
		"func f() int { return max(3, strings.Count(\"\", \"\")) }", "var max, strings = 4, 0",
		"%%\nfmt.Print(f(), max+strings)",
	}},
	{"1 3", []string{"var a, b = 1, 2", "var b = 3", "%%\nfmt.Print(a, b)"}},
	{"2 new", []string{
		"const (\n\tRed = iota\n\tGreen\n\tBlue\n)", "const Green = \"new\"",
		"%%\nfmt.Print(Blue, \" \", Green)",
	}},
	{"2", []string{"var n = 1", "%rm n", "☞%%\nfmt.Print(n)", "var n = 2"}},
	{"1", []string{
		"func broken() {\nvar wrong = 1", "var wrong2 int = \"\"", "import math",
		"%%\nfmt.Print(math.Abs(1))",
	}},

	{"ab_", []string{
		"var s string\nfunc init() { s += \"a\" }", "func init() { s += \"b\" }\nfunc init_x() { s += \"_\" }",
		"//skip-execution\nfunc init() { s += \"c\" }", "//raises-exception\nvar _ = func() int { s += \"d\"; return 0 }()",
		"☞%%\nfmt.Print(s)", "func init() { s += \"e\" }",
	}},
	{"3", []string{"func init_weights(n int) int { return n }", "%%\nfmt.Print(init_weights(3))"}},
	{"1", []string{"var n int\nfunc init_n() { n++ }", "%%\ninit_n()\nfmt.Print(n)"}},
	{"ran", []string{"func hello() { fmt.Print(\"ran\") }", "%exec hello"}},

	{"T", []string{"type T int\ntype A = T", "func (A) String() string { return \"T\" }", "%%\nfmt.Print(T(1))"}},
	{"1", []string{"type T int\nfunc (T) String() string { return \"T\" }", "type T int", "%%\nfmt.Print(T(1))"}},
	{"1", []string{
		"type T int\ntype A = T\nfunc (A) String() string { return \"T\" }", "type T int",
		"%%\nfmt.Print(A(1))",
	}},
	{"b", []string{
		"type T int\nfunc (T) m() string { return \"a\" }", "func (*T) m() string { return \"b\" }",
		"%%\nfmt.Print(new(T).m())",
	}},
	{"1", []string{"type T int", "func (T) String() string {", "%%\nfmt.Print(T(1))"}},

	{"map[k:[v]]", []string{"const Key = \"k\"", "import \"net/url\"\n%%\nfmt.Print(url.Values{Key: {\"v\"}})"}},
	{"(1,0)", []string{"var X int = \"wrong\"", "func Y() {", "%%\nfmt.Print(image.Point{X: 1, Y: 0})"}},
	{"2", []string{"import . \"math\"\nimport . \"strings\"", "%%\nfmt.Print(Sqrt(4))"}},
	{"0 0", []string{
		"import \"math/rand/v2\"\nfunc f() int { return rand.IntN(1) }",
		"import \"math/rand\"\n%%\nfmt.Print(f(), rand.Intn(1))",
	}},
	{"1 0", []string{"%%\nfmt.Print(utf16.RuneLen('a'), rand.IntN(1))"}},
	{"\n!ls\n%%\n", []string{
		"var s = `\n!ls\n%%\n`\n/*\n%env A b\n*/\n%%\nif len(s) > 0 &&\n!false {\n\tfmt.Print(s)\n}",
	}},

	{"e 1 2", []string{
		"var errors, max, list = 0, 1, 2\nfunc answer() int { return errors + max }",
		"//test\n%%\nfmt.Print(errors.New(\"e\"), \" \", answer()+list.New().Len(), max(1, 2))",
	}},
	{"test student", []string{
		"func who() string { return \"student\" }\nfunc answer() string { return who() }",
		"//test\nfunc who(int) string { return \"test\" }\n%%\nfmt.Print(who(0), \" \", answer())",
	}},
	{"given", []string{"//locked\nvar cases = \"given\"", "var cases = 0", "//test\n%%\nfmt.Print(cases)"}},
	{"below", []string{
		"//test\nvar secret = \"test\"",
		"☞%%\nfmt.Print(secret)", "//test\nvar secret = 1", "var secret = \"below\"",
	}},
}

func TestWhatACellSees(t *testing.T) {
	var sources []string
	for _, c := range pages {
		program := celltest.Page(c.cells...).Program(celltest.Importer())
		if errors := program.Check().Errors; program.Broken() != nil || len(errors) > 0 {
			t.Fatalf("%q: %v in\n%s", c.cells, errors, program.Source)
		}
		sources = append(sources, program.Source)
	}
	for i, got := range outputs(t, sources)[:len(pages)] {
		if got != pages[i].want {
			t.Errorf("%q prints %q, want %q", pages[i].cells, got, pages[i].want)
		}
	}
}

func TestOnlyWhatMayChangeASharedValueIsComputed(t *testing.T) {
	const shared = `import "math/rand/v2"
var ctx, iris, rng = nb.Context(), data.Iris(), rand.New(rand.NewPCG(1, 2))
var rate = 0.5
var weights = []float64{1, 2}
func train(ds *nnlib.Dataset) any { return nb.Must(nnlib.KMeans{K: 3}.Fit(ctx, ds)) }
func halve(w []float64) int { w[0] /= 2; return 0 }`
	for initializer, isComputed := range map[string]bool{
		"nb.Must(nnlib.Perceptron{Rate: nnlib.Const(rate)}.Fit(ctx, iris))": false,
		"train(iris)":                      false,
		"iris.Len() + len(weights)":        false,
		"weights[0] * rate":                false,
		"nnlib.Perceptron{Theta: weights}": false,
		"nnlib.KMeans{}.fit(ctx, iris)":    false,
		"rng.IntN(9)":                      true,
		"halve(weights)":                   true,
		"&rate":                            true,
	} {
		p := celltest.Page(shared, "var other = "+initializer, "%%\nnb.Show(ctx, iris, rng, rate, weights)")
		if got := strings.Contains(p.Program(celltest.Importer()).Source, "other"); got != isComputed {
			t.Errorf("%s: computed is %t", initializer, got)
		}
	}
}

func TestABrokenCellFailsThoseThatNeedIt(t *testing.T) {
	p := celltest.Page("func f() {\nvar a = 1", "%%\nfmt.Print(a)")
	if got := p.Program(celltest.Importer()).Broken(); got != p.Cells[0] {
		t.Errorf("got %v", got)
	}
}
