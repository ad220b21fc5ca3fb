package nearest

import (
	"github.com/nnlab-go/nnlab/internal/base/exact"
	"github.com/nnlab-go/nnlab/nnlib/internal/lattice"
)

// Influence works out the neighbourhoods of a map from small tables, without allocating.
// Its Gaussian is the plain formula's to twelve digits, and is the one that defines a map's bits.
type Influence struct {
	grid        lattice.Lattice
	gaussian    bool         // or else a bubble
	down, along []float64    // the Gaussian's factors, by rows and by half columns apart
	radius      float64      // that the factors are for
	apart       [2][]int     // the half columns from the winner to each unit of an even and an odd row
	factors     [2][]float64 // the Gaussian's, for those
	strengths   []float64
}

// NewInfluence returns the Gaussian neighbourhoods of a lattice, or else its bubbles.
func NewInfluence(g lattice.Lattice, gaussian bool) *Influence {
	return &Influence{
		grid:      g,
		gaussian:  gaussian,
		down:      make([]float64, g.Rows),
		along:     make([]float64, 2*g.Cols),
		radius:    -1,
		apart:     [2][]int{make([]int, g.Cols), make([]int, g.Cols)},
		factors:   [2][]float64{make([]float64, g.Cols), make([]float64, g.Cols)},
		strengths: make([]float64, g.Rows*g.Cols),
	}
}

// Around returns scale·h for every unit. The result holds until the next call.
func (f *Influence) Around(winner int, radius, scale float64) []float64 {
	g := f.grid
	if f.gaussian && radius != f.radius {
		falloff := 1 / (2 * radius * radius)
		bell(f.down, falloff*g.RowGapSquared())
		bell(f.along, falloff/4)
		f.radius = radius
	}
	winnerRow, winnerCol := g.Cell(winner)
	kinds := 1 + oneIf(g.Hex) // of rows
	for parity, apart := range f.apart[:kinds] {
		first, factors := g.Halves(parity, 0)-g.Halves(winnerRow, winnerCol), f.factors[parity]
		for col := range apart {
			apart[col] = g.Gap(first+2*col, 2*g.Cols)
			factors[col] = f.along[apart[col]]
		}
	}
	if !f.gaussian {
		clear(f.strengths)
	}
	for row := range g.Rows {
		rows, parity := g.Gap(row-winnerRow, g.Rows), row&(kinds-1)
		strengths := f.strengths[row*g.Cols:][:g.Cols]
		if f.gaussian {
			// The Gaussian is a factor for the rows apart times one for the columns apart.
			down := scale * f.down[rows]
			for col, along := range f.factors[parity][:len(strengths)] {
				strengths[col] = down * along
			}
		} else if float64(rows) <= radius {
			for col, halves := range f.apart[parity][:len(strengths)] {
				if float64(g.Ring(rows, halves)) <= radius {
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
