//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

func shownText(text string) notebook.Bundle { return notebook.Bundle{"text/plain": text} }

func TestHandoutShowsWhatItsCodeGivesNow(t *testing.T) {
	t.Parallel()
	dir, unique := newCourse(t), "// "+t.TempDir()+"\n" // so that no earlier test has kept the result
	path := saveLecture(t, filepath.Join(dir, "mine.ipynb"),
		shownCell(unique+"%%\nfmt.Println(\"product\", 6*9)", shownText("product 42")),
		shownCell("%%\nfmt.Println(string(nb.Must(os.ReadFile(fmt.Sprintf(\"input%d.txt\", 1)))))", shownText("stale")),
		unrunCell("%%\nlog.SetFlags(0)\nlog.Print(\"on \", \"stderr\")\n"+
			"fmt.Print(\"\\x1b[32m\", 10, \" per cent\\r\\x1b[32m\", 100, \" per cent\\x1b[0m\\n\")"),
		unrunCell("%%\nnoSuchFunction()", "screen-only"),
		unrunCell("%%\npanic(\"as \" + \"meant\")", "raises-exception"),
		shownCell("%%\nslow()", shownText("stale"), "skip-execution"),
		unrunCell("%%\nnb.Check(os.WriteFile(\"made.txt\", nil, 0o666))\n"+
			"nb.Show(fig.Scatter(data.AND()).Title(\"Only \" + \"once\"))"),
	)
	before := contentOf(t, path)
	for _, step := range []struct {
		input string
		runs  bool
	}{{"first input", true}, {"first input", false}, {"other input", true}} {
		writeTo(t, filepath.Join(dir, "input1.txt"), step.input)
		said := succeed(t, dir, nil, binary, "handout", "--out", "share", "mine.ipynb")
		if strings.Contains(said, "Running mine.ipynb") != step.runs {
			t.Errorf("%+v: it said %q", step, said)
		}
		text := handoutText(t, filepath.Join(dir, "share", "mine.pdf"))
		for want, present := range map[string]bool{
			"product 54": true, step.input: true, "on stderr": true, "100 per cent": true, "as meant": true, "Only once": true,
			"product 42": false, "stale": false, "10 per cent": false, "noSuch": false,
		} {
			if strings.Contains(text, want) != present {
				t.Errorf("want %q present = %v in:\n%s", want, present, text)
			}
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "made.txt")); err == nil || contentOf(t, path) != before {
		t.Error("the export changed the notebook or its folder")
	}
	for want, args := range map[string][]string{
		"share/mine-solutions.pdf": {"--edition", "solutions"}, "share/mine-slides.pdf": {"--format", "slides"},
		"share/input1.txt": {"--format", "ipynb"},
	} {
		said := succeed(t, dir, nil, binary, append([]string{"handout", "--out", "share", "mine.ipynb"}, args...)...)
		if !strings.Contains(said, want) {
			t.Errorf("%s: it said %q, want %s", args, said, want)
		}
	}
}

func TestHandoutGivesNoAnswerAway(t *testing.T) {
	t.Parallel()
	const answer = "31337"
	dir := newCourse(t)
	writeTo(t, filepath.Join(dir, "mine.json"), answer) // as the lecturer's own Run All left them
	writeTo(t, filepath.Join(dir, "through.txt"), answer)
	writeTo(t, filepath.Join(dir, "mine.svg"), `<svg xmlns="http://www.w3.org/2000/svg"><text>`+answer+`</text></svg>`)
	stale := shownText(answer)
	path := saveLecture(t, filepath.Join(dir, "sheet.ipynb"),
		unrunCell("var answer float64\nfunc guess() int { return 0 }"),
		shownCell("%%\nfmt.Println(\"checked\", guess())", stale),
		unrunCell("func init() { answer = 31337 }\nfunc guess() int { return 31337 }\nconst k = 3", "solution"),
		unrunCell("%env KEY 31337\n%%\nos.WriteFile(\"mine\"+\".json\", []byte(\"31337\"), 0o666)\n"+
			"os.WriteFile(\"mine.svg\", nb.Must(os.ReadFile(\"mine.svg\")), 0o666)", "solution"),
		shownCell("var a [k]int\n%%\nfmt.Println(\"printed\", answer, os.Getenv(\"KEY\"), len(a))", stale),
		shownCell("%%\nfmt.Println(string(nb.Must(os.ReadFile(\"mine.json\"))))", stale),
		shownCell("!cat mine.json", stale),
		unrunCell("%%\nos.WriteFile(\"through.txt\", fmt.Append(nil, guess()), 0o666)"),
		unrunCell("func graded() int {\n\t// BEGIN SOLUTION\n\treturn 31337\n\t// END SOLUTION\n}"),
		shownCell("%%\nfmt.Println(graded())", stale),
		proseCell("![Mine](mine.svg)"),
		shownCell("%%\nfmt.Println(\"starter\", guess())", stale),
	)
	out := t.TempDir()
	for _, format := range []string{"pdf", "html", "ipynb"} {
		said, err := tryExport(t, out, "--format", format, path)
		if text := handoutText(t, handoutPath(out, "sheet", format)); err != nil || strings.Contains(text, answer) ||
			strings.Contains(letters(text), "printed0") || !strings.Contains(text, "checked 0") ||
			!strings.Contains(text, "starter 0") || !strings.Contains(text, "graded is not written yet") {
			t.Errorf("as %s: %v, and it reads:\n%s", format, err, text)
		}
		if !strings.Contains(said, "cell 5") || !strings.Contains(said, "cell 6") || !strings.Contains(said, "cell 7") {
			t.Errorf("it did not name the cells that lost their output:\n%s", said)
		}
	}
	files, _ := filepath.Glob(filepath.Join(out, "[^s.]*"))
	if len(files) > 0 || strings.Contains(contentOf(t, handoutPath(out, "sheet", "html")), "image/svg") {
		t.Errorf("a solution's file was handed out: %q", files)
	}
	key := handoutText(t, handoutPath(export(t, "--edition", "solutions", path), "sheet", "pdf"))
	if !strings.Contains(key, "printed 31337 31337 3") {
		t.Errorf("the key reads:\n%s", key)
	}

	far := filepath.Join(t.TempDir(), "far.txt")
	saveLecture(t, path, unrunCell("const far = `"+far+"`"),
		unrunCell("%%\nos.WriteFile(far, []byte(\"31337\"), 0o666)", "solution"),
		unrunCell("%%\nfmt.Println(string(nb.Must(os.ReadFile(far))))"))
	if said, err := tryExport(t, out, path); err == nil || !strings.Contains(said, "leaves out writes "+far) {
		t.Errorf("a solution that writes outside the course gave %v and %q", err, said)
	}
}

func TestHandoutRunsAStrangersNotebookOnlyIfAsked(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	mark := filepath.Join(t.TempDir(), "RAN")
	cells := []notebook.Cell{shownCell("!touch "+mark+"; echo $((6*9))", shownText("stored"))}
	path := saveLecture(t, filepath.Join(dir, "received.ipynb"), cells...)
	said, err := tryExport(t, dir, path)
	if err == nil || !strings.Contains(said, "--run") || !strings.Contains(said, "--as-is") {
		t.Errorf("got %v and %q", err, said)
	}
	text := handoutText(t, handoutPath(export(t, "--as-is", path), "received", "pdf"))
	if !strings.Contains(text, "stored") {
		t.Errorf("as it is, it reads %q", text)
	}
	python := readNotebook(t, path)
	python.Metadata["kernelspec"] = map[string]any{"name": "python3", "language": "python"}
	noError(t, python.Write(filepath.Join(dir, "python.ipynb")))
	text = handoutText(t, handoutPath(export(t, filepath.Join(dir, "python.ipynb")), "python", "pdf"))
	if !strings.Contains(text, "stored") {
		t.Errorf("in Python, it reads %q", text)
	}
	solved := saveLecture(t, filepath.Join(dir, "solved.ipynb"), append(cells, unrunCell("var a = 1", "solution"))...)
	if said, err := tryExport(t, dir, "--as-is", solved); err == nil || !strings.Contains(said, "leaves out") {
		t.Errorf("a student edition as it is gave %v and %q", err, said)
	}
	if _, err := os.Stat(mark); err == nil {
		t.Fatal("it ran unasked")
	}
	text = handoutText(t, handoutPath(export(t, "--run", path), "received", "pdf"))
	if !strings.Contains(text, "54") || strings.Contains(text, "stored") {
		t.Errorf("run, it reads %q", text)
	}
}
