package nearest

import (
	"math"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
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
func (m Metric) Cost(x, w []float64) float64 {
	switch m {
	case Cosine:
		return overLengths(-rows.Dot(x, w), rows.Length(x)*rows.Length(w))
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

// Nearest returns the first of the rows of w that has the lowest Cost. It suits weights that
// are in no Units, because someone else's code changes them.
func (m Metric) Nearest(x []float64, w [][]float64) (winner int) {
	lowest, j := math.Inf(1), 0
	offer := func(cost float64) {
		if cost < lowest {
			winner, lowest = j, cost
		}
		j++
	}
	for m == Euclidean && j+4 <= len(w) {
		var sums four
		a, b, c, d := w[j][:len(x)], w[j+1][:len(x)], w[j+2][:len(x)], w[j+3][:len(x)]
		for i, x := range x {
			sums = sums.plus(square(x-a[i]), square(x-b[i]), square(x-c[i]), square(x-d[i]))
		}
		offer(sums.a)
		offer(sums.b)
		offer(sums.c)
		offer(sums.d)
	}
	for j < len(w) {
		offer(m.Cost(x, w[j]))
	}
	return winner
}

func overLengths(v, lengths float64) float64 {
	if lengths == 0 {
		return 0
	}
	return v / lengths
}

// AddScaled does w ← w + a·x.
func AddScaled(w []float64, a float64, x []float64) { kernel.addScaled(w, a, x[:len(w)]) }

// Combine does w ← a·x + b·y. Either of x and y may be w itself.
func Combine(w []float64, a float64, x []float64, b float64, y []float64) {
	kernel.combine(w, a, x[:len(w)], b, y[:len(w)])
}

// Divide does w ← w/by.
func Divide(w []float64, by float64) { kernel.divide(w, by) }

// Normalize scales w to length 1, unless it is zero.
func Normalize(w []float64) {
	if length := rows.Length(w); length > 0 {
		Divide(w, length)
	}
}
