package edition

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/markup"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// Notebook returns the edition as a notebook that runs.
func (e *Edition) Notebook() (*notebook.Notebook, error) {
	nb := &notebook.Notebook{Minor: e.Of.Minor, Metadata: map[string]any{}}
	maps.Copy(nb.Metadata, e.Of.Metadata)
	delete(nb.Metadata, "widgets") // their saved state includes outputs
	own := map[string]any{}
	maps.Copy(own, Settings(e.Of))
	own["edition"], nb.Metadata["nnlab"] = e.Name, own

	var errs []error
	count, lastStub := 0, ""
	for _, c := range e.Cells {
		if c.Unstubbed != nil {
			errs = append(errs, fmt.Errorf("%s: %w", c.Name, c.Unstubbed))
		}
		if c.Marks > 0 && c.Withheld { // its tag goes with it
			nb.Cells, lastStub = append(nb.Cells, notebook.Cell{Type: notebook.Markdown, Source: e.Worth(c.Marks)}), ""
		}
		if c.Withheld {
			if stub := e.stub(c); stub.Source != "" && stub.Source != lastStub {
				nb.Cells, lastStub = append(nb.Cells, stub), stub.Source
			}
			continue
		}
		cell := e.kept(c)
		if cell.Type != notebook.Code && strings.TrimSpace(cell.Source) == "" {
			continue
		}
		// Gaps in the numbering would show where the lecturer's cells were.
		if cell.ExecutionCount > 0 {
			count++
			cell.ExecutionCount = count
		}
		nb.Cells, lastStub = append(nb.Cells, cell), ""
	}
	return nb, errors.Join(errs...)
}

func (e *Edition) kept(c Cell) notebook.Cell {
	if c.Role != "" {
		return c.Labelled(IsGo(e.Of))
	}
	if e.Name != Lecturer {
		c.Outputs = c.VisibleOutputs()
		if c.Open { // or an export of the student's own work would clear it as a solution
			c.Metadata = maps.Clone(c.Metadata)
			delete(c.Metadata, "nbgrader")
		}
		if c.Type != notebook.Code && c.HidesSource() {
			c.Source, c.Attachments = markup.Definitions(c.Source), nil
		}
	}
	return c.Cell
}

// stub returns what stands in a notebook for a withheld cell. An empty cell stands for nothing.
func (e *Edition) stub(c Cell) notebook.Cell {
	stub := notebook.Cell{Type: notebook.Code, Source: c.Source}
	switch {
	case !c.Open:
		return stub
	case c.Source == "" && (c.Type != notebook.Code || c.HidesSource()):
		stub = notebook.Cell{Type: notebook.Markdown, Source: e.prompt(notebook.Markdown)}
	case !IsGo(e.Of):
		stub.Source = e.prompt(notebook.Code)
	case !strings.Contains(c.Source, notWritten(e.Words)):
		stub.Source = strings.TrimSpace(c.Source + "\n\n%%\n" + goPrompt(e.Words))
	}
	return stub
}
