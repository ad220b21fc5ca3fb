package nearest

import (
	"runtime"
	"slices"
)

// A unit meets its arrivals and departures in row order, however many goroutines there are.

// countByUnits gives each goroutine a share of the units.
func (p *Partition) countByUnits(changed int) {
	share := p.units.n
	if changed*p.units.cols > chunkWork/4 {
		share = wholes(share, runtime.GOMAXPROCS(0))
	}
	inChunks(p.units.n, share, func() func(int, int) {
		return func(first, end int) {
			for k := range p.moves {
				p.countMoves(k, first, end)
			}
		}
	})
}

// countMoves takes the moves of chunk k into the sums of units [first, end).
func (p *Partition) countMoves(k, first, end int) {
	const batch = 16 // rows that are fetched together
	mine := func(j int32) bool { return first <= int(j) && int(j) < end }
	var rows []int
	for moves := range slices.Chunk(p.moves[k], batch) {
		if p.isWide() { // or they have just been searched
			rows = slices.Grow(rows[:0], batch)
			for _, m := range moves {
				if mine(m.from) || mine(m.to) {
					rows = append(rows, k*p.chunk+int(m.sample))
				}
			}
			prefetchRows(p.samples.Data, p.samples.Stride, p.samples.Cols, rows)
		}
		for _, m := range moves {
			if mine(m.from) {
				p.count(k*p.chunk+int(m.sample), int(m.from), -1)
			}
			if mine(m.to) {
				p.count(k*p.chunk+int(m.sample), int(m.to), +1)
			}
		}
	}
}

// isWide reports whether goroutines can each add to some units' sums. Narrower ones would share cache lines.
func (p *Partition) isWide() bool { return p.units.cols >= 16 }

func (p *Partition) total(j int) {
	copy(p.totals.Row(j), p.sums.Row(j))
	AddScaled(p.totals.Row(j), 1, p.lost.Row(j))
}

// count adds sample i to unit j, or with a sign of −1 takes it away.
func (p *Partition) count(i, j, sign int) {
	switch {
	case p.units.gaps:
		p.countMeasured(p.samples.Row(i), j, float64(sign))
	case p.units.cols < 4: // less than a vector
		addExactly(p.sums.Row(j), p.lost.Row(j), float64(sign), p.samples.Row(i))
	default:
		kernel.addExactly(p.sums.Row(j), p.lost.Row(j), float64(sign), p.samples.Row(i))
	}
	if p.sizes[j] += sign; p.sizes[j] == 0 {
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
	p.owners[i], p.leads[i] = int32(j), 0
}
