package rehearsal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// Settle refuses an edition with failed cells, but for those that are meant to fail or are not printed.
// A student's own work is shown as it is.
func Settle(e *edition.Edition) error {
	var errs []error
	for i := range e.Cells {
		c := &e.Cells[i]
		failed := slices.ContainsFunc(c.Outputs, func(o notebook.Output) bool { return o.Type == notebook.Error })
		switch {
		case !failed, e.OwnWork, edition.HasTag(c.Cell, "raises-exception"):
		case edition.HasTag(c.Cell, "screen-only", "remove-cell"):
			c.Outputs = nil
		default:
			errs = append(errs, fmt.Errorf("%s fails; mend it, or tag it raises-exception or screen-only:\n%s",
				c.Name, complaint(c.Outputs)))
		}
	}
	return errors.Join(errs...)
}

// complaint returns a cell's error and what it wrote to stderr.
func complaint(outputs []notebook.Output) string {
	var lines []string
	for _, o := range outputs {
		if o.Type == notebook.Error || o.Name == "stderr" {
			lines = append(lines, o.Plain())
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// agree reports whether the cell with the given ID shows the same in two runs.
func agree(a, b result, id string) bool { return notebook.Compare(a.Outputs[id], b.Outputs[id]) == nil }

// failsOnlyIn returns the first line of the complaint that a cell has in one run and not in the other, or "".
func failsOnlyIn(one, other result, id string) string {
	if complaint(other.Outputs[id]) != "" {
		return ""
	}
	line, _, _ := strings.Cut(complaint(one.Outputs[id]), "\n")
	return line
}

// changedCells returns the cells that show something else in the edition's run, where the cut does not explain it.
func (r *rehearsal) changedCells(whole, own result) (cells []int) {
	for i, c := range r.edition.Cells {
		id := r.ids[i]
		explained := c.Withheld || c.Open || c.UsesStub || r.edition.StopsUnwritten(own.Outputs[id]) ||
			r.edition.LostCode(i) && failsOnlyIn(own, whole, id) == "" // it has lost its hidden tests
		if c.Runs() && !explained && !agree(whole, own, id) {
			cells = append(cells, i)
		}
	}
	return cells
}

// varies reports whether cell i shows something else in each run, as one does that prints a time.
func (r *rehearsal) varies(ctx context.Context, whole result, i int) (bool, error) {
	if r.repeated == nil {
		j := r.wholeJob()
		j.repeat = true
		j.check = nil
		j.purpose = "again, to see which outputs vary"
		again, err := r.run(ctx, j)
		if err != nil {
			return false, err
		}
		r.repeated = &again
	}
	return !agree(whole, *r.repeated, r.ids[i]), nil
}

// checkNoFileIsMissed refuses a cell that goes wrong in the edition's own run, and right beside more files.
func (r *rehearsal) checkNoFileIsMissed(ctx context.Context, whole, own, wider result) error {
	var errs []error
	for _, i := range r.changedCells(whole, own) {
		id := r.ids[i]
		if failsOnlyIn(own, wider, id) == "" {
			if agree(own, wider, id) {
				continue
			}
			varies, err := r.varies(ctx, whole, i)
			if err != nil {
				return err
			}
			if varies {
				continue
			}
		}
		errs = append(errs, r.missedFile(i, "it", r.fileSpokenOf(own.Outputs[id])))
	}
	return errors.Join(errs...)
}

// fileSpokenOf returns the file that a cell's complaint names, or else an example of an entry in the list.
func (r *rehearsal) fileSpokenOf(outputs []notebook.Output) string {
	said := complaint(outputs)
	found := ""
	for _, file := range r.folder.where(r.isAllowed) {
		if len(file) > len(found) && strings.Contains(said, file) {
			found = file
		}
	}
	return cmp.Or(found, "sets/*.csv")
}

// missedFile returns the error for cell i, which needs a file that does not go along.
func (r *rehearsal) missedFile(i int, subject, file string) error {
	return fmt.Errorf("%s: %s needs a file that its code does not name, so readers would lack it: "+
		`list each such file in the notebook's metadata, as in "nnlab": {"files": [%q]}`,
		r.edition.Cells[i].Name, subject, file)
}

// dropFalseOutputs takes from the edition's cells each output that is not what the notebook gives.
func (r *rehearsal) dropFalseOutputs(ctx context.Context, whole, own result) error {
	e := r.edition
	var unexplained []int
	for _, i := range r.changedCells(whole, own) {
		if reason := failsOnlyIn(own, whole, r.ids[i]); reason != "" {
			r.drop(i, "it fails in the "+e.Name+" edition: "+reason)
			continue
		}
		if e.Cells[i].UsesStarter { // which gives what the student will see before answering
			continue
		}
		varies, err := r.varies(ctx, whole, i)
		if err != nil {
			return err
		}
		if !varies {
			unexplained = append(unexplained, i)
		}
	}
	if err := r.checkInfluences(ctx, unexplained); err != nil {
		return err
	}
	for _, i := range unexplained {
		r.drop(i, "what it shows comes from code or a file that the "+e.Name+" edition leaves out")
	}
	for i := range e.Cells {
		c := &e.Cells[i]
		onlyStops := e.StopsUnwritten(c.Outputs) && len(c.Outputs) == 1 && !strings.Contains(c.Outputs[0].Plain(), "\n")
		switch {
		case onlyStops:
		case c.Open && (c.UsesStub || !agree(whole, own, r.ids[i])):
			c.Outputs = nil // they are the student's to make
		case c.UsesStub:
			r.drop(i, "it uses a value that the "+e.Name+" edition leaves out")
		}
	}
	return nil
}

// drop takes the outputs from cell i, and says why. A homework's release has none in any case.
func (r *rehearsal) drop(i int, reason string) {
	c := &r.edition.Cells[i]
	if !r.edition.Graded && len(c.Outputs)+len(r.whole.Cells[i].Outputs) > 0 && !c.HidesOutputs() {
		Warn(r.Log, "%s has no output, as %s", c.Name, reason)
	}
	c.Outputs = nil
}
