// Package live builds the cells that call nb.Live for the browser, and holds the scripts that run them there.
//
// A web worker runs one cell, and asks its page for each file that the cell reads. The page is JupyterLab,
// which asks the kernel, or a handout, which carries the files and a program that all its cells share.
package live

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/cell/page"
)

// Form marks the empty output before a live figure's still, and the line of settings after it.
const Form = "text/vnd.nnlab.live"

// FacePath is the file in which a program looks for the Chinese face: see internal/base/font.
const FacePath = "/nnlab/face"

// A Mark is the content of a [Form], as far as Go reads it. Settings is empty in the mark before a still.
type Mark struct{ Settings string }

// ParseMark reads the text of a [Form]. Text that is damaged gives an empty mark.
func ParseMark(text string) (m Mark) {
	_ = json.Unmarshal([]byte(text), &m)
	return m
}

// A Cell is the program of a code cell, with what its magics and those before it have set.
type Cell struct {
	Env   map[string]string `json:"env"`
	Args  []string          `json:"args"`
	Place int               `json:"place"` // its index among the cells of a shared program

	source string
}

// NewCell takes the program of a cell that is being run.
func NewCell(program *page.Program) Cell {
	c := Cell{Env: map[string]string{}, Args: []string{}, source: program.Source}
	ran := slices.DeleteFunc(slices.Clone(program.Cells), func(cell *page.Cell) bool { return cell.Count == 0 })
	slices.SortStableFunc(ran, func(a, b *page.Cell) int { return a.Count - b.Count })
	for _, cell := range append(ran, program.Here) {
		for _, command := range cell.Commands {
			// A handout must not carry a password that another cell needs.
			if name, value, ok := command.Setting(); ok && strings.Contains(c.source, `"`+name+`"`) {
				c.Env[name] = value
			}
		}
	}
	if command, ok := program.Here.Command("%%", "%main", "%args"); ok {
		c.Args = command.Words()[1:]
	}
	return c
}

// Source returns the cell as a Go file, with the declarations that it reaches.
func (c Cell) Source() string { return c.source }
