package hub

import (
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// parse makes a notebook from cells written as ID:TEXT. A slash breaks a line, and a cell that has run ends in *.
func parse(cells string) *notebook.Notebook {
	nb := &notebook.Notebook{}
	for word := range strings.FieldsSeq(cells) {
		word, ran := strings.CutSuffix(word, "*")
		id, text, _ := strings.Cut(word, ":")
		cell := notebook.Cell{Type: notebook.Code, ID: id, Source: strings.ReplaceAll(text, "/", "\n")}
		if ran {
			cell.Outputs = []notebook.Output{{Type: notebook.Stream, Name: "stdout", Text: "ran"}}
		}
		nb.Cells = append(nb.Cells, cell)
	}
	return nb
}

func format(nb *notebook.Notebook) string {
	var words []string
	for _, cell := range nb.Cells {
		words = append(words, cell.ID+":"+strings.ReplaceAll(cell.Source, "\n", "/")+strings.Repeat("*", len(cell.Outputs)))
	}
	return strings.Join(words, " ")
}

func TestMerge(t *testing.T) {
	for _, c := range []struct{ name, base, student, lecturer, want string }{
		{"added above a cell that ran", "a:1 b:2", "a:1* b:mine*", "n:0 a:1 b:2", "n:0 a:1* b:mine*"},
		{"removed after it ran", "a:1 b:2", "a:1* b:mine*", "b:2", "b:mine*"},
		{"removed after the student wrote in it", "a:1 b:2", "a:mine* b:2", "b:2", "a:mine* b:2"},
		{"mended after it ran", "a:1", "a:1*", "a:2", "a:2"},
		{"both changed one line", "a:1", "a:mine*", "a:2", "a:mine*"},
		{"each changed a line", "a:1/2/3", "a:1/2/mine", "a:new/2/3", "a:new/2/mine"},
		{"both added at one place", "a:1 b:2", "a:1 s:mine b:2", "a:1 n:new b:2", "a:1 s:mine n:new b:2"},
		{"the student deleted it", "a:1 b:2", "b:2", "a:1 b:3", "b:3"},
		{"mended after the student deleted it", "a:1 b:2", "b:2", "a:3 b:2", "a:3 b:2"},
		{"moved by the lecturer", "a:1 b:2 c:3", "a:mine s:own b:2 c:3", "b:2 c:3 a:1", "b:2 c:3 a:mine s:own"},
		{"moved by the student", "a:1 b:2", "b:mine a:1", "a:1 b:2 n:new", "b:mine n:new a:1"},
		{"no ids", ":q1 :? :q2 :?", ":q1 :x* :q2 :y*", ":q0 :? :q1 :? :q2 :?", ":q0 :? :q1 :x* :q2 :y*"},
		{"no ids, and a cell mended", ":q1 :?", ":q1* :x", ":Q1 :?", ":Q1 :x"},
		{"ids given on saving", ":q1 :?", "a:q1 b:x", ":q0 :q1 :?", ":q0 a:q1 b:x"},
		{
			"ids that shift with their places",
			"a:q1 cell-2:? b:q2 cell-4:?", "a:q1 cell-2:x b:q2 cell-4:y",
			"n:q0 cell-2:? a:q1 cell-4:? b:q2 cell-6:?", "n:q0 cell-2:? a:q1 cell-4:x b:q2 cell-6:y",
		},
		{
			"an answered question removed",
			"a:q1 cell-2:? b:q2 cell-4:?", "a:q1 cell-2:x b:q2 cell-4:y",
			"b:q2 cell-2:?", "cell-2-kept:x b:q2 cell-2:y",
		},
	} {
		merged, err := Merge(t.Context(), parse(c.base), parse(c.student), parse(c.lecturer))
		if err != nil {
			t.Fatal(err)
		}
		if got := format(merged); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestMergeTakesTheLecturersSettings(t *testing.T) {
	base, student, lecturer := parse("a:1"), parse("a:mine"), parse("a:1")
	base.Cells[0].Metadata = map[string]any{"points": 1, "old": true}
	student.Cells[0].Metadata = map[string]any{"points": 1, "old": true, "scrolled": true}
	lecturer.Cells[0].Metadata = map[string]any{"points": 2}
	merged, err := Merge(t.Context(), base, student, lecturer)
	if err != nil {
		t.Fatal(err)
	}
	if got := merged.Cells[0].Metadata; len(got) != 2 || got["points"] != 2 || got["scrolled"] != true {
		t.Errorf("got %v", got)
	}
}
