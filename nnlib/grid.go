package nnlib

import (
	"fmt"
	"math"
	"slices"
)

// Grid is the lattice of a map. Its units are numbered row by row, from 0.
type Grid struct {
	Rows, Cols int
	// Hex shifts rows 1, 3, … by half a unit, which gives an inner unit six neighbours.
	Hex bool
	// Wrap joins opposite edges, into a ring or a torus.
	Wrap bool
}

// Len returns the number of units.
func (g Grid) Len() int { return g.Rows * g.Cols }

// Position returns the place of unit j on the lattice: x along its row, and y
// from row to row. Neighbours are 1 apart.
func (g Grid) Position(j int) (x, y float64) {
	row, col := g.cell(j)
	return float64(g.halves(row, col)) / 2, float64(row) * math.Sqrt(g.rowGapSquared())
}

// Neighbors returns, in order, the units that share a side with unit j: up to four, or six on hexagons.
func (g Grid) Neighbors(j int) []int {
	if g.check() != nil {
		return nil
	}
	row, col := g.cell(j)
	var neighbors []int
	for r := row - 1; r <= row+1; r++ {
		for c := col - 1; c <= col+1; c++ {
			if !g.Wrap && (r < 0 || r >= g.Rows || c < 0 || c >= g.Cols) {
				continue
			}
			if k := (r+g.Rows)%g.Rows*g.Cols + (c+g.Cols)%g.Cols; g.squaredDistance(j, k) == 1 {
				neighbors = append(neighbors, k)
			}
		}
	}
	slices.Sort(neighbors)
	return slices.Compact(neighbors)
}

// Distance returns the Euclidean distance between two units on the lattice, which the Gaussian neighbourhood uses.
func (g Grid) Distance(j, k int) float64 { return math.Sqrt(g.squaredDistance(j, k)) }

// Ring returns the radius of the smallest square or hexagon round unit j that holds unit k.
func (g Grid) Ring(j, k int) int { return g.ring(g.offset(j, k)) }

func (g Grid) ring(rows, halves int) int {
	if g.Hex {
		return rows + max(halves-rows, 0)/2
	}
	return max(rows, halves/2)
}

func (g Grid) squaredDistance(j, k int) float64 {
	rows, halves := g.offset(j, k)
	return float64(float64(rows*rows)*g.rowGapSquared()) + float64(halves*halves)/4
}

// offset returns how far apart two units are, in rows and in half columns.
func (g Grid) offset(j, k int) (rows, halves int) {
	rowJ, colJ := g.cell(j)
	rowK, colK := g.cell(k)
	return g.gap(rowJ-rowK, g.Rows), g.gap(g.halves(rowJ, colJ)-g.halves(rowK, colK), 2*g.Cols)
}

// gap returns the size of a difference along an axis of the given length.
func (g Grid) gap(difference, length int) int {
	size := max(difference, -difference)
	if g.Wrap {
		return min(size, length-size)
	}
	return size
}

func (g Grid) cell(j int) (row, col int) { return j / max(g.Cols, 1), j % max(g.Cols, 1) }

// halves counts a unit's place along its row in half columns, so that it is whole on hexagons too.
func (g Grid) halves(row, col int) int {
	if g.Hex {
		return 2*col + row%2
	}
	return 2 * col
}

func (g Grid) rowGapSquared() float64 {
	if g.Hex {
		return 0.75
	}
	return 1
}

func (g Grid) check() error {
	switch {
	case g.Rows < 1 || g.Cols < 1:
		return fmt.Errorf("the map has Rows %d and Cols %d, but both must be at least 1", g.Rows, g.Cols)
	case g.Rows > mostUnits/g.Cols:
		return fmt.Errorf("a map with Rows %d and Cols %d is past the limit of %d units", g.Rows, g.Cols, mostUnits)
	case g.Hex && g.Wrap && g.Rows > 1 && g.Rows%2 == 1:
		return fmt.Errorf("the map has Rows %d, but hexagons wrap round only with an even number of rows", g.Rows)
	}
	return nil
}

// start returns the starting weights of a map.
func (g Grid) start(p *plan, in Init) (layer, error) {
	if err := checkSize(g.Len(), p.x.Cols); err != nil {
		return layer{}, err
	}
	if earlier, ok := p.init.from.(interface{ Grid() Grid }); ok && earlier.Grid() != g {
		return layer{}, fmt.Errorf("the map that training goes on from is %+v, but this one is %+v", earlier.Grid(), g)
	}
	if in.method == pca {
		return newLayer(alongComponents(p.x, g), Euclidean), nil
	}
	w, err := in.weights(p, g.Len())
	if err != nil {
		return layer{}, err
	}
	return newLayer(w, Euclidean), nil
}
