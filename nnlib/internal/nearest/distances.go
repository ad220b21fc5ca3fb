package nearest

import (
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// Gaps holds the squared distance from each sample to the nearest of those chosen so far, for k-means++.
type Gaps struct {
	Each []float64

	samples rows.Matrix
	closer  [][]narrowing // for each chunk
}

// A narrowing says that a candidate would narrow the gap of a sample, counted from the start of its chunk.
type narrowing struct {
	sample, candidate int32
	gap               float64
}

// gapChunk fixes the order in which gaps are added up.
const gapChunk = 4096

// NewGaps returns the gaps before any sample is chosen, which are infinite.
func NewGaps(samples rows.Matrix) *Gaps {
	return &Gaps{slices.Repeat([]float64{math.Inf(1)}, samples.N), samples, make([][]narrowing, wholes(samples.N, gapChunk))}
}

// Choose takes the first of up to 32 candidates that leaves the least sum of gaps, and returns its place and that sum.
func (g *Gaps) Choose(candidates rows.Matrix) (best int, sum float64) {
	units, sums := NewUnits(candidates, Euclidean), rows.New(wholes(g.samples.N, gapChunk), candidates.N)
	inChunks(g.samples.N, gapChunk, func() func(from, to int) {
		costs := units.newFour()
		return func(from, to int) {
			var left [32]float64
			closer := g.closer[from/gapChunk][:0]
			for i := from; i < to; i++ {
				if i%rowsAtOnce == 0 {
					costs.measure(kernel.squares, g.samples, i)
				}
				gap := g.Each[i]
				for j, cost := range costs.of(i % rowsAtOnce) {
					if cost < gap {
						left[j%32] += cost
						closer = append(closer, narrowing{int32(i - from), int32(j), cost})
					} else {
						left[j%32] += gap
					}
				}
			}
			g.closer[from/gapChunk] = closer
			copy(sums.Row(from/gapChunk), left[:])
		}
	})
	totals := sums.Row(0)
	for k := 1; k < sums.N; k++ {
		AddScaled(totals, 1, sums.Row(k))
	}
	best = slices.Index(totals, slices.Min(totals))
	for k, closer := range g.closer {
		for _, c := range closer {
			if int(c.candidate) == best {
				g.Each[k*gapChunk+int(c.sample)] = c.gap
			}
		}
	}
	return best, totals[best]
}
