package rows

import "math"

// Sum adds up the components of v.
func Sum(v []float64) float64 {
	sum := 0.0
	for _, term := range v {
		sum += term
	}
	return sum
}

// Dot returns x·w.
func Dot(x, w []float64) float64 {
	sum := 0.0
	for i := range x {
		sum += float64(x[i] * w[i])
	}
	return sum
}

// Length returns ‖x‖.
func Length(x []float64) float64 { return math.Sqrt(Dot(x, x)) }

// SquaredDistance returns ‖x − w‖².
func SquaredDistance(x, w []float64) float64 {
	sum := 0.0
	for i := range x {
		d := x[i] - w[i]
		sum += float64(d * d)
	}
	return sum
}

// Distance returns ‖x − w‖.
func Distance(x, w []float64) float64 { return math.Sqrt(SquaredDistance(x, w)) }

// ArgMax returns the first index of the largest value.
func ArgMax[T int | float64](v []T) int {
	best := 0
	for i := range v {
		if v[i] > v[best] {
			best = i
		}
	}
	return best
}

// Fingerprint is the same for equal vectors, and almost never for others.
func Fingerprint(v []float64) uint64 {
	var hash uint64
	for _, component := range v {
		if component != 0 { // 0 and −0 are equal
			hash ^= math.Float64bits(component)
		}
		hash = (hash ^ hash>>32 + 1) * 0x9e3779b97f4a7c15
	}
	return hash
}
