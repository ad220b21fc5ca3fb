// Package edition cuts the student's, the solutions' and the lecturer's edition from a notebook.
// It comes before all else in a handout, so no later stage sees what it must not print.
package edition

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/base/markup"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// The names of the editions.
const (
	Student   = "student"   // without solutions and the lecturer's notes
	Solutions = "solutions" // with the solutions
	Lecturer  = "lecturer"  // with everything
)

// An Edition has a cell for each cell of the notebook that it was cut from.
type Edition struct {
	Name  string
	Cells []Cell
	Of    *notebook.Notebook
	Words lang.Language
}

// A Cell is as its edition has it.
type Cell struct {
	notebook.Cell
	Name  string  // for messages
	Role  string  // Solution, Note or ""
	Marks float64 // that its answer is worth

	// A withheld cell has lost its outputs, and its source is only what later cells cannot compile without.
	Withheld bool
	Open     bool // it is, or has a part that is, the student's to write
	// Unstubbed says why the cell could not keep all that later cells need of it.
	Unstubbed error

	words lang.Language
}

// Cut returns the named edition of nb, with the outputs that nb stores. The error names every bad cell.
func Cut(nb *notebook.Notebook, path, name string) (*Edition, error) {
	words, err := lang.OfNotebook(nb.Metadata)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	e := &Edition{Name: name, Of: nb, Words: words}
	var errs []error
	for i, cell := range nb.Cells {
		c := Cell{Cell: cell, Name: path + ": " + nb.CellName(i), Role: role(cell), words: words}
		c.Source = strings.ReplaceAll(c.Source, "\r\n", "\n")
		var badMarks error
		c.Marks, badMarks = marks(cell)
		if err := errors.Join(checkTags(cell), badMarks, e.cut(&c)); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", c.Name, err))
		}
		e.Cells = append(e.Cells, c)
	}
	if IsGo(nb) {
		e.addStubs()
	}
	return e, errors.Join(errs...)
}

func (e *Edition) cut(c *Cell) (err error) {
	if e.Name == Lecturer {
		return nil
	}
	if c.Role == Note || c.Role == Solution && e.Name == Student {
		c.Withheld, c.Open = true, c.Role == Solution
		c.Source, c.Outputs, c.Attachments, c.ExecutionCount = "", nil, nil, 0
		return nil
	}
	for _, r := range lecturerRegions {
		if c.Source, err = r.replace(c.Source, ""); err != nil {
			return err
		}
	}
	if e.Name == Student && solutionRegion.begins.MatchString(c.Source) {
		c.Open = true
		c.Source, err = solutionRegion.replace(c.Source, e.prompt(c.Type))
	}
	if c.Type == notebook.Markdown {
		c.Source = markup.VisibleMarkdown(c.Source)
		shown := markup.Addresses(c.Source)
		c.Attachments = maps.Clone(c.Attachments)
		maps.DeleteFunc(c.Attachments, func(name string, _ notebook.Bundle) bool { return !slices.Contains(shown, "attachment:"+name) })
	}
	return err
}

func goPrompt(l lang.Language) string { return "// " + l.Say("Your code here.") }

// prompt returns the line that asks for an answer in a cell of the given type.
func (e *Edition) prompt(cellType string) string {
	switch {
	case cellType != notebook.Code:
		return "*" + e.Words.Say("Your answer here.") + "*"
	case IsGo(e.Of):
		return goPrompt(e.Words)
	}
	return "# " + e.Words.Say("Your code here.")
}

// LeavesOutCode reports whether the edition lacks code that the notebook has.
func (e *Edition) LeavesOutCode() bool {
	for i, c := range e.Cells {
		if c.Type == notebook.Code && c.Source != strings.ReplaceAll(e.Of.Cells[i].Source, "\r\n", "\n") {
			return true
		}
	}
	return false
}

// Language returns a notebook's language in lower case. One that names none is taken for Go.
func Language(nb *notebook.Notebook) string {
	for _, field := range [][2]string{{"kernelspec", "language"}, {"language_info", "name"}} {
		group, _ := nb.Metadata[field[0]].(map[string]any)
		if language, _ := group[field[1]].(string); language != "" {
			return strings.ToLower(language)
		}
	}
	return "go"
}

// IsGo reports whether nnlab can run a notebook.
func IsGo(nb *notebook.Notebook) bool { return Language(nb) == "go" }

// Settings returns the notebook's own part of its metadata.
func Settings(nb *notebook.Notebook) map[string]any {
	own, _ := nb.Metadata["nnlab"].(map[string]any)
	return own
}
