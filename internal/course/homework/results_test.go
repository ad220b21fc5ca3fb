package homework

import (
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

func marked(penalty float64, grades ...grade) result {
	return result{HandedIn: true, Notebooks: []notebookResult{{Penalty: penalty, Grades: grades}}}
}

func TestTable(t *testing.T) {
	passed, essay := grade{Cell: "test", Score: new(7.0)}, grade{Cell: "essay", ByHand: true}
	named := marked(0, passed)
	named.LastName = `王, "Jr."`
	named.FirstName = "=1+1"
	for _, c := range []struct {
		result
		want string
	}{
		{named, `"王, ""Jr.""",'=1+1,,7.0,0.0,7.0,10.0,`},
		{marked(0, grade{Score: new(0.0)}), ",,,0.0,0.0,0.0,10.0,"},
		{marked(0, grade{Score: new(0.1)}, grade{Score: new(0.2)}), ",,,0.3,0.0,0.3,10.0,"},
		{marked(2.5, passed), ",,,7.0,2.5,4.5,10.0,"},
		{marked(0, passed, essay), ",,,,,,10.0,to be marked by hand: essay"},
		{marked(0, passed, grade{Cell: "added"}, essay), ",,,,,,10.0,not marked"},
		{result{HandedIn: true}, ",,,,,,10.0,not marked"},
		{result{}, ",,,,,,10.0,nothing is in submitted/ann/week1"},
	} {
		c.Assignment = "week1"
		c.Student = "ann"
		c.MaxScore = 10
		header, row, _ := strings.Cut(string(table([]result{c.result})), "\n")
		if want := "week1,,,ann," + c.want + "\n"; row != want || !strings.HasPrefix(header, "\ufeffassignment,") {
			t.Errorf("got %q under %q, want %q", row, header, want)
		}
	}
}

func TestFeedbackQuotesNoHiddenTest(t *testing.T) {
	_, master := masterOf(t, graded("test", hiddenTest, "grade"))
	for name, want := range map[string]string{"Error": "too small", notStarted: "could not start"} {
		ran := graded("test", hiddenTest, "grade")
		ran.Outputs = []notebook.Output{
			{Type: notebook.Error, ErrorName: name, ErrorValue: "too small", Traceback: []string{"line 4: secret()"}},
			{Type: notebook.Stream, Name: "stdout", Text: "called with the secret"},
		}
		marks := notebookResult{
			Grades:   []grade{{Cell: "test", Points: 3, Score: new(1.5)}},
			Comments: map[string]string{"test": "Nearly."},
		}
		text := textOf(t, feedback(&notebook.Notebook{Cells: []notebook.Cell{ran}}, master, marks, lang.English))
		for _, shown := range []string{want, "shown()", "Score: 1.5 of 3", "Total: 1.5 of 3", "Nearly."} {
			if !strings.Contains(text, shown) || strings.Contains(text, "secret") {
				t.Errorf("want %q and no secret in:\n%s", shown, text)
			}
		}
	}
}

func TestFeedbackHasNoTotalBeforeAllIsMarked(t *testing.T) {
	marks := notebookResult{Grades: []grade{{Score: new(7.0)}, {Cell: "essay", ByHand: true}}}
	nb := feedback(&notebook.Notebook{}, &notebook.Notebook{}, marks, lang.English)
	if text := textOf(t, nb); strings.Contains(text, "Total") || !strings.Contains(text, "no total") {
		t.Errorf("got %s", text)
	}
}
