package nnlib

import (
	"math"

	"github.com/nnlab-go/nnlab/internal/exact"
	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// alongComponents lays the grid on the plane of the first two principal
// components, one standard deviation to each side of the mean.
func alongComponents(x nearest.Rows, g Grid) nearest.Rows {
	x = thin(x, 2000).Clone()
	mean := columnMeans(x)
	for i := range x.N {
		nearest.AddScaled(x.Row(i), -1, mean)
	}
	across, down := removeComponent(x), removeComponent(x)
	if g.Rows > g.Cols {
		across, down = down, across
	}
	w := nearest.NewRows(g.Len(), x.Cols)
	for j := range w.N {
		copy(w.Row(j), mean)
		nearest.AddScaled(w.Row(j), float64(2*(j%g.Cols)-(g.Cols-1))/float64(max(g.Cols-1, 1)), across)
		nearest.AddScaled(w.Row(j), float64(2*(j/g.Cols)-(g.Rows-1))/float64(max(g.Rows-1, 1)), down)
	}
	return w
}

// removeComponent takes the first principal component out of centred data, and
// returns it with the length of its standard deviation. It uses power
// iteration, because gonum's eigenvectors differ from CPU to CPU in the last bit.
func removeComponent(x nearest.Rows) []float64 {
	axis, random := make([]float64, x.Cols), exact.Rand(0)
	for c := range axis {
		axis[c] = random.Float64()
	}
	for range 100 {
		next := make([]float64, x.Cols)
		for i := range x.N {
			nearest.AddScaled(next, nearest.Dot(x.Row(i), axis), x.Row(i))
		}
		largest := oneRow(next).MaxAbs()
		if largest == 0 {
			return next
		}
		nearest.Divide(next, largest) // so that its squared length cannot overflow
		nearest.Normalize(next)
		moved := nearest.Distance(axis, next)
		if axis = next; moved < 1e-12 {
			break
		}
	}
	variance := 0.0
	for i := range x.N {
		y := nearest.Dot(x.Row(i), axis)
		variance += float64(y*y) / float64(x.N)
		nearest.AddScaled(x.Row(i), -y, axis)
	}
	for c := range axis {
		axis[c] *= math.Sqrt(variance)
	}
	return axis
}
