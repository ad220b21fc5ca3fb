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
const Lead = 12

// Prefetch starts to fetch the first few of the listed samples, and returns how many those are.
func (f *Feed) Prefetch(samples []int) int {
	if !f.Shuffled {
		return len(samples)
	}
	if f.X.Cols > 16 {
		samples = samples[:1] // more would fill the CPU's queue
	} else {
		samples = samples[:min(len(samples), 8)]
	}
	if f.sketch != nil {
		prefetchRows(f.sketch.values, f.sketch.cols, f.sketch.cols, samples)
	} else {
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
