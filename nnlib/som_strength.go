package nnlib

import (
	"github.com/nnlab-go/nnlab/internal/base/exact"
	"github.com/nnlab-go/nnlab/nnlib/internal/lattice"
)

// strengths works out h, the strength with which a map's winner draws each unit along. It allocates nothing.
type strengths struct {
	shape Neighborhood
	grid  lattice.Lattice
	h     []float64

	// halvesApart has the half columns from the winner to each unit of a row: of any row
	// or, on hexagons, of an even and of an odd one.
	halvesApart [][]int

	// The Gaussian is a factor for the rows apart times one for the half columns apart.
	byRows, byHalves []float64
	sigma            float64     // that those two are for
	alongRow         [][]float64 // byHalves, for each of halvesApart
}

// on returns the strengths of this shape for a grid.
func (n Neighborhood) on(g Grid) *strengths {
	s := &strengths{
		shape:       n,
		grid:        g.lattice(),
		h:           make([]float64, g.Len()),
		halvesApart: [][]int{make([]int, g.Cols)},
		byRows:      make([]float64, g.Rows),
		byHalves:    make([]float64, 2*g.Cols),
		sigma:       -1,
		alongRow:    [][]float64{make([]float64, g.Cols)},
	}
	if g.Hex {
		s.halvesApart = append(s.halvesApart, make([]int, g.Cols))
		s.alongRow = append(s.alongRow, make([]float64, g.Cols))
	}
	return s
}

// around returns η·h for every unit. The result holds until the next call.
func (s *strengths) around(winner int, radius, eta float64) []float64 {
	g := s.grid
	winnerRow, winnerCol := g.Cell(winner)
	for parity, apart := range s.halvesApart {
		first := g.Halves(parity, 0) - g.Halves(winnerRow, winnerCol)
		for col := range apart {
			apart[col] = g.Gap(first+2*col, 2*g.Cols)
		}
	}
	if s.shape == Bubble {
		s.bubble(winnerRow, radius, eta)
	} else {
		s.gaussian(winnerRow, radius, eta)
	}
	return s.h
}

// bubble is h = 1 inside the square or hexagon of the given radius, and 0 outside.
func (s *strengths) bubble(winnerRow int, radius, eta float64) {
	g := s.grid
	clear(s.h)
	for row := range g.Rows {
		rowsApart := g.Gap(row-winnerRow, g.Rows)
		if float64(g.Ring(rowsApart, 0)) > radius {
			continue // the whole row is outside
		}
		h := s.h[row*g.Cols:][:g.Cols]
		for col, halves := range s.halvesApart[g.Parity(row)][:len(h)] {
			if float64(g.Ring(rowsApart, halves)) <= radius {
				h[col] = eta
			}
		}
	}
}

// gaussian is h = exp(−d²/2σ²). Since d² = down² + along², that is exp(−down²/2σ²)·exp(−along²/2σ²).
func (s *strengths) gaussian(winnerRow int, sigma, eta float64) {
	g := s.grid
	if sigma != s.sigma {
		falloff := 1 / (2 * sigma * sigma)
		bell(s.byRows, falloff*g.RowGapSquared())
		bell(s.byHalves, falloff/4)
		s.sigma = sigma
	}
	for parity, apart := range s.halvesApart {
		along := s.alongRow[parity][:len(apart)]
		for col, halves := range apart {
			along[col] = s.byHalves[halves]
		}
	}
	for row := range g.Rows {
		down := eta * s.byRows[g.Gap(row-winnerRow, g.Rows)]
		h := s.h[row*g.Cols:][:g.Cols]
		for col, along := range s.alongRow[g.Parity(row)][:len(h)] {
			h[col] = down * along
		}
	}
}

// bell sets values[k] to exp(−falloff·k²), to twelve digits. The ratio of each value to the one
// before falls by a constant factor, so most values take two products and no Exp.
func bell(values []float64, falloff float64) {
	const (
		restart = 32     // often enough that rounding errors stay under 10⁻¹³
		least   = 1e-100 // smaller factors move nothing, and their products would be slow denormal numbers
	)
	value, ratio := 1.0, exact.Exp(-falloff)
	factor := ratio * ratio
	for k := range values {
		if k%restart == 0 && k > 0 {
			value = exact.Exp(-falloff * float64(k*k))
			ratio = exact.Exp(-falloff * float64(2*k+1))
		}
		if value < least {
			clear(values[k:])
			return
		}
		values[k] = value
		value *= ratio
		ratio *= factor
	}
}
