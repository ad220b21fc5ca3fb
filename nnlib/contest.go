package nnlib

import (
	"cmp"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// Contest records how the winner of a sample was found.
type Contest struct {
	X      []float64
	Metric Metric
	// Scores has each unit's squared Euclidean distance, cosine, inner product or Manhattan distance.
	Scores []float64
	// Biases has each unit's bias under a conscience, and is otherwise nil.
	Biases []float64
	Winner int

	// rivals are the few best units with their weights, which Explain works through.
	rivals []Move
}

// Move records the update of one unit: After = Before + Rate·(x − Before).
type Move struct {
	Unit          int
	Rate          float64
	Before, After []float64
}

const mostRivals = 6

// layer is a competitive layer in training. Each method records what it did if it is given somewhere to.
type layer struct {
	units      *nearest.Units
	metric     Metric
	conscience *conscience // nil for a fair contest
}

func newLayer(weights nearest.Rows, metric Metric) layer {
	return layer{units: nearest.NewUnits(weights, nearest.Metric(metric)), metric: metric}
}

func (l *layer) Weights() nearest.Rows { return l.units.Rows() }

// compete returns the winner for x.
func (l *layer) compete(x []float64, record *Contest) (winner int) {
	if l.conscience != nil {
		winner = l.conscience.compete(l.units, x, record)
	} else {
		winner = l.units.Nearest(x)
	}
	if record != nil {
		l.record(x, winner, record)
	}
	return winner
}

func (l *layer) record(x []float64, winner int, record *Contest) {
	costs := l.units.Costs(nil, x)
	record.X, record.Metric, record.Scores, record.Winner = slices.Clone(x), l.metric, costs, winner
	rivals := best(len(costs), mostRivals, func(j int) float64 { return costs[j] })
	if !slices.Contains(rivals, winner) {
		rivals = append(rivals, winner)
	}
	for _, j := range rivals {
		record.rivals = append(record.rivals, Move{Unit: j, Before: l.units.Unit(nil, j)})
	}
	if l.metric == Cosine || l.metric == Dot {
		for j := range costs {
			record.Scores[j] = 0 - costs[j] // the search minimises, so it negates a similarity
		}
	}
}

// pull does w ← w + rate·(x − w) for unit j.
func (l *layer) pull(j int, x []float64, rate float64, record *[]Move) {
	if record == nil {
		l.units.Pull(j, x, rate)
		return
	}
	before := l.units.Unit(nil, j)
	l.units.Pull(j, x, rate)
	*record = append(*record, Move{j, rate, before, l.units.Unit(nil, j)})
}

// mostMoves bounds the record of a step that moves a whole map.
const mostMoves = 12

// pullAll pulls every unit at its own rate, and records those that are pulled hardest.
func (l *layer) pullAll(x, rates []float64, record *[]Move) {
	if record == nil {
		l.units.PullAll(x, rates)
		return
	}
	for _, j := range best(len(rates), mostMoves, func(j int) float64 { return -rates[j] }) {
		if rates[j] > 0 {
			*record = append(*record, Move{Unit: j, Rate: rates[j], Before: l.units.Unit(nil, j)})
		}
	}
	l.units.PullAll(x, rates)
	for m, move := range *record {
		(*record)[m].After = l.units.Unit(nil, move.Unit)
	}
}

// best returns the indices of the lowest costs, at most the given number, in index order.
func best(n, most int, cost func(int) float64) []int {
	indices := make([]int, n)
	for j := range indices {
		indices[j] = j
	}
	slices.SortFunc(indices, func(a, b int) int { return cmp.Or(cmp.Compare(cost(a), cost(b)), a-b) })
	return slices.Sorted(slices.Values(indices[:min(n, most)]))
}
