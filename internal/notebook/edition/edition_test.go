package edition

import (
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

func cell(cellType, source string, tags ...any) notebook.Cell {
	return notebook.Cell{Type: cellType, Source: source, Metadata: map[string]any{"tags": append([]any{}, tags...)}}
}

func prose(text string, tags ...any) notebook.Cell { return cell(notebook.Markdown, text, tags...) }
func code(text string, tags ...any) notebook.Cell  { return cell(notebook.Code, text, tags...) }

func worksheet(name string, cells ...notebook.Cell) (*notebook.Notebook, error) {
	e, err := Cut(&notebook.Notebook{Cells: cells, Minor: 5}, "lesson.ipynb", name)
	if err != nil {
		return nil, err
	}
	return e.Notebook()
}

func TestNearMissTagsAreRefused(t *testing.T) {
	for _, tag := range []string{
		"solutions", "Solutions", "soluton", "sloution", "solution-1", "#solution", "solution,lecturer", "model answer",
		"Answers",
		"soln", "sol", "lecturers", "lecture", "lecturer_only", "lectuer", "instructor", "teacher-note", "解答",
	} {
		if _, err := worksheet(Student, prose(""), prose("42", tag)); err == nil || !strings.Contains(err.Error(), "cell 2") {
			t.Errorf("tag %q: got %v, want an error that names cell 2", tag, err)
		}
	}
	for _, tag := range []string{
		"solution", "LECTURER", "exercise", "key-point", "lecture-3", "resolution", "hide-code", "lines-4", "parameters",
		"習題",
	} {
		if _, err := worksheet(Student, prose("", tag)); err != nil {
			t.Errorf("tag %q: %v", tag, err)
		}
	}
	if checkTags(notebook.Cell{Type: notebook.Markdown, Metadata: map[string]any{"tags": "solution"}}) == nil {
		t.Error("tags that are a word and not a list were accepted")
	}
}

func TestEveryBadCellIsNamed(t *testing.T) {
	_, err := worksheet(Student, prose("", "answer"), code("// BEGIN SOLUTION\nx"), code("x\n// END HIDDEN TESTS"))
	for _, want := range []string{"cell 1", "cell 2", "no END SOLUTION", "cell 3", "pairs"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in %v", want, err)
		}
	}
}

func TestStubs(t *testing.T) {
	const yours, give = "\n\n%%\n// Your code here.", " // Give it your value."
	body := " {\n\t// Your code here, in place of the next line.\n\tpanic(notWritten(\"f\"))\n}\n\n" + notWritten("")
	for _, c := range []struct{ solution, later, want string }{
		{"%%\nprint(7)", "", "%%\n// Your code here."},
		{"var w = 3", "%%\nw := 1\nprint(w)", "%%\n// Your code here."},
		{"func helper() int { return 7 }\n// Seven.\nfunc f(x int) (int, error) { return helper(), nil }", "%%\nf(1)",
			"func f(x int) (int, error)" + body},
		{"type pair struct {\n\ta int // is 7\n}\nfunc f() pair { return pair{7} }", "%%\nf()",
			"type pair struct{ a int }\n\nfunc f() pair" + body},
		{"var som = nnlib.SOM{Rows: 7}\nconst rate = 0.7", "%%\nprint(som, rate)",
			"var som nnlib.SOM" + give + "\n\nconst rate = 1.0" + give + yours},
		{"const k = 2 * 3", "var a [k]int", "const k = 1" + give + yours},
		{"const name string = \"seven\"", "var a = name", "const name string = \"\"" + give + yours},
		{"var w = [...]int{7, 7}", "var a = w[1]", "var w [2]int" + give + yours},
		{"import r \"math/rand/v2\" // for 7", "%%\nr.N(2)", "import r \"math/rand/v2\"" + yours},
	} {
		nb, err := worksheet(Student, code(c.solution, "solution"), code(c.later))
		if err != nil {
			t.Fatal(err)
		}
		if got := nb.Cells[0].Source; got != c.want {
			t.Errorf("the stub of %q is\n%s\nwant\n%s", c.solution, got, c.want)
		}
	}
	for tag, want := range map[string]string{"solution": "give it a type", "lecturer": "for the lecturer"} {
		_, err := worksheet(Student, code("var w = train()", tag), code("%%\nprint(w)"))
		if err == nil || !strings.Contains(err.Error(), "cell 1") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want cell 1 and %q", tag, err, want)
		}
	}
}

func TestRegions(t *testing.T) {
	for _, c := range []struct{ source, later, student string }{
		{"func f() int {\n\t// BEGIN SOLUTION\n\treturn 7\n\t// END SOLUTION\n}", "",
			"func f() int {\n\t// Your code here, in place of the next line.\n\tpanic(notWritten(\"f\"))\n}\n\n" +
				notWritten("")},
		{"%%\nx := 1\n### BEGIN SOLUTION\nx = 7\n### END SOLUTION\nprint(x)", "", "%%\nx := 1\n// Your code here.\nprint(x)"},
		{"// begin solution\nvar w = 7\n// end solution", "%%\nprint(w)",
			"var w int // Give it your value.\n\n// Your code here."},
		{"%%\ncheck(1)\r\n// BEGIN HIDDEN TESTS\r\ncheck(7)\r\n// END HIDDEN TESTS\r\n", "", "%%\ncheck(1)"},
		{"// Mark it with `// BEGIN SOLUTION`.\n", "", "// Mark it with `// BEGIN SOLUTION`.\n"},
	} {
		nb, err := worksheet(Student, code(c.source), code(c.later))
		if err != nil {
			t.Fatal(err)
		}
		if got := nb.Cells[0].Source; got != c.student {
			t.Errorf("for the student, %q is\n%s\nwant\n%s", c.source, got, c.student)
		}
	}
}

func TestSolutionsAreLabelledOnceAndFolded(t *testing.T) {
	cells := []notebook.Cell{
		prose("42", "solution"), code("%%\nf()", "solution"), code("%%bash\nls", "solution"), prose("Go slowly.", "lecturer"),
	}
	for range 2 {
		nb, err := worksheet(Lecturer, cells...)
		if err != nil {
			t.Fatal(err)
		}
		cells = nb.Cells
	}
	for i, want := range []string{
		"**Solution**\n\n42", "// Solution\n%%\nf()", "%%bash\nls", "**Teaching note.**\n\nGo slowly.",
	} {
		if folded := Setting(cells[i], "jupyter", "source_hidden") == true; cells[i].Source != want || folded != (i < 3) {
			t.Errorf("cell %d is %q, folded: %v", i+1, cells[i].Source, folded)
		}
	}
}
