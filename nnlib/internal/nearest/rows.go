// Package nearest finds winners and moves weights for every network.
package nearest

import "math"

// Rows is a view of a row-major matrix.
type Rows struct {
	Data            []float64
	N, Cols, Stride int
}

// NewRows returns n rows of zeros.
func NewRows(n, cols int) Rows {
	return Rows{make([]float64, n*cols), n, cols, cols}
}

// Row returns row i, without copying it.
func (r Rows) Row(i int) []float64 {
	start := i * r.Stride
	return r.Data[start : start+r.Cols : start+r.Cols]
}

// Clone returns a compact copy.
func (r Rows) Clone() Rows {
	clone := NewRows(r.N, r.Cols)
	for i := range r.N {
		copy(clone.Row(i), r.Row(i))
	}
	return clone
}

// Prefetch hints that row i will be read soon.
func (r Rows) Prefetch(i int) {}

// MaxAbs returns the largest absolute value, or NaN if any value is NaN.
func (r Rows) MaxAbs() float64 {
	largest := 0.0
	for i := range r.N {
		for _, v := range r.Row(i) {
			largest = max(largest, math.Abs(v))
		}
	}
	return largest
}
