package nearest

import (
	"math"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// Sample is the input of a threshold unit. One from a Feed may bring a sketch of X, and then X is seldom read.
type Sample struct {
	X      []float64
	sketch []uint16
}

// fewColumns are added up sooner than a kernel is called.
const fewColumns = 9

// Fire sets y[j] to 1 if x·w[j] is above theta[j] or, if orEquals, equal to it, and otherwise to 0.
func Fire(y []float64, in *Sample, w [][]float64, theta []float64, orEquals bool) {
	x, w, theta := in.X, w[:len(y)], theta[:len(y)]
	var margin float64 // by which a rough sum in y may be wrong
	switch {
	case len(x) <= fewColumns:
		for j := range y {
			y[j] = float64(fires(rows.Dot(x, w[j]), theta[j], orEquals))
		}
		return
	case in.sketch != nil:
		// The sketch's error, with a little over for the sum's and for underflow.
		margin = 0x1.1p-8*kernel.sketchDots(y, in.sketch, w) + 0x1p-1000
	default:
		// In whatever order n terms are added, the error is under n·2⁻⁵³ of their
		// absolute sum. The margin is twice what two such sums can differ by.
		margin = float64(len(x)) * 0x1p-51 * kernel.roughDots(y, x, w)
	}
	for j, sum := range y {
		if !(math.Abs(sum-theta[j]) > margin) {
			sum = rows.Dot(x, w[j])
		}
		y[j] = float64(fires(sum, theta[j], orEquals))
	}
}

func fires(sum, theta float64, orEquals bool) int {
	if orEquals {
		return oneIf(sum >= theta)
	}
	return oneIf(sum > theta)
}

// Divider returns a function that gives each sample the second of two labels if a
// lone unit fires for it, and otherwise the first. It serves one goroutine.
func Divider(w [][]float64, theta []float64, orEquals bool, two []string) func(x rows.Matrix, labels []string) {
	if len(w[0]) <= fewColumns {
		return func(x rows.Matrix, labels []string) {
			w, theta, two := w[0], theta[0], [2]string(two)
			for i := range labels {
				labels[i] = two[fires(rows.Dot(w, x.Data[i*x.Stride:][:len(w)]), theta, orEquals)]
			}
		}
	}
	y := make([]float64, 1)
	return func(x rows.Matrix, labels []string) {
		for i := range labels {
			Fire(y, &Sample{X: x.Row(i)}, w, theta, orEquals)
			labels[i] = two[int(y[0])]
		}
	}
}

// oneIf compiles to no branch, which matters where the CPU cannot guess b.
func oneIf(b bool) (n int) {
	if b {
		n = 1
	}
	return n
}

// Sketch is a copy of samples in a quarter of the memory: the upper half of each
// value's float32, which is right to 1 part in 2⁸. A nil Sketch has nil rows.
type Sketch struct {
	values []uint16
	cols   int
}

// NewSketch returns nil for samples that are few or narrow enough to be read as fast as a sketch.
func NewSketch(samples rows.Matrix) *Sketch {
	if samples.Cols < 24 || samples.N*samples.Cols < 1<<21 {
		return nil
	}
	s := &Sketch{make([]uint16, samples.N*samples.Cols), samples.Cols}
	each(samples.N, samples.Cols, func(from, to int) {
		for i := from; i < to; i++ {
			shorten(s.Row(i), samples.Row(i))
		}
	})
	return s
}

func shorten(sketch []uint16, x []float64) {
	const nan = 0x7fc0
	for c, v := range x[:len(sketch)] {
		sketch[c] = uint16((math.Float32bits(float32(v)) + 0x8000) >> 16)
		// A value that is not 0 but too small for that becomes NaN, as a huge one becomes Inf. Neither passes a margin.
		if math.Float64bits(v)<<1-1 < math.Float64bits(0x1p-126)<<1 {
			sketch[c] = nan
		}
	}
}

// Row returns the sketch of sample i.
func (s *Sketch) Row(i int) []uint16 {
	if s == nil {
		return nil
	}
	return s.values[i*s.cols:][:s.cols]
}
