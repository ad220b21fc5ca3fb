package handout

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

func tagged(tags []string) map[string]any {
	list := []any{}
	for _, tag := range tags {
		list = append(list, tag)
	}
	return map[string]any{"tags": list}
}

func prose(text string, tags ...string) notebook.Cell {
	return notebook.Cell{Type: notebook.Markdown, Source: text, Metadata: tagged(tags)}
}

func ran(code, output string, tags ...string) notebook.Cell {
	return notebook.Cell{
		Type: notebook.Code, Source: code, Metadata: tagged(tags), ExecutionCount: 1,
		Outputs: []notebook.Output{{Type: notebook.Display, Data: notebook.Bundle{"text/plain": output}}},
	}
}

func lesson(cells ...notebook.Cell) source {
	return source{"lesson.ipynb", &notebook.Notebook{Cells: cells, Minor: 5}}
}

// everything returns all that an edition passes on: as a notebook, and as a manuscript in each other format.
func everything(t *testing.T, s source, edition string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	nb, err := editionNotebook(s, edition, 0)
	if err != nil {
		t.Fatal(err)
	}
	content, _ := nb.Bytes()
	texts[Notebook] = string(content)
	for _, format := range []string{PDF, HTML, Slides, DOCX} {
		m, err := Exporter{Format: format, Edition: edition}.manuscript([]source{s}, 0)
		if err != nil {
			t.Fatal(err)
		}
		content, _ := json.Marshal(m)
		texts[format] = string(content)
	}
	return texts
}

func TestEditionsHoldOnlyTheirOwnCells(t *testing.T) {
	s := lesson(
		prose("QUESTION"),
		prose("ANSWER-TEXT", "Solution"),
		ran("%%\nprintln()", "ANSWER-OUTPUT", " SOLUTION "),
		prose("NOTE", "Ｌecturer"),
		prose("MARKING", "solution", "lecturer"),
	)
	for edition, want := range map[string][]string{
		Student:   {"QUESTION"},
		Solutions: {"QUESTION", "ANSWER-TEXT", "ANSWER-OUTPUT"},
		Lecturer:  {"QUESTION", "ANSWER-TEXT", "ANSWER-OUTPUT", "NOTE", "MARKING"},
	} {
		for format, text := range everything(t, s, edition) {
			for _, word := range []string{"QUESTION", "ANSWER-TEXT", "ANSWER-OUTPUT", "NOTE", "MARKING"} {
				if got := strings.Contains(text, word); got != slices.Contains(want, word) {
					t.Errorf("%s edition as %s: has %s = %v", edition, format, word, got)
				}
			}
		}
	}
}

func TestNearMissTagsAreRefused(t *testing.T) {
	for _, tag := range []string{
		"solutions", "Solutions", "soluton", "sloution", "solution-1", "#solution", "solution,lecturer", "model answer", "Answers",
		"soln", "sol", "lecturers", "lecture", "lecturer_only", "lectuer", "instructor", "teacher-note", "解答",
	} {
		if err := checkTags(lesson(prose(""), prose("42", tag))); err == nil || !strings.Contains(err.Error(), "cell 2") {
			t.Errorf("tag %q: got %v, want an error that names cell 2", tag, err)
		}
	}
	for _, tag := range []string{"solution", "LECTURER", "exercise", "key-point", "lecture-3", "resolution", "hide-code", "lines-4", "parameters", "習題"} {
		if err := checkTags(lesson(prose("", tag))); err != nil {
			t.Errorf("tag %q: %v", tag, err)
		}
	}
	if checkTags(lesson(notebook.Cell{Type: notebook.Markdown, Metadata: map[string]any{"tags": "solution"}})) == nil {
		t.Error("tags that are a word and not a list were accepted")
	}
}

func TestOutputsOfWithheldCodeAreWithheld(t *testing.T) {
	for name, cells := range map[string][]notebook.Cell{
		"called":             {ran("func f() int { return SECRET }", "", "solution"), ran("%%\nprint(f())", "SECRET")},
		"through a function": {ran("func f() int { return SECRET }", "", "solution"), ran("func g() int { return f() }", ""), ran("%%\ng()", "SECRET")},
		"replacing a starter": {
			ran("func f() int { return 0 }\nfunc g() int { return f() }", ""), ran("func f() int { return SECRET }", "", "solution"), ran("%%\ng()", "SECRET"),
		},
		"a variable":  {ran("var w = []float64{SECRET}", "", "solution"), ran("%%\nprint(w[0])", "SECRET")},
		"a map's key": {ran("const k = \"SECRET\"", "", "solution"), ran("%%\nprint(map[string]int{k: 1})", "SECRET")},
		"a method":    {ran("type T int", ""), ran("func (t *T) String() string { return SECRET }", "", "solution"), ran("%%\nprint(new(T))", "SECRET")},
		"after a late import": {
			ran("func e() {}\nimport \"fmt\"\nfunc f() int { return SECRET }", "", "solution"), ran("%%\nprint(f())", "SECRET"),
		},
	} {
		for format, text := range everything(t, lesson(cells...), Student) {
			if strings.Contains(text, "SECRET") {
				t.Errorf("%s, as %s: the answer is there:\n%s", name, format, text)
			}
		}
	}

	local := lesson(ran("import \"fmt\"\nvar w = 3", "", "solution"), ran("%%\nw := 1\nfmt.Print(w)", "UNRELATED"))
	if !strings.Contains(everything(t, local, Student)[PDF], "UNRELATED") {
		t.Error("a cell lost its output for a local variable that only shares a name with a solution's")
	}
}

func TestStubs(t *testing.T) {
	for _, c := range []struct{ solution, later, want string }{
		{"%%\nprint(7)", "", "%%\n// Your code here."},
		{"func helper() int { return 7 }\n// Seven.\nfunc f(x int) (int, error) { return helper(), nil }", "%%\nf(1)",
			"func f(x int) (int, error) {\n\t// Your code here, in place of the next line.\n\tpanic(notWritten(\"f\"))\n}\n\n" + notWritten},
		{"var som = nnlib.SOM{Rows: 7}\nconst rate = 0.7", "%%\nprint(som, rate)",
			"var som nnlib.SOM // Give it your value.\n\nvar rate float64 // Give it your value.\n\n%%\n// Your code here."},
		{"import r \"math/rand/v2\"", "%%\nr.N(2)", "import r \"math/rand/v2\"\n\n%%\n// Your code here."},
	} {
		nb, err := editionNotebook(lesson(ran(c.solution, "", "solution"), ran(c.later, "")), Student, 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := nb.Cells[0].Source; got != c.want {
			t.Errorf("the stub of %q is\n%s\nwant\n%s", c.solution, got, c.want)
		}
	}
	for tag, want := range map[string]string{"solution": "give it a type", "lecturer": "tagged lecturer"} {
		_, err := editionNotebook(lesson(ran("var w = train()", "", tag), ran("%%\nprint(w)", "")), Student, 0)
		if err == nil || !strings.Contains(err.Error(), "cell 1") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want cell 1 and %q", tag, err, want)
		}
	}
}

func TestPrintedCodeHasNoMagics(t *testing.T) {
	got, _ := printedCode("%env A b\n!ls \\\n  -l\nvar a = 7 % 2\n%% --flag\nprint(!true)\n")
	if want := "var a = 7 % 2\n\nprint(!true)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNeighbouringSolutionsShareTheirRoom(t *testing.T) {
	s := lesson(prose("a"), prose("x", "solution"), prose("x", "solution"), prose("b"), prose("x", "solution", "lines-2"), prose("x", "solution"))
	cells, _ := Exporter{Format: PDF}.printedCells(cut(s, Student))
	var lines []int
	for _, c := range cells {
		lines = append(lines, c.Parts[0].Lines)
	}
	if want := []int{0, defaultLines, 0, 2}; !slices.Equal(lines, want) {
		t.Errorf("lines of room = %v, want %v", lines, want)
	}
}

func save(t *testing.T, path string, cells ...notebook.Cell) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), lesson(cells...).Write(path)); err != nil {
		t.Fatal(err)
	}
	return path
}

func notebookExporter(out string) Exporter {
	return Exporter{Format: Notebook, Edition: Student, Paper: "a4", Out: out}
}

func TestNoExportReplacesASource(t *testing.T) {
	dir := t.TempDir()
	path := save(t, filepath.Join(dir, "a", "x.ipynb"), prose("ANSWER", "solution"))
	namesake := save(t, filepath.Join(dir, "b", "x.ipynb"), prose("ANSWER"))
	if err := os.Symlink("a", filepath.Join(dir, "link")); err != nil {
		t.Fatal(err)
	}
	for _, out := range []string{"a", "link", "b"} {
		if _, err := notebookExporter(filepath.Join(dir, out)).Export(t.Context(), []string{path}); err == nil {
			t.Errorf("an export into %s succeeded", out)
		}
	}
	for _, p := range []string{path, namesake} {
		if content, _ := os.ReadFile(p); !strings.Contains(string(content), "ANSWER") {
			t.Errorf("%s was replaced", p)
		}
	}

	e := notebookExporter(filepath.Join(dir, "out"))
	if _, err := e.Export(t.Context(), []string{path, namesake}); err == nil {
		t.Error("two notebooks were written to one file")
	}
	for range 2 { // an earlier export may be replaced
		if _, err := e.Export(t.Context(), []string{path}); err != nil {
			t.Error(err)
		}
	}
	if _, err := e.Export(t.Context(), []string{filepath.Join(dir, "out", "x.ipynb")}); err == nil {
		t.Error("an export that was given as the source replaced itself")
	}
}

func TestANotebookTakesItsFilesAlong(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "data/other.ipynb")
	for _, name := range []string{"data/a.csv", "my photo.png", "answers.csv"} {
		if err := os.WriteFile(name, []byte(name), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	path := save(t, "x.ipynb",
		prose("![](my%20photo.png) Do not open `answers.csv`."),
		ran(`var files = []string{"", "data", "data/a.csv", "./data/a.csv", "data/other.ipynb", "gone.csv"}`, ""),
		ran(`var key = "answers.csv"`, "", "solution"))
	written, err := notebookExporter("out").Export(t.Context(), []string{path})
	if want := []string{"out/x.ipynb", "out/my photo.png", "out/data/a.csv"}; err != nil || !slices.Equal(written, want) {
		t.Errorf("wrote %q with error %v, want %q", written, err, want)
	}

	if err := os.WriteFile("out/data/a.csv", []byte("edited"), 0o666); err != nil {
		t.Fatal(err)
	}
	_, err = notebookExporter("out").Export(t.Context(), []string{path})
	if content, _ := os.ReadFile("out/data/a.csv"); err == nil || string(content) != "edited" {
		t.Errorf("a different file of the same name now reads %q, with error %v", content, err)
	}
}

func TestAFailedCellIsNamedAndHoldsUpNoOtherNotebook(t *testing.T) {
	dir := t.TempDir()
	failed := ran("%%\nf()", "")
	failed.Outputs = []notebook.Output{{Type: notebook.Error, ErrorValue: "undefined: f"}}
	paths := []string{save(t, filepath.Join(dir, "bad.ipynb"), prose(""), failed), save(t, filepath.Join(dir, "good.ipynb"), prose("fine"))}
	written, err := notebookExporter(filepath.Join(dir, "out")).Export(t.Context(), paths)
	if err == nil || !strings.Contains(err.Error(), "bad.ipynb: cell 2") || !strings.Contains(err.Error(), "undefined: f") {
		t.Errorf("got %v, want cell 2 and its error", err)
	}
	if want := []string{filepath.Join(dir, "out", "good.ipynb")}; !slices.Equal(written, want) {
		t.Errorf("wrote %v, want %v", written, want)
	}
}

func TestVariantsThatDoNotVaryAreRefused(t *testing.T) {
	dir := t.TempDir()
	e := notebookExporter(filepath.Join(dir, "out"))
	e.Variants = 2
	e.Run = func(_ context.Context, _ string, nb *notebook.Notebook, _ ...string) (*notebook.Notebook, error) {
		return nb, nil
	}
	written, err := e.Export(t.Context(), []string{save(t, filepath.Join(dir, "exam.ipynb"), ran("%%\nprint(1)", "1"))})
	if err == nil || !strings.Contains(err.Error(), "same sheet") || len(written) > 0 {
		t.Errorf("wrote %v with error %v, want nothing and a refusal", written, err)
	}
}
