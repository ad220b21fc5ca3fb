package edition

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// isOwnWork reports whether nb, the notebook at path, was handed to a student, and nobody has marked a solution in it.
func isOwnWork(nb *notebook.Notebook, path string) bool {
	full, _ := filepath.Abs(path)
	if strings.Contains(filepath.ToSlash(full), "/homework/source/") {
		return false
	}
	handedOut := Settings(nb)["edition"] == Student
	for _, cell := range nb.Cells {
		if role(cell) == Note || HasTag(cell, Solution) || hasRegion(cell.Source) {
			return false
		}
		// nbgrader gives an answer cell both of these when it releases it.
		if isAnswer(cell) && Setting(cell, "nbgrader", "checksum") != nil && cell.Metadata["deletable"] == false {
			handedOut = true
		}
	}
	return handedOut
}

// CheckPublic returns an error that names each cell of nb, the notebook at path, that holds what students must not get.
// It is nil for a worksheet, for a homework's release, and for any notebook that the cut would leave as it is.
// It runs nothing.
func CheckPublic(nb *notebook.Notebook, path string) error {
	e, err := Cut(nb, path, Student)
	if err != nil {
		return err
	}
	var errs []error
	for i, c := range e.Cells {
		if what := e.withheldFrom(i); what != "" {
			errs = append(errs, fmt.Errorf("%s: it holds %s", c.Name, what))
		}
	}
	return errors.Join(errs...)
}

// withheldFrom says what students must not get of cell i, or returns "".
func (e *Edition) withheldFrom(i int) string {
	c, whole := e.Cells[i], e.Of.Cells[i]
	kept := e.kept(c)
	switch {
	case c.Role == Note:
		return "a note for the lecturer"
	case c.Open, e.OwnWork && isAnswer(whole) && !e.isUnanswered(c):
		return "an answer"
	case hasRegion(whole.Source):
		return "hidden tests or a mark scheme"
	case strings.TrimSpace(kept.Source) != strings.TrimSpace(e.WholeSource(i)),
		len(kept.Attachments) != len(whole.Attachments), e.OwnWork && isFoldedAway(whole):
		return "something hidden or folded"
	case !reflect.DeepEqual(kept.Outputs, notebook.Tidy(whole.Outputs)):
		return "a hidden output"
	}
	return ""
}

// isFoldedAway reports whether JupyterLab hides a cell's text, its outputs or its section. No worksheet has such a cell
// when it is handed out.
func isFoldedAway(cell notebook.Cell) bool {
	c := Cell{Cell: cell}
	return cell.Metadata[headingFolded] == true || cell.Type != notebook.Code && c.folds("source_hidden") ||
		len(cell.Outputs) > 0 && c.folds("outputs_hidden")
}

// ShowsWhatIsFolded reports whether the edition has what JupyterLab hides, because it is a student's own work.
func (e *Edition) ShowsWhatIsFolded() bool {
	return e.OwnWork && slices.ContainsFunc(e.Of.Cells, isFoldedAway)
}

// isUnanswered reports whether one of nbgrader's answer cells still asks for its answer, in our words or nbgrader's.
func (e *Edition) isUnanswered(c Cell) bool {
	prompts := []string{e.Words.Say("Your code here."), e.Words.Say("Your answer here."), "Your code here.",
		"YOUR CODE HERE", "YOUR ANSWER HERE"}
	return slices.ContainsFunc(prompts, func(prompt string) bool { return strings.Contains(c.Source, prompt) })
}
