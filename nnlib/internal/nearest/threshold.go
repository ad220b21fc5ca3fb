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

// Fires returns 1 if x·w is above theta or, if orEquals, equal to it, and otherwise 0.
func Fires(in *Sample, w []float64, theta float64, orEquals bool) float64 {
	x, sketch := in.X, in.sketch
	if sketch != nil {
		// The margin is the sketch's error, with a little over for the sum's and for underflow.
		sum, size := kernel.sketchDot(sketch, w[:len(sketch)])
		if math.Abs(sum-theta) > 0x1.1p-8*size+0x1p-1000 {
			return float64(oneIf(sum > theta))
		}
	} else if len(x) >= 12 {
		// In whatever order n terms are added, the error is under n·2⁻⁵³ of their
		// absolute sum. The margin is twice what two such sums can differ by.
		sum, size := kernel.roughDot(x, w[:len(x)])
		if math.Abs(sum-theta) > float64(len(x))*0x1p-51*size {
			return float64(oneIf(sum > theta))
		}
	}
	sum := rows.Dot(x, w)
	if orEquals {
		return float64(oneIf(sum >= theta))
	}
	return float64(oneIf(sum > theta))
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
