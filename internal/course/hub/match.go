package hub

import (
	"regexp"
	"slices"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

const noMatch = -1

// savedID returns a cell's id. JupyterLab keeps it, whatever a student does to the cell.
func savedID(c notebook.Cell) string { return c.ID }

// positional matches the id that [notebook.Notebook.Bytes] makes from a cell's place.
var positional = regexp.MustCompile(`^cell-\d+$`)

// lastingID returns a cell's id, unless the next export could give that id to another cell.
func lastingID(c notebook.Cell) string {
	if positional.MatchString(c.ID) {
		return ""
	}
	return c.ID
}

func sameText(a, b notebook.Cell) bool { return a.Type == b.Type && a.Source == b.Source }

// match returns, for each cell of base, its place among the cells of a later version, or noMatch.
// Cells with no id, as in notebooks before format 4.5, are known by their text and their order.
func match(base, later []notebook.Cell, id func(notebook.Cell) string) []int {
	sameID := func(a, b notebook.Cell) bool { return id(a) != "" && id(a) == id(b) }
	matches := align(base, later, func(a, b notebook.Cell) int {
		switch {
		case sameID(a, b):
			return 1_000_000
		case sameText(a, b):
			return 1000
		case a.Type == b.Type && id(a) == "":
			return 1
		}
		return 0
	})
	for i, cell := range base {
		moved := slices.IndexFunc(later, func(c notebook.Cell) bool { return sameID(cell, c) })
		if moved < 0 {
			continue
		}
		if rival := slices.Index(matches, moved); rival >= 0 {
			matches[rival] = noMatch
		}
		matches[i] = moved
	}
	return matches
}

// align pairs cells in order so that the sum of their likeness is greatest, as for a longest common subsequence.
func align(base, later []notebook.Cell, likeness func(a, b notebook.Cell) int) []int {
	best := make([][]int, len(base)+1) // best[i][j] is that sum for base[i:] and later[j:]
	for i := range best {
		best[i] = make([]int, len(later)+1)
	}
	for i := range slices.Backward(base) {
		for j := range slices.Backward(later) {
			best[i][j] = max(best[i+1][j], best[i][j+1], best[i+1][j+1]+likeness(base[i], later[j]))
		}
	}
	matches := slices.Repeat([]int{noMatch}, len(base))
	for i, j := 0, 0; i < len(base) && j < len(later); {
		switch gain := likeness(base[i], later[j]); {
		case gain > 0 && best[i][j] == best[i+1][j+1]+gain:
			matches[i] = j
			i++
			j++
		case best[i][j] == best[i+1][j]:
			i++
		default:
			j++
		}
	}
	return matches
}
