package nearest

import "slices"

// A strip is some of the samples of one cluster.
type strip struct {
	rows    []int
	cluster int
	last    bool // of its cluster
}

const stripRows = 8 * blockUnits

func stripsOf(clusters []int, k int) (strips []strip) {
	members := make([][]int, k)
	for i, c := range clusters {
		members[c] = append(members[c], i)
	}
	for c, left := range members {
		for rows := range slices.Chunk(left, stripRows) {
			left = left[len(rows):]
			strips = append(strips, strip{rows, c, len(left) == 0})
		}
	}
	return strips
}

// ClusterDistances calls visit with the sum of the Euclidean distances from
// sample i to the members of cluster c, for each sample and each of the k clusters
// that has members. Calls for different samples may come from different goroutines.
//
// Its squares are fused with their sums, so a distance may differ from Distance
// in the last bits. It is still the same on every CPU, and 0 between equal rows.
func ClusterDistances(samples Rows, clusters []int, k int, visit func(i, c int, sum float64)) {
	// Each sample meets the strips in order, whatever the threads do, so one running sum is enough.
	running := make([]float64, samples.N)
	meet := func(i int, s *strip, sum float64) {
		if running[i] += sum; s.last {
			visit(i, s.cluster, running[i])
			running[i] = 0
		}
	}
	// Each strip in turn stands in for the units. The later ones file past it, and a distance serves both its ends.
	strips, units := stripsOf(clusters, k), &Units{cols: samples.Cols}
	totals := NewRows(len(strips), stripRows)
	for ; len(strips) > 0; strips = strips[1:] {
		own := &strips[0]
		units.refill(samples, own.rows)
		Share(len(strips), len(own.rows)*(samples.Cols+16)*blockUnits, func() func(from, to int) {
			four, squares := new([rowsAtOnce][]float64), NewRows(rowsAtOnce, len(units.costs))
			return func(from, to int) {
				for s := from; s < to; s++ {
					clear(totals.Row(s))
					for rows := range slices.Chunk(strips[s].rows, rowsAtOnce) {
						for r := range four {
							four[r] = samples.Row(rows[min(r, len(rows)-1)])
						}
						kernel.fusedSquares(squares.Data, units.blocks, four)
						for r, i := range rows {
							if sum := kernel.addRoots(totals.Row(s), squares.Row(r)); s > 0 {
								meet(i, own, sum)
							}
						}
					}
				}
			}
		})
		for s := range strips {
			for j, i := range own.rows {
				meet(i, &strips[s], totals.Row(s)[j])
			}
		}
	}
}

// refill replaces all the units by the listed samples.
func (u *Units) refill(samples Rows, rows []int) {
	u.n = len(rows)
	u.costs = u.newCosts()
	u.blocks = u.blocks[:0]
	for range u.cols {
		u.blocks = append(u.blocks, u.costs...)
	}
	for j, i := range rows {
		u.Set(j, samples.Row(i))
	}
}
