package nearest

// Gaps sets dst[i] to the lesser of limits[i] and the squared distance from sample i to w.
func Gaps(dst, limits []float64, samples Rows, w []float64) {
	Each(samples.N, 4*samples.Cols, func(from, to int) {
		for i := from; i < to; i++ {
			dst[i] = min(limits[i], SquaredDistance(samples.Row(i), w))
		}
	})
}

// ClusterDistances calls visit for each sample, possibly from several
// goroutines, with the sum of its Euclidean distances to the members of each of k clusters.
func ClusterDistances(samples Rows, clusters []int, k int, visit func(i int, sums []float64)) {
	// A chunk of samples stands in for the units, and all the samples file past it.
	const chunk = 8 * blockUnits
	inChunks(samples.N, chunk, func() func(from, to int) {
		totals, sums := NewRows(k, chunk), make([]float64, k)
		return func(from, to int) {
			units := NewUnits(samples.part(from, to), Euclidean)
			clear(totals.Data)
			for other, c := range clusters {
				kernel.addRoots(totals.Row(c)[:units.n], units.search(samples.Row(other)))
			}
			for j := range units.n {
				for c := range sums {
					sums[c] = totals.Row(c)[j]
				}
				visit(from+j, sums)
			}
		}
	})
}
