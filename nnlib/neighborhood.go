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
	strengths   []float64
}

func newInfluence(g Grid, shape Neighborhood) *influence {
	return &influence{g, shape, make([]float64, g.Rows), make([]float64, 2*g.Cols), make([]float64, g.Len())}
}

// around returns scale·h for every unit. The result holds until the next call.
func (f *influence) around(winner int, radius, scale float64) []float64 {
	if f.shape == Bubble {
		for j := range f.strengths {
			f.strengths[j] = 0
			if float64(f.Ring(winner, j)) <= radius {
				f.strengths[j] = scale
			}
		}
		return f.strengths
	}
	// The Gaussian is a factor for the rows apart times one for the columns apart.
	falloff := 1 / (2 * radius * radius)
	bell(f.down, falloff*f.rowGapSquared())
	bell(f.along, falloff/4)
	for j := range f.strengths {
		rows, halves := f.offset(winner, j)
		f.strengths[j] = scale * f.down[rows] * f.along[halves]
	}
	return f.strengths
}

// bell sets dst[k] to exp(−falloff·k²).
func bell(dst []float64, falloff float64) {
	dst[0] = 1
	for k := 1; k < len(dst); k++ {
		dst[k] = 0
		// Smaller factors move nothing, and their products would be slow denormal numbers.
		if exponent := falloff * float64(k*k); exponent < 230 {
			dst[k] = exact.Exp(-exponent)
		}
	}
}

// shrinkingRadius goes from a share of the map's longer side down to 0.5.
func shrinkingRadius(g Grid, share float64) Schedule {
	return Geometric(max(share*float64(max(g.Rows, g.Cols)), 0.5), 0.5)
}
