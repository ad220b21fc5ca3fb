package nearest

import (
	"github.com/nnlab-go/nnlab/nnlib/internal/simd"
	"github.com/nnlab-go/nnlab/nnlib/internal/vector"
)

// countMoves takes the moves of chunk k into the sums. The chunks must come in order, so that
// a unit meets its arrivals and departures in row order however many goroutines there are.
func (p *Partition) countMoves(k int) {
	for _, m := range p.moves[k] {
		if m.from >= 0 {
			p.count(k*p.chunk+int(m.sample), int(m.from), -1)
		}
		p.count(k*p.chunk+int(m.sample), int(m.to), +1)
	}
}

// total sets what Sum returns: the running sum with what it has lost to rounding.
func (p *Partition) total(j int) {
	copy(p.totals.Row(j), p.sums.Row(j))
	vector.AddScaled(p.totals.Row(j), 1, p.lost.Row(j))
}

// count adds sample i to unit j, or with a sign of −1 takes it away.
func (p *Partition) count(i, j, sign int) {
	switch {
	case p.units.gaps:
		p.countWithGaps(p.samples.Row(i), j, float64(sign))
	case p.units.cols < 4: // less than a vector
		simd.AddExactly(p.sums.Row(j), p.lost.Row(j), float64(sign), p.samples.Row(i))
	default:
		simd.Active.AddExactly(p.sums.Row(j), p.lost.Row(j), float64(sign), p.samples.Row(i))
	}
	p.sizes[j] += sign
	if p.sizes[j] == 0 {
		clear(p.sums.Row(j))
		clear(p.lost.Row(j))
	}
}

// Size returns the number of samples of unit j.
func (p *Partition) Size(j int) int { return p.sizes[j] }

// Sum returns the sum of the samples of unit j, to be read before the partition next changes.
func (p *Partition) Sum(j int) []float64 { return p.totals.Row(j) }

// Move gives sample i to unit j.
func (p *Partition) Move(i, j int) {
	p.count(i, p.Owner(i), -1)
	p.count(i, j, +1)
	p.total(p.Owner(i))
	p.total(j)
	p.owners[i] = int32(j)
	p.leads[i] = 0
}
