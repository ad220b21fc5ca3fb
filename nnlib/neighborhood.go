package nnlib

import (
	"cmp"
	"fmt"

	"github.com/nnlab-go/nnlab/internal/exact"
)

// Neighborhood says how strongly a map's winner draws the units round it along.
type Neighborhood int

// The neighbourhoods.
const (
	Gaussian Neighborhood = iota // h = exp(−d²/2σ²) at lattice distance d; the radius is σ
	Bubble                       // h = 1 in the book's square or hexagon of that radius, and 0 outside
)

var neighborhoodNames = []string{"Gaussian", "Bubble"}

func (n Neighborhood) String() string { return optionName(n, neighborhoodNames) }

// Strengths returns h for every unit of the grid, given the winner. A radius of 0 leaves the winner alone.
func (n Neighborhood) Strengths(g Grid, winner int, radius float64) ([]float64, error) {
	if err := cmp.Or(g.check(), checkOption("Neighborhood", n, neighborhoodNames), checkNotNegative("Radius", radius)); err != nil {
		return nil, err
	}
	if winner < 0 || winner >= g.Len() {
		return nil, fmt.Errorf("there is no unit index %d: they run from 0 to %d", winner, g.Len()-1)
	}
	return newInfluence(g, n).around(winner, radius, 1), nil
}

// influence works out neighbourhoods on one grid, without allocating.
type influence struct {
	Grid
	shape       Neighborhood
	down, along []float64 // the Gaussian's factors, by rows and by half columns apart
	radius      float64   // that the factors are for
	apart       [2][]int  // the half columns from the winner to each unit of an even and an odd row
	strengths   []float64
}

func newInfluence(g Grid, shape Neighborhood) *influence {
	return &influence{
		Grid: g, shape: shape, down: make([]float64, g.Rows), along: make([]float64, 2*g.Cols), radius: -1,
		apart: [2][]int{make([]int, g.Cols), make([]int, g.Cols)}, strengths: make([]float64, g.Len()),
	}
}

// around returns scale·h for every unit. The result holds until the next call.
func (f *influence) around(winner int, radius, scale float64) []float64 {
	if f.shape == Gaussian && radius != f.radius {
		falloff := 1 / (2 * radius * radius)
		bell(f.down, falloff*f.rowGapSquared())
		bell(f.along, falloff/4)
		f.radius = radius
	}
	winnerRow, winnerCol := f.cell(winner)
	for parity, apart := range f.apart {
		first := f.halves(parity, 0) - f.halves(winnerRow, winnerCol)
		for col := range apart {
			apart[col] = f.gap(first+2*col, 2*f.Cols)
		}
	}
	for row := range f.Rows {
		rows, apart := f.gap(row-winnerRow, f.Rows), f.apart[row%2]
		strengths := f.strengths[row*f.Cols:][:len(apart)]
		if f.shape == Gaussian {
			// The Gaussian is a factor for the rows apart times one for the columns apart.
			factor, along := scale*f.down[rows], f.along
			for col, halves := range apart {
				strengths[col] = factor * along[halves]
			}
			continue
		}
		clear(strengths)
		if float64(rows) <= radius {
			for col, halves := range apart {
				if float64(f.ring(rows, halves)) <= radius {
					strengths[col] = scale
				}
			}
		}
	}
	return f.strengths
}

// bell sets dst[k] to exp(−falloff·k²). The ratio of each value to the one before
// falls by a constant factor, so most values take two products and no Exp.
func bell(dst []float64, falloff float64) {
	const (
		restart = 32     // often enough that rounding errors stay under 10⁻¹³
		least   = 1e-100 // smaller factors move nothing, and their products would be slow denormal numbers
	)
	value, ratio := 1.0, exact.Exp(-falloff)
	factor := ratio * ratio
	for k := range dst {
		if k%restart == 0 && k > 0 {
			value, ratio = exact.Exp(-falloff*float64(k*k)), exact.Exp(-falloff*float64(2*k+1))
		}
		if value < least {
			clear(dst[k:])
			return
		}
		dst[k], value, ratio = value, value*ratio, ratio*factor
	}
}

// shrinkingRadius goes from a share of the map's longer side down to 0.5.
func shrinkingRadius(g Grid, share float64) Schedule {
	return Geometric(max(share*float64(max(g.Rows, g.Cols)), 0.5), 0.5)
}
