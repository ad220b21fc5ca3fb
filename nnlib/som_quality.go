package nnlib

import (
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// featureMap is the shared part of the models whose units lie on a lattice.
type featureMap struct {
	codebook
	grid Grid
}

// Grid returns the map's lattice.
func (m *featureMap) Grid() Grid { return m.grid }

func (m *featureMap) restore() (fits bool) {
	return m.codebook.restore() && m.grid.check() == nil && m.grid.Len() == m.weights.N
}

// TopographicError returns the share of samples whose two nearest units do not
// touch on the lattice. On a rectangle, units that meet at a corner touch.
func (m *featureMap) TopographicError(ds *Dataset) (float64, error) {
	x, err := m.samples(ds)
	if err != nil {
		return 0, err
	}
	return m.topographicError(x), nil
}

func (m *featureMap) topographicError(x nearest.Rows) float64 {
	winners, runnersUp := m.units().AssignTwo(x)
	apart := 0
	for i, second := range runnersUp {
		if second >= 0 && m.grid.Ring(winners[i], second) > 1 {
			apart++
		}
	}
	return float64(apart) / float64(x.N)
}

// FoldedCells counts the cells of the net that lie face down, as they do in a
// knot or a twist. It is 0 unless the data has two columns and the map is a sheet with edges.
func (m *featureMap) FoldedCells() int {
	if m.inputs != 2 || m.grid.Wrap {
		return 0
	}
	up, down, cols := 0, 0, m.grid.Cols
	for j := range (m.grid.Rows - 1) * cols {
		if j%cols == cols-1 {
			continue
		}
		// The cross product of the diagonals is twice the signed area.
		a, b, c, d := m.weights.Row(j), m.weights.Row(j+1), m.weights.Row(j+cols+1), m.weights.Row(j+cols)
		if area := float64((c[0]-a[0])*(d[1]-b[1])) - float64((c[1]-a[1])*(d[0]-b[0])); area > 0 {
			up++
		} else if area < 0 {
			down++
		}
	}
	return min(up, down)
}

func inOnePoint(w nearest.Rows) bool {
	for j := range w.N {
		if !slices.Equal(w.Row(j), w.Row(0)) {
			return false
		}
	}
	return w.N > 1
}

func (m *featureMap) shapeWarnings(p *plan) []string {
	return []string{swampWarning(p), m.shapeWarning(thin(p.x, 200))}
}

func (m *featureMap) shapeWarning(x nearest.Rows) string {
	remedy := "Start with a wider Radius or from Init: PCA(), or train for longer."
	if m.grid.Wrap {
		remedy = "A map that wraps round has to fold over data that does not: try it without Wrap."
	}
	spread, cells := sum(columnVariances(x)), (m.grid.Rows-1)*(m.grid.Cols-1)
	if m.weights.N > 1 && spread > 0 && sum(columnVariances(m.weights)) < 1e-6*spread {
		return "The map has collapsed: all its units meet in one point. A neighbourhood that covers the whole map pulls them all alike, so use a smaller Radius."
	}
	if folded := m.FoldedCells(); folded > 0 && folded*10 > cells {
		return fmt.Sprintf("The map is folded: %d of its %d cells lie face down. %s", folded, cells, remedy)
	}
	if cells > 0 {
		if share := m.topographicError(x); share > 0.3 {
			return fmt.Sprintf("The map is folded: for about %s%% of the samples, the two nearest units do not touch. %s", sheet.Number(math.Round(100*share)), remedy)
		}
	}
	return ""
}
