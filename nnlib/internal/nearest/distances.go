package nearest

// Gaps sets dst[i] to the lesser of limits[i] and the squared distance from sample i to w.
func Gaps(dst, limits []float64, samples Rows, w []float64) {
	for i := range samples.N {
		dst[i] = min(limits[i], SquaredDistance(samples.Row(i), w))
	}
}

// ClusterDistances calls visit for each sample, possibly from several
// goroutines, with the sum of its Euclidean distances to the members of each of k clusters.
func ClusterDistances(samples Rows, clusters []int, k int, visit func(i int, sums []float64)) {
	sums := make([]float64, k)
	for i := range samples.N {
		clear(sums)
		for other, c := range clusters {
			sums[c] += Distance(samples.Row(i), samples.Row(other))
		}
		visit(i, sums)
	}
}
