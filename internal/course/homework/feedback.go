package homework

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/handout"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// writeFeedback writes a page for each notebook of a result, or removes the pages of an earlier run if it has none.
func (c *Course) writeFeedback(ctx context.Context, r result) error {
	dir := c.path("feedback", r.Student, r.Assignment)
	if _, err := os.Stat(c.path("autograded", r.Student, r.Assignment)); err != nil || r.wasNotRun() {
		return os.RemoveAll(dir)
	}
	pages := map[string][]byte{}
	for _, marks := range r.Notebooks {
		file := marks.Name + ".ipynb"
		master, err := notebook.Read(c.path(ownFolder, "masters", r.Assignment, file))
		if err != nil {
			return fmt.Errorf("%w: run `nnlab homework mark %s`", err, r.Assignment)
		}
		ran, err := notebook.Read(c.path("autograded", r.Student, r.Assignment, file))
		if err != nil {
			return err
		}
		nb, err := feedback(ran, master, marks)
		if err != nil {
			return err
		}
		pages[marks.Name+".html"], err = c.printFeedback(ctx, r, file, nb, master)
		if err != nil {
			return fmt.Errorf("the feedback for %s: %w", r.Student, err)
		}
	}
	return replaceFolder(dir, pages)
}

// feedback returns a marked notebook as its student may see it: with scores and comments, and with no hidden test.
func feedback(ran, master *notebook.Notebook, marks notebookResult) (*notebook.Notebook, error) {
	settings, err := notebook.ParseSettings(master.Metadata)
	if err != nil {
		return nil, err
	}
	words := settings.Reader.Language
	nb := &notebook.Notebook{Minor: 5, Metadata: master.Metadata}
	for _, cell := range ran.Cells {
		id := gradeID(cell)
		given := withGradeID(master, id)
		if released, ok := edition.Setting(given, "nnlab", "released").(string); ok {
			if strings.TrimSpace(released) != strings.TrimSpace(given.Source) {
				cell.Outputs = causesOnly(cell.Outputs, words)
			}
			cell.Source = released
			cell.Attachments = given.Attachments
		}
		cell.Metadata = map[string]any{"tags": []any{"raises-exception"}} // or an error would stop the printing
		nb.Cells = append(nb.Cells, cell)

		var remarks []string
		if at := slices.IndexFunc(marks.Grades, func(g grade) bool { return g.Cell == id }); at >= 0 {
			remarks = append(remarks, scoreLine(marks.Grades[at], words))
		}
		if comment := marks.Comments[id]; comment != "" {
			remarks = append(remarks, comment)
		}
		if remarks != nil {
			nb.Cells = append(nb.Cells, quoted(remarks...))
		}
	}
	// The total goes under the title, which a handout takes from the first cell.
	nb.Cells = slices.Insert(nb.Cells, min(1, len(nb.Cells)), quoted(totalLines(marks, words)...))
	return nb, nil
}

// causesOnly returns why a hidden test failed, and nothing that could quote it.
func causesOnly(outputs []notebook.Output, words lang.Language) (causes []notebook.Output) {
	for _, output := range outputs {
		if output.Type != notebook.Error {
			continue
		}
		cause := cmp.Or(output.ErrorValue, output.ErrorName)
		if output.ErrorName == notStarted { // the compiler's words quote the line at fault
			cause = words.Say("This test could not start with your code. Keep the names and types that you were given.")
		}
		causes = append(causes, notebook.Output{Type: notebook.Error, Traceback: []string{cause}})
	}
	return causes
}

// notStarted is the name that python/nnlab_execution.py gives the error of a test whose program never ran.
const notStarted = "NotStarted"

func scoreLine(g grade, words lang.Language) string {
	if g.Score == nil {
		return "**" + words.Say("Not marked yet") + "**"
	}
	return "**" + words.Say("Score: %s of %s", number(*g.Score), number(g.Points)) + "**"
}

func totalLines(marks notebookResult, words lang.Language) []string {
	score, points, complete := marks.sums()
	if !complete {
		return []string{"**" + words.Say("Not marked yet") + "**"}
	}
	lines := []string{"**" + words.Say("Total: %s of %s", number(max(score-marks.Penalty, 0)), number(points)) + "**"}
	if marks.Penalty > 0 {
		lines = append(lines, words.Say("Taken off for lateness: %s", number(marks.Penalty)))
	}
	return lines
}

// quoted returns a cell that sets paragraphs apart from the student's own.
func quoted(paragraphs ...string) notebook.Cell {
	text := strings.ReplaceAll(strings.Join(paragraphs, "\n\n"), "\n", "\n> ")
	return notebook.Cell{Type: notebook.Markdown, Source: "> " + text}
}

// printFeedback prints nb as a handout, in a folder with only the pictures that its student has.
func (c *Course) printFeedback(ctx context.Context, r result, file string, nb, master *notebook.Notebook) ([]byte, error) {
	dir, err := os.MkdirTemp("", "nnlab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	for _, from := range []string{c.path("submitted", r.Student, r.Assignment), c.path("release", r.Assignment)} {
		if err := copyDataFiles(from, dir); err != nil {
			return nil, err
		}
	}
	printer := handout.Exporter{
		Format: handout.HTML, Edition: edition.Student, Paper: "a4", AsIs: true,
		Out: filepath.Join(dir, ".printed"), Heading: handout.Heading{Author: r.Student}, Log: io.Discard,
	}
	path := filepath.Join(dir, file)
	var failure error
	// A handout refuses a broken formula or a missing picture, but a student must get feedback all the same.
	for _, version := range []*notebook.Notebook{nb, asTyped(nb, master), asTyped(nb, &notebook.Notebook{})} {
		if err := version.Write(path); err != nil {
			return nil, err
		}
		written, err := printer.Export(ctx, []string{path})
		if err == nil {
			return os.ReadFile(written[0])
		}
		failure = err
	}
	return nil, failure
}

// copyDataFiles copies those of the data files in from that are no links. The folder need not exist.
func copyDataFiles(from, to string) error {
	names, _ := dataFiles(from)
	for _, name := range names {
		if info, err := os.Lstat(filepath.Join(from, name)); err != nil || !info.Mode().IsRegular() {
			continue
		}
		content, err := os.ReadFile(filepath.Join(from, name))
		if err != nil {
			return err
		}
		if err := writeFiles(to, map[string][]byte{name: content}); err != nil {
			return err
		}
	}
	return nil
}

// asTyped returns nb with plain text for its outputs, and for all Markdown that is not the master's.
func asTyped(nb, master *notebook.Notebook) *notebook.Notebook {
	plain := &notebook.Notebook{Minor: nb.Minor, Metadata: nb.Metadata}
	for _, cell := range nb.Cells {
		isGiven := slices.ContainsFunc(master.Cells, func(c notebook.Cell) bool { return c.Source == cell.Source })
		isRemark := cell.Metadata == nil && master.Cells != nil
		if cell.Type == notebook.Markdown && !isGiven && !isRemark {
			cell.Type = notebook.Raw
		}
		outputs := cell.Outputs
		cell.Outputs = nil
		for _, output := range outputs {
			text := notebook.Output{Type: notebook.Stream, Name: "stdout", Text: output.Plain() + "\n"}
			cell.Outputs = append(cell.Outputs, text)
		}
		plain.Cells = append(plain.Cells, cell)
	}
	return plain
}
