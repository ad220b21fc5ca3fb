package nearest

import (
	"math"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/simd"
)

// SkippingGaps says whether a NaN in a sample is a gap, and returns u. A sample
// with gaps is measured against the units, and pulls them, in its other columns alone.
func (u *Units) SkippingGaps(skip bool) *Units {
	u.gaps = skip
	return u
}

// hasGaps reports whether x has gaps to skip.
func (u *Units) hasGaps(x []float64) bool { return u.gaps && rows.HasGap(x) }

// searchWithGaps is search for a sample with gaps. If there are rates, it first pulls the units towards it.
// The columns of the gaps are 0 meanwhile, in the sample and the weights, so they add nothing and move nothing.
func (u *Units) searchWithGaps(x, rates []float64) []float64 {
	if u.setAside == nil {
		u.setAside = make([]float64, len(u.blocks))
		u.filled = make([]float64, u.cols)
	}
	swapGaps := func() {
		spare := 0
		for c, v := range x {
			for line := c; math.IsNaN(v) && line*blockUnits < len(u.blocks); line += u.cols {
				w, zeros := blockLine(u.blocks, line), blockLine(u.setAside, spare)
				*w, *zeros = *zeros, *w
				spare++
			}
		}
	}
	for c, v := range x {
		u.filled[c] = v
		if math.IsNaN(v) {
			u.filled[c] = 0
		}
	}
	swapGaps()
	u.measure(u.filled, u.filled, rates)
	swapGaps()
	return u.costs
}

// blockLine returns a line of the blocks, which is one column of one block.
func blockLine(blocks []float64, line int) *[blockUnits]float64 {
	return (*[blockUnits]float64)(blocks[line*blockUnits:])
}

// countWithGaps is the part of count that adds up a sample which may have gaps.
func (p *Partition) countWithGaps(x []float64, j int, sign float64) {
	sums, lost, counts := p.sums.Row(j), p.lost.Row(j), p.counts.Row(j)
	for c, v := range x {
		if math.IsNaN(v) {
			continue
		}
		simd.AddExactly(sums[c:c+1], lost[c:c+1], sign, x[c:c+1])
		counts[c] += sign
		if counts[c] == 0 {
			sums[c] = 0
			lost[c] = 0
		}
	}
}

// Counts returns how many samples of unit j have each column, or nil if the units skip no gaps.
func (p *Partition) Counts(j int) []float64 {
	if !p.units.gaps {
		return nil
	}
	return p.counts.Row(j)
}

// CostWithGaps is Cost over the columns that x has, scaled up to all of them,
// so that the costs of different samples can be compared and added.
func (m Metric) CostWithGaps(x, w []float64) float64 {
	var roomX, roomW [64]float64
	cost := m.Cost(rows.Measured(roomX[:], x, x), rows.Measured(roomW[:], w, x))
	if m == Cosine {
		return cost
	}
	return cost / rows.Coverage(x)
}
