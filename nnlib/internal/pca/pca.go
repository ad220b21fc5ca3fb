// Package pca finds the plane that a map can start from. It uses power iteration,
// because gonum's eigenvectors differ from CPU to CPU in the last bit.
package pca

import (
	"math"

	"github.com/nnlab-go/nnlab/internal/base/exact"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/vector"
)

// Plane returns the mean of the samples and their first two principal components,
// each with the length of its standard deviation.
func Plane(x rows.Matrix) (mean, first, second []float64) {
	x = x.Thin(2000).Clone()
	mean = x.Means()
	for i := range x.N {
		vector.AddScaled(x.Row(i), -1, mean)
	}
	first = removeComponent(x)
	second = removeComponent(x)
	return mean, first, second
}

// removeComponent takes the first principal component out of centred data, and returns it.
func removeComponent(x rows.Matrix) []float64 {
	axis, random := make([]float64, x.Cols), exact.Rand(0)
	for c := range axis {
		axis[c] = random.Float64()
	}
	for range 100 {
		next := make([]float64, x.Cols)
		for i := range x.N {
			vector.AddScaled(next, rows.Dot(x.Row(i), axis), x.Row(i))
		}
		largest := vector.MaxAbs(rows.One(next))
		if largest == 0 {
			return next
		}
		vector.Divide(next, largest) // so that its squared length cannot overflow
		vector.Normalize(next)
		moved := rows.Distance(axis, next)
		axis = next
		if moved < 1e-12 {
			break
		}
	}
	variance := 0.0
	for i := range x.N {
		y := rows.Dot(x.Row(i), axis)
		variance += float64(y*y) / float64(x.N)
		vector.AddScaled(x.Row(i), -y, axis)
	}
	for c := range axis {
		axis[c] *= math.Sqrt(variance)
	}
	return axis
}
