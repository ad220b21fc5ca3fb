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
	closer  []uint32 // a bit for each candidate that would narrow the sample's gap
}

// gapChunk fixes the order in which gaps are added up.
const gapChunk = 4096

// NewGaps returns the gaps before any sample is chosen, which are infinite.
func NewGaps(samples rows.Matrix) *Gaps {
	return &Gaps{slices.Repeat([]float64{math.Inf(1)}, samples.N), samples, make([]uint32, samples.N)}
}

// Choose takes the first of up to 32 candidates that leaves the least sum of gaps, and returns its place and that sum.
func (g *Gaps) Choose(candidates rows.Matrix) (best int, sum float64) {
	units, sums := NewUnits(candidates, Euclidean), rows.New(wholes(g.samples.N, gapChunk), candidates.N)
	inChunks(g.samples.N, gapChunk, func() func(from, to int) {
		costs := units.newFour()
		return func(from, to int) {
			var left [32]float64
			for i := from; i < to; i++ {
				if i%rowsAtOnce == 0 {
					costs.measure(kernel.squares, g.samples, i)
				}
				gap, closer := math.Float64bits(g.Each[i]), uint32(0)
				for j, cost := range costs.of(i % rowsAtOnce) {
					// Squares sort as their bits do, and comparing those takes no branch.
					least := min(gap, math.Float64bits(cost))
					left[j%32] += math.Float64frombits(least)
					closer |= uint32(oneIf(least < gap)) << (j % 32)
				}
				g.closer[i] = closer
			}
			copy(sums.Row(from/gapChunk), left[:])
		}
	})
	totals := sums.Row(0)
	for k := 1; k < sums.N; k++ {
		AddScaled(totals, 1, sums.Row(k))
	}
	best = slices.Index(totals, slices.Min(totals))
	each(g.samples.N, g.samples.Cols, func(from, to int) {
		for i := from; i < to; i++ {
			if g.closer[i]>>best&1 != 0 {
				g.Each[i] = rows.SquaredDistance(g.samples.Row(i), candidates.Row(best))
			}
		}
	})
	return best, totals[best]
}
