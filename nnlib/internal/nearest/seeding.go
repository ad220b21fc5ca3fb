package nearest

import (
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/parallel"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/simd"
	"github.com/nnlab-go/nnlab/nnlib/internal/vector"
)

// Seeding is the state of k-means++, which chooses starting units one after another.
type Seeding struct {
	// Costs has the squared distance from each sample to the nearest unit so far.
	Costs []float64

	samples rows.Matrix
	savings [][]saving // of the latest candidates, for each chunk of samples
}

// A saving says that a candidate would lower the cost of a sample, counted from the start of its chunk.
type saving struct {
	sample, candidate int32
	newCost           float64
}

const (
	seedingChunk   = 4096 // samples; it fixes the order in which their costs are added up
	mostCandidates = 32
)

// NewSeeding returns the state before any unit is chosen, in which all costs are infinite.
func NewSeeding(samples rows.Matrix) *Seeding {
	return &Seeding{
		Costs:   slices.Repeat([]float64{math.Inf(1)}, samples.N),
		samples: samples,
		savings: make([][]saving, rows.CeilDiv(samples.N, seedingChunk)),
	}
}

// Choose takes the first of up to 32 candidates that leaves the least sum of costs, and returns its place and that sum.
func (s *Seeding) Choose(candidates rows.Matrix) (best int, sum float64) {
	units := NewUnits(candidates, Euclidean)
	sums := rows.New(len(s.savings), candidates.N)
	parallel.InChunks(s.samples.N, seedingChunk, func() parallel.Worker {
		distances := units.newFourRows()
		return func(from, to int) { s.tryCandidates(distances, from, to, sums.Row(from/seedingChunk)) }
	})
	totals := sums.Row(0)
	for k := 1; k < sums.N; k++ {
		vector.AddScaled(totals, 1, sums.Row(k))
	}
	best = slices.Index(totals, slices.Min(totals))
	for k, savings := range s.savings {
		for _, saving := range savings {
			if int(saving.candidate) == best {
				s.Costs[k*seedingChunk+int(saving.sample)] = saving.newCost
			}
		}
	}
	return best, totals[best]
}

// tryCandidates notes the savings in one chunk, and sets the sum of the costs that each candidate would leave there.
func (s *Seeding) tryCandidates(distances *fourRows, from, to int, sums []float64) {
	var left [mostCandidates]float64 // an index modulo its length needs no bounds check
	savings := s.savings[from/seedingChunk][:0]
	for i := from; i < to; i++ {
		if i%rowsAtOnce == 0 {
			distances.measure(simd.Active.Squares, s.samples, i)
		}
		cost := s.Costs[i]
		for j, distance := range distances.of(i % rowsAtOnce) {
			if distance < cost {
				left[j%mostCandidates] += distance
				savings = append(savings, saving{sample: int32(i - from), candidate: int32(j), newCost: distance})
			} else {
				left[j%mostCandidates] += cost
			}
		}
	}
	s.savings[from/seedingChunk] = savings
	copy(sums, left[:])
}
