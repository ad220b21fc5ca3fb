// Package feed brings the samples to a training loop: it shuffles their order, and fetches them from memory in time.
package feed

import (
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/simd"
)

// Samples is what the steps of a training read of each sample. A shuffled epoch
// would wait on memory, unless they are fetched a few steps ahead.
type Samples struct {
	X, Targets rows.Matrix
	Classes    []int
	Shuffled   bool
}

// StepsAhead is how long before its step a sample should be fetched.
const StepsAhead = 32

// Prefetch starts to fetch the first few of the listed samples, and returns how many those are.
func (s *Samples) Prefetch(order []int) int {
	if !s.Shuffled {
		return len(order)
	}
	const queue = 1024 // bytes that the CPU can fetch at once
	order = order[:min(len(order), 1+queue/max(8*s.X.Cols, 64))]
	simd.PrefetchRows(s.X.Data, s.X.Stride, s.X.Cols, order)
	simd.PrefetchRows(s.Classes, 1, 1, order)
	simd.PrefetchRows(s.Targets.Data, s.Targets.Stride, s.Targets.Cols, order)
	return len(order)
}
