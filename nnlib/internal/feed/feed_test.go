package feed

import (
	"testing"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/simd"
)

// The loop calls Prefetch until the order is used up, so each call must take at least one sample.
func TestPrefetchTakesSomeOfTheOrder(t *testing.T) {
	defer func(active simd.Loops) { simd.Active = active }(simd.Active)
	for _, loops := range simd.Available() {
		simd.Active = loops
		for _, cols := range []int{1, 100, 5000} {
			n := 100_000 / cols
			samples := Samples{X: rows.New(n, cols), Classes: make([]int, n), Shuffled: true}
			if taken := samples.Prefetch([]int{0, n - 1}); taken < 1 || taken > 2 {
				t.Errorf("%s took %d of 2 rows of %d columns", loops.Name, taken, cols)
			}
		}
	}
}
