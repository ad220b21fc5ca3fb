package rows

import (
	"math"
	"slices"
)

// HasGap reports whether x has a NaN, which stands for a value that was not measured.
func HasGap(x []float64) bool { return slices.ContainsFunc(x, math.IsNaN) }

// Measured appends to dst[:0] the components of v in the columns that x has.
func Measured(dst, v, x []float64) []float64 {
	dst = dst[:0]
	for c := range x {
		if !math.IsNaN(x[c]) {
			dst = append(dst, v[c])
		}
	}
	return dst
}

// Coverage returns the share of its columns that x has. Divided by it, a sum
// over those columns can be compared with that of another sample.
func Coverage(x []float64) float64 {
	measured := 0
	for _, v := range x {
		if !math.IsNaN(v) {
			measured++
		}
	}
	return float64(measured) / float64(len(x))
}

// DistanceWithGaps returns ‖x − y‖ from the columns that both have, its square
// scaled by columns/shared. It is NaN if they share none.
func DistanceWithGaps(x, y []float64) float64 {
	sum, shared := 0.0, 0
	for c := range x {
		if d := x[c] - y[c]; !math.IsNaN(d) {
			sum += float64(d * d)
			shared++
		}
	}
	return math.Sqrt(sum * (float64(len(x)) / float64(shared)))
}
