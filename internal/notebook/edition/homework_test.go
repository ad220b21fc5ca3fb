package edition

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

func graded(c notebook.Cell, id string, kinds ...string) notebook.Cell {
	settings := map[string]any{"grade_id": id}
	for _, kind := range kinds {
		settings[kind] = true
	}
	c.ID = id
	c.Metadata["nbgrader"] = settings
	return c
}

func TestARelease(t *testing.T) {
	const body = " {\n\t// Your code here.\n\tpanic(\"not written yet\")\n}"
	source := &notebook.Notebook{Minor: 5, Cells: []notebook.Cell{
		graded(code("func helper() int { return 7 }\nfunc f() int { return helper() }", "solution"), "a", "solution"),
		graded(code("// BEGIN HIDDEN TESTS\nvar want = 7\n%%\ncheck(f(), want)\n// END HIDDEN TESTS"), "b", "grade"),
		graded(code("func g() int {\n\t// BEGIN SOLUTION\n\treturn 7\n\t// END SOLUTION\n}"), "c", "solution"),
		graded(code("func part() int { return 7 }\nfunc byHand(x int) { part() }"), "d", "solution", "grade"),
		graded(prose("Seven."), "e", "solution", "grade"),
	}}
	e, err := CutHomework(source, "hw.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	release, err := e.Notebook()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{
		"func f() int" + body, "", "func g() int" + body, "func byHand(x int)" + body, "*Your answer here.*",
	} {
		got := release.Cells[i]
		if got.Source != want || got.ID != source.Cells[i].ID || Setting(got, "nbgrader", "grade_id") != got.ID {
			t.Errorf("cell %d is %+v, want %q", i+1, got, want)
		}
	}
	if err := CheckPublic(release, "hw.ipynb"); err != nil {
		t.Errorf("the release is refused: %v", err)
	}
	release.Cells[4].Metadata[headingFolded] = true
	if err := CheckPublic(release, "hw.ipynb"); !strings.Contains(fmt.Sprint(err), "folded") {
		t.Errorf("a release with a folded section gave %v", err)
	}
	release.Cells[0].Source = "func f() int { return 7 }"
	for _, nb := range []*notebook.Notebook{source, release} {
		if err := CheckPublic(nb, "hw.ipynb"); !strings.Contains(fmt.Sprint(err), "cell 1") {
			t.Errorf("a notebook with an answer gave %v", err)
		}
	}
}
