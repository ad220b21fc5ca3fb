package homework

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/handout"
	"github.com/nnlab-go/nnlab/internal/kernel/runner"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// An assignment is a folder of homework/source, with what the cut makes of it.
type assignment struct {
	name      string
	dir       string
	notebooks []versions
	files     map[string][]byte // that go to students with the notebooks
	keptBack  []string          // the folder's other data files
}

// versions holds one notebook of an assignment.
type versions struct {
	file             string
	source, released *notebook.Notebook
}

// Release writes the students' version of an assignment, and returns its folder.
func (c *Course) Release(ctx context.Context, name string) (string, error) {
	a, err := c.prepare(ctx, name, c.log)
	if err != nil {
		return "", err
	}
	files := maps.Clone(a.files)
	for _, nb := range a.notebooks {
		files[nb.file], err = nb.released.Bytes()
		if err != nil {
			return "", err
		}
	}
	if len(a.keptBack) > 0 {
		fmt.Fprintf(c.log, "Students do not get %s. To add a file, list it in the notebook's metadata: "+
			`"nnlab": {"files": [NAME]}`+"\n", strings.Join(a.keptBack, ", "))
	}
	return c.path("release", name), replaceFolder(c.path("release", name), files)
}

// prepare cuts an assignment, and tells nbgrader of its cells as they now are. The cut's remarks go to log.
func (c *Course) prepare(ctx context.Context, name string, log io.Writer) (*assignment, error) {
	run := (&runner.Runner{Log: c.log}).Rehearse
	a, err := c.cut(ctx, name, handout.Cutter{Run: run, Log: log, Graded: true})
	if err != nil {
		return nil, err
	}
	files, err := a.masterFiles(ctx, run)
	if err != nil {
		return nil, err
	}
	// The gradebook may refuse the change, and must then still match the master.
	draft, err := os.MkdirTemp("", "nnlab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(draft)
	if err := writeFiles(draft, files); err != nil {
		return nil, err
	}
	if _, err := c.script(ctx, "record", name, draft); err != nil {
		return nil, err
	}
	return a, replaceFolder(c.path(ownFolder, "masters", name), files)
}

func (c *Course) cut(ctx context.Context, name string, cutter handout.Cutter) (*assignment, error) {
	a := &assignment{name: name, dir: c.path("source", name), files: map[string][]byte{}}
	entries, err := os.ReadDir(a.dir)
	if err != nil || filepath.Base(a.dir) != name {
		return nil, fmt.Errorf("%q is no assignment: give the name of a folder in %s", name, c.path("source"))
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".ipynb" || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		path := filepath.Join(a.dir, entry.Name())
		source, err := notebook.Read(path)
		if err != nil {
			return nil, err
		}
		if err := checkCells(source, path); err != nil {
			return nil, err
		}
		sheet, err := cutter.Worksheet(ctx, path)
		if err != nil {
			return nil, err
		}
		lockCells(sheet.Notebook)
		a.notebooks = append(a.notebooks, versions{file: entry.Name(), source: source, released: sheet.Notebook})
		maps.Copy(a.files, sheet.Files)
	}
	if a.notebooks == nil {
		return nil, fmt.Errorf("%s holds no notebook", a.dir)
	}
	all, err := dataFiles(a.dir)
	a.keptBack = slices.DeleteFunc(all, func(name string) bool {
		_, goes := a.files[name]
		return goes
	})
	return a, err
}

// checkCells refuses what the marker could not mark truly.
func checkCells(nb *notebook.Notebook, path string) error {
	cut, err := edition.CutHomework(nb, path)
	if err != nil {
		return err
	}
	taken := map[string]bool{}
	for _, c := range cut.Cells {
		id := gradeID(c.Cell)
		switch {
		case !isAnswer(c.Cell) && !isLocked(c.Cell):
			continue
		case id == "" || taken[id]:
			return fmt.Errorf("%s: give it an ID of its own, in the panel Create Assignment", c.Name)
		case isLocked(c.Cell) && c.Open:
			return fmt.Errorf("%s: it holds a solution, but students cannot edit it: make it an answer cell", c.Name)
		case isTest(c.Cell) && c.HasTag("skip-execution"):
			return fmt.Errorf("%s: a test that is tagged skip-execution would pass for everyone", c.Name)
		}
		taken[id] = true
	}
	return nil
}

// lockCells keeps JupyterLab from deleting nbgrader's cells, and from editing all but the answers.
func lockCells(nb *notebook.Notebook) {
	for _, cell := range nb.Cells {
		if isAnswer(cell) || isLocked(cell) {
			cell.Metadata["deletable"] = false
		}
		if isLocked(cell) {
			cell.Metadata["editable"] = false
		}
	}
}

// gradeID returns the name by which nbgrader knows a cell, or "".
func gradeID(cell notebook.Cell) string {
	id, _ := edition.Setting(cell, "nbgrader", "grade_id").(string)
	return id
}

func isAnswer(cell notebook.Cell) bool { return edition.Setting(cell, "nbgrader", "solution") == true }

// isLocked reports whether the cell is a test, a task or one that is read-only.
func isLocked(cell notebook.Cell) bool {
	has := func(role string) bool { return edition.Setting(cell, "nbgrader", role) == true }
	return !isAnswer(cell) && (has("grade") || has("task") || has("locked"))
}

func isTest(cell notebook.Cell) bool {
	return cell.Type == notebook.Code && isLocked(cell) && edition.Setting(cell, "nbgrader", "grade") == true
}

// withGradeID returns the cell of nb that nbgrader knows by id, or an empty one.
func withGradeID(nb *notebook.Notebook, id string) notebook.Cell {
	for _, cell := range nb.Cells {
		if id != "" && gradeID(cell) == id {
			return cell
		}
	}
	return notebook.Cell{}
}
