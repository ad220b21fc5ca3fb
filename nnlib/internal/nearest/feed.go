package nearest

import "github.com/nnlab-go/nnlab/nnlib/internal/rows"

// Feed is what the steps of a training read of each sample. A shuffled epoch
// would wait on memory, so the feed fetches the samples a few steps ahead.
type Feed struct {
	X, Targets rows.Matrix
	Classes    []int
	Shuffled   bool

	sketch *Sketch
}

// Lead is how many steps ahead samples should be fetched.
const Lead = 32

// Prefetch starts to fetch the first few of the listed samples, and returns how many those are.
func (f *Feed) Prefetch(samples []int) int {
	if !f.Shuffled {
		return len(samples)
	}
	const queue = 1024 // bytes that the CPU can fetch at once
	if f.sketch != nil {
		samples = samples[:min(len(samples), 1+queue/(2*f.X.Cols))]
		prefetchRows(f.sketch.values, f.sketch.cols, f.sketch.cols, samples)
	} else {
		samples = samples[:min(len(samples), 1+queue/max(8*f.X.Cols, 64))]
		prefetchRows(f.X.Data, f.X.Stride, f.X.Cols, samples)
	}
	prefetchRows(f.Classes, 1, 1, samples)
	prefetchRows(f.Targets.Data, f.Targets.Stride, f.Targets.Cols, samples)
	return len(samples)
}

// Expect tells the feed that so many threshold units will read each sample, for so many epochs.
func (f *Feed) Expect(units, epochs int) {
	// Memory cannot supply shuffled samples as fast as a lone unit takes them.
	if f.Shuffled && units == 1 && epochs > 2 {
		f.sketch = NewSketch(f.X)
	}
}

// Sample returns sample i, for threshold units.
func (f *Feed) Sample(i int) Sample { return Sample{X: f.X.Row(i), sketch: f.sketch.Row(i)} }
