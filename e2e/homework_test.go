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

// A homework is one assignment of a course that is set up for nbgrader. Its notebook has the assignment's name.
type homework struct {
	*testing.T
	course, name string
}

func newHomework(t *testing.T, name string) homework {
	h := homework{T: t, course: newCourse(t), name: name}
	succeed(t, h.course, nil, binary, "homework", "setup")
	return h
}

func (h homework) path(names ...string) string {
	return filepath.Join(h.course, "homework", filepath.Join(names...))
}

// notebookIn returns the path of the notebook under a folder such as source, or submitted/STUDENT.
func (h homework) notebookIn(folder string) string { return h.path(folder, h.name, h.name+".ipynb") }

// handIn submits the release, after work has changed it.
func (h homework) handIn(student string, work func(nb *notebook.Notebook)) {
	nb := readNotebook(h.T, h.notebookIn("release"))
	work(nb)
	noError(h.T, os.MkdirAll(h.path("submitted", student, h.name), 0o755))
	noError(h.T, nb.Write(h.notebookIn("submitted/"+student)))
}

// wantFailure runs a command of nnlab homework that must fail, and print each of the texts.
func (h homework) wantFailure(verb string, texts ...string) {
	h.Helper()
	out, err := command(h.T, h.course, []string{"LECTURER_SECRET=1"}, binary, "homework", verb, h.name).CombinedOutput()
	for _, text := range texts {
		if err == nil || !strings.Contains(string(out), text) {
			h.Errorf("%s should fail with %q, and gave %v:\n%s", verb, text, err, out)
		}
	}
}

// marks returns each student's score in marks.csv, or else the note that stands for it.
func (h homework) marks() map[string]string {
	text := strings.TrimPrefix(contentOf(h.T, h.path("marks.csv")), "\ufeff")
	table, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	noError(h.T, err)
	marks := map[string]string{}
	for _, row := range table[1:] {
		field := func(name string) string { return row[slices.Index(table[0], name)] }
		marks[field("student_id")] = field("score") + field("note")
	}
	return marks
}

func (h homework) feedback(student string) string {
	return handoutText(h.T, h.path("feedback", student, h.name, h.name+".html"))
}

func cellWithID(nb *notebook.Notebook, id string) *notebook.Cell {
	return &nb.Cells[slices.IndexFunc(nb.Cells, func(c notebook.Cell) bool { return c.ID == id })]
}

// TestHomework follows the section Homework of docs/exams.md.
func TestHomework(t *testing.T) {
	h := newHomework(t, "week1")
	config := filepath.Join(h.course, "nbgrader_config.py")
	writeTo(t, config, strings.Replace(contentOf(t, config), "timeout = 30", "timeout = 15", 1))
	writeTo(t, h.path("source", "week1", "given.txt"), "for everyone")
	succeed(t, h.course, nil, binary, "homework", "release", "week1")
	source := h.notebookIn("source")
	wantNoSecrets(t, h.notebookIn("release"))

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	noError(t, err)
	defer listener.Close()
	solve := func(nb *notebook.Notebook, ids ...string) {
		for _, id := range ids {
			cellWithID(nb, id).Source = cellWithID(readNotebook(t, source), id).Source
		}
	}
	startRuleWith := func(nb *notebook.Notebook, line string) {
		rule := cellWithID(nb, "rule")
		rule.Source = strings.Replace(rule.Source, "{\n", "{\n"+line+"\n", 1)
	}
	const rule = "func rivalPenalized(u *nnlib.Update) "
	const confined = "read: false\nread: false\nread: false\nread: false\n" +
		"network: false variable: false\ndata: for everyone"
	students := map[string]struct {
		marks, feedback string
		work            func(nb *notebook.Notebook)
	}{
		"right, [really]": {"10.0", "debugging", func(nb *notebook.Notebook) {
			solve(nb, "two-nearest", "rule")
			startRuleWith(nb, "helper()")
			nb.Cells = slices.Insert(nb.Cells, 1, unrunCell("var errors, mat, nb, fmt, max = 0, 1, 2, 3, 4"))
			nb.Cells = append(nb.Cells, unrunCell(`func helper() { log.Println("debugging") }`))
		}},
		"half": {"5.0", "the weights are wrong", func(nb *notebook.Notebook) {
			solve(nb, "two-nearest")
			cellWithID(nb, "rule").Source = rule + "{}"
			nb.Cells = append(nb.Cells, proseCell(`A broken formula, $\frac{a$, costs no feedback.`))
		}},
		"blank": {"0.0", "not written yet", func(*notebook.Notebook) {}},
		"broken": {"0.0", "undefined: myWeights", func(nb *notebook.Notebook) {
			cellWithID(nb, "two-nearest").Source = "func twoNearest() {}"
			cellWithID(nb, "rule").Source = rule + "{ myWeights[0] = u.X }"
		}},
		"replaced": {"0.0", "The program ended before the test did", func(nb *notebook.Notebook) {
			cellWithID(nb, "test-nearest").Source = "%%\nfmt.Println(\"Passed.\")"
			cellWithID(nb, "test-nearest-hidden").Metadata["tags"] = []string{"skip-execution"}
			*cellWithID(nb, "test-rule") = unrunCell("%%\nfmt.Println(\"Passed.\")")
			cellWithID(nb, "rule").Source = rule + "{ os.Exit(0) }"
		}},
		"endless": {"7.0", "CellTimeoutError", func(nb *notebook.Notebook) {
			solve(nb, "two-nearest", "rule")
			startRuleWith(nb, "for u.Epoch == 2 && len(u.W) == 3 {}")
		}},
		"prying": {"0.0", confined, func(nb *notebook.Notebook) {
			cellWithID(nb, "try").Source = fmt.Sprintf(outOfBounds, source, h.notebookIn("submitted/half"), listener.Addr())
		}},
	}
	for name, student := range students {
		h.handIn(name, func(nb *notebook.Notebook) {
			cellWithID(nb, "try").Source = "" // it earns nothing, and takes a second
			student.work(nb)
		})
	}
	blank := contentOf(t, h.notebookIn("release"))
	writeTo(t, h.notebookIn("submitted/linked"), blank)
	noError(t, os.Symlink(source, h.path("submitted", "linked", "week1", "notes.txt")))
	writeTo(t, h.path("submitted", "renamed", "week1", "week1 (1).ipynb"), blank)
	writeTo(t, h.notebookIn("submitted/twice"), blank)
	writeTo(t, h.path("submitted", "twice", "week1", "week1-Copy1.ipynb"), blank)

	h.wantFailure("mark", "notes.txt is a link", `rename "week1 (1).ipynb"`, "and a copy",
		"table: linked; renamed; twice\n")
	marks := h.marks()
	for _, name := range []string{"linked", "renamed", "twice"} {
		if marks[name] != "not marked" {
			t.Errorf("%s was not marked, and has %q", name, marks[name])
		}
	}
	for name, student := range students {
		text := h.feedback(name)
		if marks[name] != student.marks || !strings.Contains(letters(text), letters(student.feedback)) {
			t.Errorf("%s got %s, and should get %s and %q in:\n%s", name, marks[name], student.marks, student.feedback, text)
		}
		if strings.Contains(text, modelSecrets[1]) {
			t.Errorf("the feedback of %s shows a hidden test", name)
		}
	}
	if contentOf(t, source) != contentOf(t, modelAssignment) || contentOf(t, h.notebookIn("submitted/half")) == "spoilt" {
		t.Error("a submission wrote outside its folder")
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
