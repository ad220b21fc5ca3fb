package nearest

import (
	"math"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// SkippingGaps says whether a NaN in a sample is a gap, and returns u. A sample
// with gaps is measured against the units, and pulls them, in its other columns alone.
func (u *Units) SkippingGaps(skip bool) *Units {
	u.gaps = skip
	return u
}

// skips is all that samples without gaps pay for them.
func (u *Units) skips(x []float64) bool { return u.gaps && rows.HasGap(x) }

// searchMeasured is search for a sample with gaps. If there are rates, it first pulls the units towards it.
// The columns of the gaps are 0 meanwhile, in the sample and the weights, so they add nothing and move nothing.
func (u *Units) searchMeasured(x, rates []float64) []float64 {
	if u.hidden == nil {
		u.hidden, u.filled = make([]float64, len(u.blocks)), make([]float64, u.cols)
	}
	swapGaps := func() {
		spare := 0
		for c, v := range x {
			for line := c; math.IsNaN(v) && line*blockUnits < len(u.blocks); line += u.cols {
				w, zeros := lanes(u.blocks, line), lanes(u.hidden, spare)
				*w, *zeros = *zeros, *w
				spare++
			}
		}
	}
	for c, v := range x {
		if u.filled[c] = v; math.IsNaN(v) {
			u.filled[c] = 0
		}
	}
	swapGaps()
	u.measure(u.filled, u.filled, rates)
	swapGaps()
	return u.costs
}

// lanes returns a line of some blocks: one column of one of them.
func lanes(blocks []float64, line int) *[blockUnits]float64 {
	return (*[blockUnits]float64)(blocks[line*blockUnits:])
}

// pullMeasured is Pull for a sample that may have gaps, given the unit's lane.
func pullMeasured(lane, x []float64, rate float64) {
	for c, v := range x {
		if !math.IsNaN(v) {
			lane[c*blockUnits] = pulled(lane[c*blockUnits], v, rate)
		}
	}
}

// countMeasured is the part of count that adds up a sample which may have gaps.
func (p *Partition) countMeasured(x []float64, j int, sign float64) {
	sums, lost, counts := p.sums.Row(j), p.lost.Row(j), p.counts.Row(j)
	for c, v := range x {
		if math.IsNaN(v) {
			continue
		}
		addExactly(sums[c:c+1], lost[c:c+1], sign, x[c:c+1])
		if counts[c] += sign; counts[c] == 0 {
			sums[c], lost[c] = 0, 0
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
