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

// searchMeasured shows the kernel a layer that has only the columns of x, a block at a time.
func (u *Units) searchMeasured(x []float64) []float64 {
	u.settle()
	u.narrowX = rows.Measured(u.narrowX, x, x)
	if len(u.narrowX) == 0 {
		return u.costs // the caller refuses such a row
	}
	xLength := rows.Length(u.narrowX)
	if u.narrowBlock == nil {
		u.narrowBlock = make([]float64, u.cols*blockUnits)
	}
	for first := 0; first < u.n; first += blockUnits {
		block, kept := u.blocks[first*u.cols:], 0
		for c, v := range x {
			if !math.IsNaN(v) {
				*lanes(u.narrowBlock, kept) = *lanes(block, c)
				kept++
			}
		}
		costs := u.costs[first:min(first+blockUnits, u.n)]
		kernel.measure[u.metric](costs, u.narrowBlock, u.narrowX, xLength, nil, nil)
	}
	return u.costs
}

// lanes returns column c of a block.
func lanes(block []float64, c int) *[blockUnits]float64 {
	return (*[blockUnits]float64)(block[c*blockUnits:])
}

// pullMeasured is Pull for a sample that may have gaps, given the unit's lane.
func pullMeasured(lane, x []float64, rate float64) {
	for c, v := range x {
		if !math.IsNaN(v) {
			lane[c*blockUnits] = pulled(lane[c*blockUnits], v, rate)
		}
	}
}

// pullAllMeasured is PullAll for a sample with gaps.
func (u *Units) pullAllMeasured(x, rates []float64) {
	for first := 0; first < u.n; first += blockUnits {
		block, rates := u.blocks[first*u.cols:], rates[first:min(first+blockUnits, u.n)]
		for c, v := range x {
			if math.IsNaN(v) {
				continue
			}
			w := lanes(block, c)[:len(rates)]
			for j, rate := range rates {
				w[j] = pulled(w[j], v, rate)
			}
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
