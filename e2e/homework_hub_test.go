//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// handOutWeeks follows "On the hub" in docs/exams.md, for a student whose server is running.
func handOutWeeks(t *testing.T, browser context.Context, prefix, home, address string) {
	publish, mine := filepath.Join(prefix, "bin", "nnlab-publish"), t.TempDir()
	theirs := func(name string) string { return filepath.Join(home, "course", "weeks", name) }
	out, err := command(t, "", nil, publish, modelAssignment).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "holds an answer") {
		t.Errorf("handing out the model's solutions gave %v:\n%s", err, out)
	}

	week := &notebook.Notebook{Minor: 5, Cells: []notebook.Cell{
		{Type: notebook.Code, ID: "given", Source: "given"},
		{Type: notebook.Code, ID: "dropped", Source: "dropped"},
		{Type: notebook.Code, ID: "answer", Source: "Your answer here"},
	}}
	noError(t, week.Write(filepath.Join(mine, "week1.ipynb")))
	link := regexp.MustCompile(`/hub/\S+`).FindString(succeed(t, mine, nil, publish, "week1.ipynb"))
	noError(t, chromedp.Do(newTab(t, browser),
		chromedp.Navigate("http://"+address+link), chromedp.WaitVisible(chromedp.CSS(".jp-DirListing-item"))))
	work := readNotebook(t, theirs("week1.ipynb"))
	work.Cells[2].Source = "My work"
	for i := range work.Cells {
		work.Cells[i].ExecutionCount = i + 1
		work.Cells[i].Outputs = []notebook.Output{{Type: notebook.Stream, Name: "stdout", Text: "ran"}}
	}
	noError(t, work.Write(theirs("week1.ipynb")))

	// The next week comes with changes all round the student's work, and arrives as the server starts.
	week.Cells[2].Source = "Write your answer here"
	week.Cells = []notebook.Cell{{Type: notebook.Code, ID: "added", Source: "added"}, week.Cells[0], week.Cells[2]}
	noError(t, week.Write(filepath.Join(mine, "week1.ipynb")))
	saveLecture(t, filepath.Join(mine, "week 2.ipynb"), proseCell("More"))
	succeed(t, mine, nil, publish, "week1.ipynb", "week 2.ipynb")
	env := []string{"HOME=" + home, "TMPDIR=" + filepath.Dir(home)}
	succeed(t, "", env, filepath.Join(prefix, "bin", "nnlab-student"), "true")
	for name, want := range map[string]string{"week1.ipynb": "added 0; given 1; My work 1", "week 2.ipynb": "More 0"} {
		var cells []string
		for _, cell := range readNotebook(t, theirs(name)).Cells {
			cells = append(cells, fmt.Sprint(cell.Source, " ", len(cell.Outputs)))
		}
		if got := strings.Join(cells, "; "); got != want {
			t.Errorf("%s has the cells and counts of outputs %q, want %q", name, got, want)
		}
	}
}
