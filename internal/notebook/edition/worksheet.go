package edition

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/markup"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// Notebook returns the edition as a notebook that runs.
func (e *Edition) Notebook() (*notebook.Notebook, error) {
	nb := &notebook.Notebook{Minor: e.Of.Minor, Metadata: e.metadata()}
	var errs []error
	count := 0
	lastStub := "" // neighbouring solutions share one
	for _, c := range e.Cells {
		if err := e.checkFit(c); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", c.Name, err))
		}
		if c.Marks > 0 && c.Withheld { // its tag goes with it
			nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Markdown, Source: e.Worth(c.Marks)})
			lastStub = ""
		}
		switch {
		case e.Graded && isNbgraders(c.Cell):
			nb.Cells = append(nb.Cells, e.graded(c))
			lastStub = ""
		case c.Withheld:
			if stub := e.stub(c); stub.Source != "" && stub.Source != lastStub {
				nb.Cells = append(nb.Cells, stub)
				lastStub = stub.Source
			}
		default:
			cell := e.kept(c)
			if cell.Type != notebook.Code && strings.TrimSpace(cell.Source) == "" {
				continue
			}
			// Gaps in the numbering would show where the lecturer's cells were.
			if cell.ExecutionCount > 0 {
				count++
				cell.ExecutionCount = count
			}
			nb.Cells = append(nb.Cells, cell)
			lastStub = ""
		}
	}
	return nb, errors.Join(errs...)
}

func (e *Edition) metadata() map[string]any {
	own := map[string]any{}
	maps.Copy(own, Settings(e.Of))
	own["edition"] = e.Name
	metadata := map[string]any{}
	maps.Copy(metadata, e.Of.Metadata)
	metadata["nnlab"] = own
	delete(metadata, "widgets") // their saved state includes outputs
	return metadata
}

func (e *Edition) checkFit(c Cell) error {
	switch {
	case e.Graded && isNbgraders(c.Cell) && c.Folded:
		return errors.New("it is one of nbgrader's cells, but a folded heading keeps it from students: unfold that")
	case e.Graded && isNbgraders(c.Cell) && c.Role == Note:
		return errors.New("it is both one of nbgrader's cells and the lecturer's own: make it one or the other")
	}
	return c.unfit
}

// kept returns a cell that is not withheld as a notebook has it.
func (e *Edition) kept(c Cell) notebook.Cell {
	if c.Role != "" {
		return c.Labelled(IsGo(e.Of))
	}
	if e.Name == Lecturer {
		return c.Cell
	}
	c.Outputs = c.VisibleOutputs()
	if c.Type != notebook.Code && c.HidesSource() {
		c.Source = markup.Definitions(c.Source)
		c.Attachments = nil
	}
	c.Metadata = maps.Clone(c.Metadata)
	if e.Name == Student {
		delete(c.Metadata, headingFolded) // its section has gone
	}
	if e.Graded {
		c.Outputs = nil
		c.ExecutionCount = 0
	} else if c.Open {
		delete(c.Metadata, "nbgrader")
	}
	return c.Cell
}

// graded returns one of nbgrader's cells as a release has it.
func (e *Edition) graded(c Cell) notebook.Cell {
	if !c.Withheld {
		return e.kept(c)
	}
	// The student's answer must show, and be taken for no solution of the lecturer's.
	marks := maps.Clone(c.Metadata)
	c.Metadata = nil
	for _, key := range []string{"jupyter", "collapsed"} {
		delete(marks, key)
	}
	if tags := (notebook.Cell{Metadata: marks}).Tags(); tags != nil {
		marks["tags"] = slices.DeleteFunc(slices.Clone(tags), func(tag string) bool {
			tag = foldTag(tag)
			return tag == Solution || strings.HasPrefix(tag, "hide-") || strings.HasPrefix(tag, "remove-")
		})
	}
	return notebook.Cell{Type: c.Type, ID: c.ID, Source: e.stub(c).Source, Metadata: marks}
}

// stub returns what stands in a notebook for a withheld cell. An empty cell stands for nothing.
func (e *Edition) stub(c Cell) notebook.Cell {
	stub := notebook.Cell{Type: notebook.Code, Source: c.Source}
	switch {
	case !c.Open || c.Folded && c.Source == "":
	case c.Source == "" && (c.Type != notebook.Code || c.HidesSource()):
		stub = notebook.Cell{Type: notebook.Markdown, Source: e.prompt(notebook.Markdown)}
	case !IsGo(e.Of):
		stub.Source = e.prompt(notebook.Code)
	case !strings.Contains(c.Source, "\tpanic("): // or else a function's stub asks for the answer
		stub.Source = strings.TrimSpace(c.Source + "\n\n%%\n" + goPrompt(e.Words))
	}
	return stub
}
