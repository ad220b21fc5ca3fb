package nnlib

import (
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/vector"
)

// layer is a competitive layer in training, which maps and LVQ have too.
type layer struct {
	units      *nearest.Units
	metric     Metric
	conscience *conscience // nil for a fair contest
	record     *layerRecord
	unit       []float64 // room for one
}

func newLayer(weights rows.Matrix, metric Metric) layer {
	return layer{units: nearest.NewUnits(weights, nearest.Metric(metric)), metric: metric}
}

// layerFor returns a layer that will be shown the plan's samples, gaps and all.
func (p *plan) layerFor(weights rows.Matrix, metric Metric) layer {
	l := newLayer(weights, metric)
	l.units.SkippingGaps(p.gaps)
	return l
}

func (l *layer) weights() rows.Matrix { return l.units.Rows() }

// compete returns the winner for x.
func (l *layer) compete(x []float64) (winner int) {
	if l.conscience != nil {
		winner = l.conscience.compete(l.units, x)
	} else {
		winner = l.units.Nearest(x)
	}
	l.record.addContest(l, x, winner)
	return winner
}

// nearestTwo returns the winner for x and the runner-up.
func (l *layer) nearestTwo(x []float64) (first, second nearest.Match) {
	first, second = l.units.NearestTwo(x)
	l.record.addContest(l, x, first.Unit)
	return first, second
}

// measure appends each unit's cost for x to dst[:0], and returns the winner too.
func (l *layer) measure(dst, x []float64) (costs []float64, winner int) {
	costs = l.units.Costs(dst, x)
	for j, cost := range costs {
		if cost < costs[winner] {
			winner = j
		}
	}
	l.record.addContest(l, x, winner)
	return costs, winner
}

// change lets a function change the weights of unit j.
func (l *layer) change(j int, change func(w []float64)) {
	l.unit = l.units.Unit(l.unit, j)
	change(l.unit)
	l.units.Set(j, l.unit)
}

// pull moves unit j towards x, or with a negative rate away from it.
func (l *layer) pull(j int, x []float64, rate float64) {
	if l.record != nil {
		l.record.beginMove(l, j, rate)
		defer l.record.endMoves(l)
	}
	pull(l.units.Edit(j), x, rate)
}

// pullAll pulls every unit at its own rate. The code for that is in internal/simd/portable_pull.go.
func (l *layer) pullAll(x, rates []float64) {
	if l.record != nil {
		l.record.beginHardestMoves(l, rates)
		defer l.record.endMoves(l)
	}
	l.units.PullAll(x, rates)
}

// setToMean sets unit j to sum/total. Where samples have gaps, each
// column has a total of its own in totals, and stays if that is 0.
func (l *layer) setToMean(j int, sum []float64, total float64, totals []float64) {
	l.change(j, func(w []float64) {
		if totals == nil {
			copy(w, sum)
			vector.Divide(w, total)
		}
		for c, total := range totals {
			if total > 0 {
				w[c] = sum[c] / total
			}
		}
	})
}

// mostMoves bounds the record of a step that moves a whole map, and mostRivals that of a contest.
const (
	mostMoves  = 12
	mostRivals = 6
)

// layerRecord is what a layer did in a watched step.
type layerRecord struct {
	contest Contest
	moves   []Move
}

func (r *layerRecord) addContest(l *layer, x []float64, winner int) {
	if r != nil {
		r.contest = l.contest(x, winner)
	}
}

// beginMove records unit j as it is before a pull.
func (r *layerRecord) beginMove(l *layer, j int, rate float64) {
	r.moves = append(r.moves, Move{Unit: j, Rate: rate, Before: l.units.Unit(nil, j)})
}

// beginHardestMoves is beginMove for the units that will be pulled hardest.
func (r *layerRecord) beginHardestMoves(l *layer, rates []float64) {
	for _, j := range rows.Lowest(len(rates), mostMoves, func(j int) float64 { return -rates[j] }) {
		if rates[j] > 0 {
			r.beginMove(l, j, rates[j])
		}
	}
}

// endMoves completes the moves that have been begun, with the units as they are now.
func (r *layerRecord) endMoves(l *layer) {
	for k, move := range r.moves {
		if move.After == nil {
			r.moves[k].After = l.units.Unit(nil, move.Unit)
		}
	}
}

// contest describes how the winner for x has just been found.
func (l *layer) contest(x []float64, winner int) Contest {
	costs := l.units.Costs(nil, x)
	c := Contest{X: slices.Clone(x), Metric: l.metric, Scores: costs, Winner: winner}
	for column, w := range l.units.Unit(nil, winner) {
		if math.IsNaN(x[column]) {
			c.Gaps = append(c.Gaps, column)
			c.X[column] = w
		}
	}
	if l.conscience != nil {
		c.Biases = slices.Clone(l.conscience.biases)
	}
	rivals := rows.Lowest(len(costs), mostRivals, func(j int) float64 { return costs[j] })
	if !slices.Contains(rivals, winner) {
		rivals = append(rivals, winner)
	}
	for _, j := range rivals {
		c.Rivals = append(c.Rivals, Rival{Unit: j, Weights: l.units.Unit(nil, j)})
	}
	if l.metric.isSimilarity() {
		for j := range costs {
			c.Scores[j] = 0 - costs[j] // the search minimises, so it negates a similarity
		}
	}
	return c
}
