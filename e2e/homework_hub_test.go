//go:build e2e

package e2e

import (
	"context"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// handOutWeeks follows "On the hub" in docs/exams.md, for a student whose server is running.
func handOutWeeks(t *testing.T, browser context.Context, prefix, home, address string) {
	publish, mine := filepath.Join(prefix, "bin", "nnlab-publish"), t.TempDir()
	theirs := func(name string) string { return filepath.Join(home, "course", "weeks", name) }
	if out, err := command(t, "", nil, publish, modelAssignment).CombinedOutput(); err == nil || !strings.Contains(string(out), "holds an answer") {
		t.Errorf("handing out the model's solutions gave %v:\n%s", err, out)
	}

	saveLecture(t, filepath.Join(mine, "week1.ipynb"), proseCell("Your answer here"))
	link := regexp.MustCompile(`/hub/\S+`).FindString(succeed(t, mine, nil, publish, "week1.ipynb"))
	noError(t, chromedp.Do(newTab(t, browser), chromedp.Navigate("http://"+address+link), chromedp.WaitVisible(chromedp.CSS(".jp-DirListing-item"))))
	writeTo(t, theirs("week1.ipynb"), strings.Replace(contentOf(t, theirs("week1.ipynb")), "Your answer here", "My work", 1))

	// The next week comes with a change to the line that the student wrote on, and arrives as the server starts.
	saveLecture(t, filepath.Join(mine, "week1.ipynb"), proseCell("Write your answer here"))
	saveLecture(t, filepath.Join(mine, "week 2.ipynb"), proseCell("More"))
	succeed(t, mine, nil, publish, "week1.ipynb", "week 2.ipynb")
	succeed(t, "", []string{"HOME=" + home, "TMPDIR=" + filepath.Dir(home)}, filepath.Join(prefix, "bin", "nnlab-student"), "true")
	for name, want := range map[string]string{"week1.ipynb": "My work", "week 2.ipynb": "More"} {
		if got := readNotebook(t, theirs(name)).Cells[0].Source; got != want {
			t.Errorf("%s says %q, want %q", name, got, want)
		}
	}
}
