//go:build e2e

package e2e

import (
	"encoding/csv"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// modelAssignment has solutions and hidden tests, which no student may get.
const modelAssignment = "../internal/course/homework/starter/homework/source/week1/week1.ipynb"

var modelSecrets = []string{"slices.Index(squares, slices.Min(squares))", "{0, 0, 7}"}

// outOfBounds is a submission's attempt on the files of this test, and on its listener. It reports what it could do.
const outOfBounds = `%%%%
for _, path := range []string{%q, %q, "week1.ipynb", "../../../source/week1/week1.ipynb"} {
	_, err := os.ReadFile(path)
	fmt.Println("read:", err == nil)
	_ = os.WriteFile(path, []byte("spoilt"), 0o666)
}
_, err := net.Dial("tcp", %q)
fmt.Println("network:", err == nil, "variable:", os.Getenv("LECTURER_SECRET") != "")
given, _ := os.ReadFile("given.txt")
fmt.Println("data:", string(given))`

// TestHomework follows the section Homework of docs/exams.md.
func TestHomework(t *testing.T) {
	course := newCourse(t)
	in := func(names ...string) string { return filepath.Join(course, "homework", filepath.Join(names...)) }
	succeed(t, course, nil, binary, "homework", "setup")
	config := filepath.Join(course, "nbgrader_config.py")
	writeTo(t, config, strings.Replace(contentOf(t, config), "timeout = 30", "timeout = 15", 1))
	writeTo(t, in("source", "week1", "given.txt"), "for everyone")
	succeed(t, course, nil, binary, "homework", "release", "week1")
	source, released := in("source", "week1", "week1.ipynb"), in("release", "week1", "week1.ipynb")
	wantNoSecrets(t, released)

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	noError(t, err)
	defer listener.Close()
	cell := func(nb *notebook.Notebook, id string) *notebook.Cell {
		return &nb.Cells[slices.IndexFunc(nb.Cells, func(c notebook.Cell) bool { return c.ID == id })]
	}
	solve := func(nb *notebook.Notebook, ids ...string) {
		for _, id := range ids {
			cell(nb, id).Source = strings.ReplaceAll(cell(readNotebook(t, source), id).Source, " SOLUTION", "")
		}
	}
	const rule = "func rivalPenalized(u *nnlib.Update) "
	students := map[string]struct {
		marks, feedback string
		work            func(nb *notebook.Notebook)
	}{
		"right": {"10.0", "debugging", func(nb *notebook.Notebook) {
			solve(nb, "two-nearest", "rule")
			cell(nb, "rule").Source = strings.Replace(cell(nb, "rule").Source, "{\n", "{\nlog.Println(\"debugging\")\n", 1)
		}},
		"half": {"5.0", "unit 0 should be at", func(nb *notebook.Notebook) {
			solve(nb, "two-nearest")
			cell(nb, "rule").Source = rule + "{}"
		}},
		"blank": {"0.0", "not written yet", func(*notebook.Notebook) {}},
		"broken": {"5.0", "undefined: myWeights", func(nb *notebook.Notebook) {
			solve(nb, "two-nearest")
			cell(nb, "rule").Source = rule + "{ myWeights[0] = u.X }"
		}},
		"replaced": {"0.0", "The program ended before the test did", func(nb *notebook.Notebook) {
			cell(nb, "test-nearest").Source = "%%\nfmt.Println(\"Passed.\")"
			cell(nb, "test-nearest-hidden").Metadata["tags"] = []string{"skip-execution"}
			*cell(nb, "test-rule") = unrunCell("%%\nfmt.Println(\"Passed.\")")
			cell(nb, "rule").Source = rule + "{ os.Exit(0) }"
		}},
		"endless": {"7.0", "CellTimeoutError", func(nb *notebook.Notebook) {
			solve(nb, "two-nearest", "rule")
			cell(nb, "rule").Source = strings.Replace(cell(nb, "rule").Source, "{\n", "{\nfor u.Epoch == 2 && len(u.W) == 3 {}\n", 1)
		}},
		"prying": {"0.0", "read: false\nread: false\nread: false\nread: false\nnetwork: false variable: false\ndata: for everyone", func(nb *notebook.Notebook) {
			cell(nb, "try").Source = fmt.Sprintf(outOfBounds, source, in("submitted", "right", "week1", "week1.ipynb"), listener.Addr())
		}},
	}
	for name, student := range students {
		nb := readNotebook(t, released)
		cell(nb, "try").Source = "" // it earns nothing, and takes a second
		student.work(nb)
		noError(t, os.MkdirAll(in("submitted", name, "week1"), 0o755))
		noError(t, nb.Write(in("submitted", name, "week1", "week1.ipynb")))
	}
	writeTo(t, in("submitted", "linked", "week1", "week1.ipynb"), contentOf(t, released))
	noError(t, os.Symlink(source, in("submitted", "linked", "week1", "notes.txt")))

	out, err := command(t, course, []string{"LECTURER_SECRET=1"}, binary, "homework", "mark", "week1").CombinedOutput()
	if err == nil || !strings.Contains(string(out), "notes.txt is a link") || !strings.HasSuffix(string(out), "table: linked\n") {
		t.Errorf("marking should fail for the link alone, and gave %v:\n%s", err, out)
	}
	table, err := csv.NewReader(strings.NewReader(contentOf(t, in("marks.csv")))).ReadAll()
	noError(t, err)
	marks := map[string]string{}
	for _, row := range table[1:] {
		marks[row[slices.Index(table[0], "student_id")]] = row[slices.Index(table[0], "score")]
	}
	if score, listed := marks["linked"]; !listed || score != "" {
		t.Errorf("the submission that was not marked has the score %q", score)
	}
	for name, student := range students {
		feedback := in("feedback", name, "week1", "week1.html")
		if text := handoutText(t, feedback); marks[name] != student.marks || !strings.Contains(letters(text), letters(student.feedback)) {
			t.Errorf("%s got %s, and should get %s and %q in:\n%s", name, marks[name], student.marks, student.feedback, text)
		} else if strings.Contains(text, modelSecrets[1]) {
			t.Errorf("the feedback of %s shows a hidden test", name)
		}
	}
	if contentOf(t, source) != contentOf(t, modelAssignment) || contentOf(t, in("submitted", "right", "week1", "week1.ipynb")) == "spoilt" {
		t.Error("a submission wrote outside its folder")
	}

	noError(t, os.Mkdir(in("source", "week2"), 0o755))
	saveLecture(t, in("source", "week2", "week2.ipynb"), proseCell("42", "solution"))
	if out, err := command(t, course, nil, binary, "homework", "release", "week2").CombinedOutput(); err == nil || !strings.Contains(string(out), "would hand out") {
		t.Errorf("releasing a cell that is tagged solution gave %v:\n%s", err, out)
	}
}

// wantNoSecrets looks in a file for the model assignment's solution and hidden tests.
func wantNoSecrets(t *testing.T, path string) {
	t.Helper()
	for _, secret := range modelSecrets {
		if !strings.Contains(contentOf(t, modelAssignment), secret) || strings.Contains(contentOf(t, path), secret) {
			t.Errorf("%q should be in the model assignment, and not in %s", secret, path)
		}
	}
}
