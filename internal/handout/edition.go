package handout

import (
	"fmt"
	"maps"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// An editionCell is a cell of the source as one edition has it.
type editionCell struct {
	notebook.Cell
	name string // for messages
	role string

	// A withheld cell is not in the edition, and has lost its source and outputs.
	// It keeps the declarations that the edition's own cells cannot compile without.
	withheld bool
	needed   []*declaration
}

// cut returns the cells of an edition. A cell that calls on withheld code loses
// its outputs, for they would give the answer away.
func cut(s source, edition string) []editionCell {
	cells := make([]editionCell, len(s.Cells))
	scope := scope{}
	declared := make([][]*declaration, len(s.Cells))
	for i, cell := range s.Cells {
		c := editionCell{Cell: cell, name: s.cellName(i), role: role(cell)}
		c.withheld = c.role == tagLecturer && edition != Lecturer || c.role == tagSolution && edition == Student
		if cell.Type == notebook.Code {
			var uses []string
			declared[i], uses = parseCode(cell.Source)
			scope.declare(declared[i], c.withheld)
			if !c.withheld && scope.reachesWithheld(uses) {
				c.Outputs, c.ExecutionCount = nil, 0
			}
		}
		if c.withheld {
			c.Cell = notebook.Cell{Type: cell.Type, Metadata: map[string]any{"tags": cell.Tags()}}
		}
		cells[i] = c
	}
	for i := range cells {
		for _, d := range declared[i] {
			if d.needed {
				cells[i].needed = append(cells[i].needed, d)
			}
		}
	}
	return cells
}

// editionNotebook returns an edition as a notebook that runs.
func editionNotebook(s source, edition string, variant int) (*notebook.Notebook, error) {
	nb := &notebook.Notebook{Minor: s.Minor, Metadata: map[string]any{}}
	maps.Copy(nb.Metadata, s.Metadata)
	delete(nb.Metadata, "widgets") // their saved state includes outputs
	own := map[string]any{}
	maps.Copy(own, settings(s.Notebook))
	own["edition"], nb.Metadata["nnlab"] = edition, own

	if variant > 0 {
		nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, Source: fmt.Sprintf("%%env %s %d", variantVariable, variant)})
	}
	count, lastStub := 0, ""
	for _, c := range cut(s, edition) {
		if !c.withheld {
			// Gaps in the numbering would show where the lecturer's cells were.
			if c.ExecutionCount > 0 {
				count++
				c.ExecutionCount = count
			}
			nb.Cells, lastStub = append(nb.Cells, c.Cell), ""
			continue
		}
		stub, err := c.stub()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}
		if stub.Source != "" && stub.Source != lastStub {
			nb.Cells, lastStub = append(nb.Cells, stub), stub.Source
		}
	}
	return nb, nil
}

// notWritten ends a cell without an error, so that Run All gets past an exercise that is still open.
const notWritten = `// notWritten stops a cell that calls a function you have yet to write.
func notWritten(name string) any {
	fmt.Println(name, "is not written yet.")
	os.Exit(0)
	return nil
}`

// stub returns what stands in a notebook for a withheld cell. An empty cell stands for nothing.
func (c editionCell) stub() (notebook.Cell, error) {
	var stubs []string
	for _, d := range c.needed {
		switch {
		case c.role == tagLecturer && !d.isImport:
			return notebook.Cell{}, fmt.Errorf("it is tagged lecturer, but other cells use its %s: declare that in a cell without the tag", d.name)
		case d.stub == "":
			return notebook.Cell{}, fmt.Errorf("other cells use %s, so the student's notebook must declare it without its value: "+
				"give it a type, as in var %[1]s float64 = …", d.name)
		}
		stubs = append(stubs, d.stub)
	}
	code := strings.Join(stubs, "\n\n")
	switch {
	case strings.Contains(code, "notWritten("):
		code += "\n\n" + notWritten
	case c.role == tagLecturer:
	case code == "" && (c.Type != notebook.Code || hidesCode(c.Cell)):
		return notebook.Cell{Type: notebook.Markdown, Source: "*Your answer here.*"}, nil
	default:
		code = strings.TrimSpace(code + "\n\n%%\n// Your code here.")
	}
	return notebook.Cell{Type: notebook.Code, Source: code}, nil
}

// settings returns the notebook's own part of its metadata.
func settings(nb *notebook.Notebook) map[string]any {
	own, _ := nb.Metadata["nnlab"].(map[string]any)
	return own
}
