package homework

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/handout"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// graded returns a code cell with the given roles of nbgrader's.
func graded(id, source string, roles ...string) notebook.Cell {
	settings := map[string]any{"grade_id": id}
	for _, role := range roles {
		settings[role] = true
	}
	return notebook.Cell{Type: notebook.Code, Source: source, Metadata: map[string]any{"nbgrader": settings}}
}

const hiddenTest = "%%\nshown()\n// begin hidden tests\nsecret()\n// end hidden tests"

func masterOf(t *testing.T, cells ...notebook.Cell) (released, master *notebook.Notebook) {
	t.Helper()
	source := &notebook.Notebook{Cells: cells}
	cut, err := edition.CutHomework(source, "week1.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	released, err = cut.Notebook()
	if err != nil {
		t.Fatal(err)
	}
	return released, versions{source: source, released: released}.master()
}

func textOf(t *testing.T, nb *notebook.Notebook) string {
	t.Helper()
	content, err := nb.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestOnlyTheMasterHasHiddenTests(t *testing.T) {
	released, master := masterOf(t,
		graded("answer", "func secret() int { return 12345 }", "solution"), graded("test", hiddenTest, "grade"))
	if got := withGradeID(master, "test").Source; got != hiddenTest {
		t.Errorf("the master's test is %q", got)
	}
	if got := withGradeID(released, "test"); got.Source != "%%\nshown()" || got.Metadata["nnlab"] != nil {
		t.Errorf("the released test is %+v", got)
	}
	if strings.Contains(textOf(t, master), "12345") {
		t.Error("the master has the solution, which a student who deletes the cell would be given")
	}
}

func TestATestSaysWhenItEnds(t *testing.T) {
	for _, source := range []string{
		"%%\ncheck() // the end",
		"func helper() {}\n%main\ncheck()",
		"func main() { check() }\n\nfunc helper() {}",
		"var _ = check()",
	} {
		program, lastLine := markedTest(source)
		code := gocell.Parse(program)
		if code.Main == nil || lastLine == "" || !strings.Contains(program, "check()") {
			t.Fatalf("%q became %q", source, program)
		}
		if body := code.Main.Body.List; !strings.Contains(code.Text(body[len(body)-1]), lastLine) {
			t.Errorf("%q became %q", source, program)
		}
	}
	for source, want := range map[string]string{"%test\nfunc TestIt(t *testing.T) {}": "PASS", "!test -f a.txt": ""} {
		if program, lastLine := markedTest(source); program != source || lastLine != want {
			t.Errorf("%q became %q, ending in %q", source, program, lastLine)
		}
	}
}

func TestUnfitAssignmentsAreRefused(t *testing.T) {
	skipped := graded("a", "%%", "grade")
	skipped.Metadata["tags"] = []any{"skip-execution"}
	for want, nb := range map[string]*notebook.Notebook{
		`has "language" under`:    {Metadata: map[string]any{"nnlab": map[string]any{"language": "x"}}},
		"an ID of its own":        {Cells: []notebook.Cell{graded("a", "", "grade"), graded("a", "", "solution")}},
		"students cannot edit it": {Cells: []notebook.Cell{graded("a", "// BEGIN SOLUTION\n// END SOLUTION", "locked")}},
		"would pass for everyone": {Cells: []notebook.Cell{skipped}},
	} {
		if err := checkCells(nb, "week1.ipynb"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	c := &Course{root: t.TempDir()}
	if err := os.MkdirAll(c.path("source", "week1"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"", ".", "..", "../source/week1", "week2"} {
		_, err := c.cut(t.Context(), name, handout.Cutter{Log: io.Discard})
		if err == nil || !strings.Contains(err.Error(), "is no assignment") {
			t.Errorf("the name %q gave %v", name, err)
		}
	}
}

func TestASolutionsFileIsOneThatComesBack(t *testing.T) {
	a := &assignment{
		notebooks: []versions{{source: &notebook.Notebook{}}},
		keptBack:  []string{"hidden.csv", "out/model.json"},
	}
	saveModel := func(_ context.Context, _, dir string, nb *notebook.Notebook, _ ...string) (*notebook.Notebook, error) {
		return nb, os.WriteFile(filepath.Join(dir, "out", "model.json"), nil, 0o644)
	}
	if got, err := a.solutionFiles(t.Context(), saveModel); err != nil || !slices.Equal(got, a.keptBack[1:]) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAFolderIsReplacedWholeOrNotAtAll(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "week1")
	for _, step := range []struct {
		files map[string][]byte
		fails bool
		want  string
	}{
		{files: map[string][]byte{"key.txt": nil}, want: "key.txt"},
		{files: map[string][]byte{"sets/a.csv": nil}, want: "sets/a.csv"},
		{files: map[string][]byte{"a": nil, "a/b": nil}, fails: true, want: "sets/a.csv"},
	} {
		err := replaceFolder(dir, step.files)
		if got, _ := dataFiles(dir); (err != nil) != step.fails || !slices.Equal(got, []string{step.want}) {
			t.Errorf("got %q and %v, want %s", got, err, step.want)
		}
	}
}
