package edition

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

func textOf(nb *notebook.Notebook) (text string) {
	for _, c := range nb.Cells {
		text += c.Source + "\n"
	}
	return text
}

func TestStubsForWhatIsUsedAbove(t *testing.T) {
	for _, c := range []struct{ above, solution, stub string }{
		{"func train() { step(1) }", "func step(n int) {}", "func step(n int) {"},
		{"%%\nprint(k)", "const k = 7", "const k = 1"},
		{"%%\nprint(max(1, 2))", "func max(a, b int) int { return 7 }", ""},
		{"func f() { data.Iris() }", "var data = load()", ""},
		{"func f() {}\n%%\nf()", "func f() { print(7) }", ""},
	} {
		nb, err := worksheet(Student, code(c.above), code(c.solution, "solution"), code("%%\nf()"))
		if err != nil {
			t.Fatal(err)
		}
		if got := nb.Cells[1].Source; !strings.HasPrefix(got, c.stub) || c.stub == "" && !strings.HasPrefix(got, "%%") {
			t.Errorf("below %q, the stub is %q", c.above, got)
		}
	}
}

func TestWhichCellsUseALeftOutValue(t *testing.T) {
	e, _ := Cut(&notebook.Notebook{Cells: []notebook.Cell{
		code("const k = 7\nfunc f() int { return k }", "solution"),
		code("var w = []int{\n// BEGIN SOLUTION\n7,\n// END SOLUTION\n}\nfunc twice() int { return 2 * k }"),
		code("%%\nprint(twice())"),
		code("%%\nprint(len(w))"),
		code("%%\nk := f()\nprint(k)"),
	}}, "", Student)
	got := []bool{e.Cells[2].UsesStub, e.Cells[3].UsesStub, e.Cells[4].UsesStub}
	if !slices.Equal(got, []bool{true, true, false}) {
		t.Errorf("got %v", got)
	}
}

func TestInfluences(t *testing.T) {
	e, _ := Cut(&notebook.Notebook{Cells: []notebook.Cell{
		code("var rng = newRNG()\nvar early = draw()\nfunc draw() int { return rng.IntN(9) }"),
		code("var a = draw()", "solution"),
		code("var b = rng.IntN(9)\nvar apart = 3"),
		code("%%\nprint(b)"),
		code("%%\nprint(apart)"),
	}}, "", Student)
	if got, want := e.Influences(), []Influence{{"a", 2, "b"}, {"a", 3, ""}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHiddenCodeStaysOnlyIfItIsNeeded(t *testing.T) {
	for _, c := range []struct {
		hidden string
		other  notebook.Cell
		stays  bool
	}{
		{"%%\nHIDDEN()", code("%%\nprint(1)"), false},
		{"func HIDDEN() {}", code("%%\nprint(1)"), false},
		{"func HIDDEN() {}", code("%%\nHIDDEN()"), true},
		{"func HIDDEN() {}", code("%%\nHIDDEN()", "solution"), true},
		{"func HIDDEN() {}", prose("Call `HIDDEN`."), true},
		{"%env HIDDEN 1", code("%%\nprint(1)"), true},
		{"%%\nHIDDEN(\"set.csv\")", code("%%\nread(\"set.csv\")"), true},
	} {
		nb, err := worksheet(Student, code(c.hidden, "hide-cell"), c.other)
		if err != nil || (nb.Cells[0].Source == c.hidden) != c.stays {
			t.Errorf("%q above %q gave %q, with error %v", c.hidden, c.other.Source, textOf(nb), err)
		}
	}
}

func TestAFoldedSectionIsInNoWorksheet(t *testing.T) {
	heading := prose("Answers\n-------")
	heading.Metadata[headingFolded] = true
	section := []notebook.Cell{heading, prose("### SECRET"), code("func SECRET() {}"), prose("```\n# code\n```\nSECRET")}
	nb, err := worksheet(Student, append(section, prose("## Next"))...)
	if got := textOf(nb); err != nil || got != heading.Source+"\n## Next\n" {
		t.Errorf("it reads %q, with error %v", got, err)
	}
	_, err = worksheet(Student, append(section, prose("## Next"), code("%%\nSECRET()"))...)
	if !strings.Contains(fmt.Sprint(err), "cell 3") || !strings.Contains(fmt.Sprint(err), "unfold") {
		t.Errorf("a section that another cell needs gave %v", err)
	}
}

func TestRegionMarksAtTheEndOfALine(t *testing.T) {
	for _, source := range []string{
		"a := `x` // BEGIN SOLUTION\nSECRET\nb := `y` // END SOLUTION",
		"a := `x\ny` // BEGIN SOLUTION\nSECRET := `\n` // END SOLUTION",
		"a := 1 // begin solution\nSECRET\nb := 2 // End Solution.",
		"/* BEGIN_SOLUTION */\nSECRET\n/* end  solution */",
	} {
		nb, err := worksheet(Student, code("%%\n"+source))
		if err != nil || strings.Contains(textOf(nb), "SECRET") {
			t.Errorf("%q gave %q, with error %v", source, textOf(nb), err)
		}
	}
}
