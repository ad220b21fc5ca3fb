package nearest

import (
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/parallel"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/simd"
)

// stripRows is the most samples that stand in for the units at once.
const stripRows = 8 * blockUnits

// A piece is places [from, to) of the samples in order of cluster: up to stripRows members of one cluster.
type piece struct {
	from, to, cluster int
	last              bool // of its cluster
}

// pairs adds up the distances between samples. Each sample takes the pieces in
// order, whatever the threads do, so one running sum for each is enough.
type pairs struct {
	samples rows.Matrix
	order   []int     // the sample at each place
	running []float64 // by place
	visit   func(i, c int, sum float64)
}

// ClusterDistances calls visit with the sum of the Euclidean distances from
// sample i to the members of cluster c, for each sample and each of the k clusters
// that has members. Calls for different samples may come from different goroutines.
//
// Its squares are fused with their sums, so a distance may differ from Distance
// in the last bits. It is still the same on every CPU, and 0 between equal rows.
func ClusterDistances(samples rows.Matrix, clusters []int, k int, visit func(i, c int, sum float64)) {
	order, pieces := byCluster(clusters, k)
	p := pairs{samples, order, make([]float64, samples.N), visit}
	units, totals := &Units{cols: samples.Cols}, rows.New(len(pieces), stripRows)

	// The first few pieces make a strip, which stands in for the units. It is measured against
	// itself and all later pieces, and is then done.
	for len(pieces) > 0 {
		first, n := pieces[0].from, 1
		for n < len(pieces) && pieces[n].to-first <= stripRows {
			n++
		}
		strip := pieces[:n]
		units.refill(samples, order[first:strip[n-1].to])
		parallel.Share(len(pieces), units.n*(samples.Cols+4)*(samples.N-first)/len(pieces), func() parallel.Worker {
			squares := units.newFourRows()
			return func(from, to int) {
				for s := from; s < to; s++ {
					p.measurePiece(&pieces[s], strip, totals.Row(s), squares)
				}
			}
		})
		parallel.For(units.n, 16*len(pieces), func(from, to int) {
			for s := range pieces {
				for j := from; j < to; j++ {
					p.add(first+j, &pieces[s], totals.Row(s)[j])
				}
			}
		})
		pieces = pieces[n:]
	}
}

func byCluster(clusters []int, k int) (order []int, pieces []piece) {
	members := make([][]int, k)
	for i, c := range clusters {
		members[c] = append(members[c], i)
	}
	for c, ofCluster := range members {
		from := len(order)
		order = append(order, ofCluster...)
		for ; from < len(order); from += stripRows {
			to := min(from+stripRows, len(order))
			pieces = append(pieces, piece{from, to, c, to == len(order)})
		}
	}
	return order, pieces
}

// measurePiece sets totals to the distance from each sample of the strip to all of a
// piece. If the piece lies beyond the strip, the same distances serve its own samples.
func (p *pairs) measurePiece(other *piece, strip []piece, totals []float64, squares *fourRows) {
	first, units := strip[0].from, squares.units
	clear(totals)
	for at := other.from; at < other.to; at += rowsAtOnce {
		for r := range squares.rows {
			squares.rows[r] = p.samples.Row(p.order[min(at+r, other.to-1)])
		}
		simd.Active.FusedSquares(squares.sums.Data, units.blocks, &squares.rows)
		for r := range min(rowsAtOnce, other.to-at) {
			for s := range strip {
				from, to := strip[s].from-first, strip[s].to-first
				sum := simd.Active.AddRoots(totals[from:to], squares.of(r)[from:to])
				if at >= first+units.n {
					p.add(at+r, &strip[s], sum)
				}
			}
		}
	}
}

// add takes the sum of the distances from the sample at a place to all of a piece.
// The last piece of a cluster completes the sample's sum for it.
func (p *pairs) add(place int, other *piece, sum float64) {
	p.running[place] += sum
	if other.last {
		p.visit(p.order[place], other.cluster, p.running[place])
		p.running[place] = 0
	}
}

// refill replaces all the units by the listed samples.
func (u *Units) refill(samples rows.Matrix, listed []int) {
	u.n = len(listed)
	u.costs = u.newCosts()
	u.blocks = slices.Grow(u.blocks[:0], len(u.costs)*u.cols)
	for range u.cols {
		u.blocks = append(u.blocks, u.costs...)
	}
	for j, i := range listed {
		u.Set(j, samples.Row(i))
	}
}
