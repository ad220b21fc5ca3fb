package nearest

import (
	"math"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/simd"
)

// Metric says what "nearest" means.
type Metric int

// The metrics. The first four are in the order of nnlib's constants.
const (
	Euclidean Metric = iota
	Cosine
	InnerProduct
	Manhattan
	Overlap
	metrics = iota
)

// Cost defines the contest, which the lowest cost wins: the squared distance,
// minus the cosine, minus the inner product, the Manhattan distance, or minus
// Fuzzy ART's |x ∧ w|, the sum of the lesser of each pair.
// The cosine with a zero vector counts as 0.
//
// Units gets the same bits for a whole layer at once, from the loops in simd/portable_measure.go.
func (m Metric) Cost(x, w []float64) float64 {
	switch m {
	case Cosine:
		return simd.OverLengths(-rows.Dot(x, w), rows.Length(x)*rows.Length(w))
	case InnerProduct:
		return -rows.Dot(x, w)
	case Manhattan:
		sum := 0.0
		for i := range x {
			sum += math.Abs(x[i] - w[i])
		}
		return sum
	case Overlap:
		sum := 0.0
		for i := range x {
			sum += min(x[i], w[i])
		}
		return -sum
	}
	return rows.SquaredDistance(x, w)
}

// Nearest returns the first of the rows of w that has the lowest Cost. It serves a Custom rule,
// whose weights must stay plain rows that the rule can change.
func (m Metric) Nearest(x []float64, w [][]float64) (winner int) {
	lowest, j := math.Inf(1), 0
	offer := func(cost float64) {
		if cost < lowest {
			winner = j
			lowest = cost
		}
		j++
	}
	// Four sums at once keep the CPU busy.
	square := func(v float64) float64 { return float64(v * v) }
	for m == Euclidean && j+4 <= len(w) {
		var sumA, sumB, sumC, sumD float64
		a, b, c, d := w[j][:len(x)], w[j+1][:len(x)], w[j+2][:len(x)], w[j+3][:len(x)]
		for i, x := range x {
			sumA += square(x - a[i])
			sumB += square(x - b[i])
			sumC += square(x - c[i])
			sumD += square(x - d[i])
		}
		offer(sumA)
		offer(sumB)
		offer(sumC)
		offer(sumD)
	}
	for j < len(w) {
		offer(m.Cost(x, w[j]))
	}
	return winner
}
