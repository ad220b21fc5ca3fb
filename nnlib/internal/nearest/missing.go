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

// Costs returns the Cost of each sample for its own unit, on a footing on which they can be compared
// and added: that of a sample with gaps is taken over its other columns, and scaled up to all of them.
func (m Metric) Costs(samples, units rows.Matrix, unitOf func(i int) int, gaps bool) []float64 {
	costs := make([]float64, samples.N)
	var narrowX, narrowW []float64
	for i := range costs {
		x, w := samples.Row(i), units.Row(unitOf(i))
		if !gaps {
			costs[i] = m.Cost(x, w)
			continue
		}
		narrowX, narrowW = rows.Measured(narrowX, x, x), rows.Measured(narrowW, w, x)
		if costs[i] = m.Cost(narrowX, narrowW); m != Cosine {
			costs[i] /= rows.Coverage(x)
		}
	}
	return costs
}
