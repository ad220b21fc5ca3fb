package nearest

import (
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// blockUnits is how many units are stored side by side, column by column. Each
// has a vector lane of its own, which adds in the plain loop's order.
const blockUnits = 16

// Units holds the weights of a competitive layer. The lowest index wins a tie.
// It is not safe for concurrent use.
type Units struct {
	n, cols int
	metric  Metric
	blocks  []float64 // [block][column][unit], padded with units of NaNs, which never win
	costs   []float64 // of the latest search, padded likewise

	// PullAll is put off until the next search, so that both take one pass over the weights.
	target, rates []float64

	rows      rows.Matrix // the weights once more, a row a unit
	rowsStale bool

	gaps           bool      // see SkippingGaps
	filled, hidden []float64 // room for a sample without its gaps, and for the weights in their columns
}

// NewUnits copies weights, a row a unit.
func NewUnits(weights rows.Matrix, metric Metric) *Units {
	u := &Units{n: weights.N, cols: weights.Cols, metric: metric}
	u.costs = u.newCosts()
	u.blocks = slices.Repeat(u.costs, u.cols)
	for j := range u.n {
		u.Set(j, weights.Row(j))
	}
	return u
}

func (u *Units) newCosts() []float64 {
	return slices.Repeat([]float64{math.NaN()}, wholes(u.n, blockUnits)*blockUnits)
}

// reader returns the same settled units with buffers of their own, for a goroutine that only searches.
func (u *Units) reader() *Units {
	reader := &Units{n: u.n, cols: u.cols, metric: u.metric, blocks: u.blocks, costs: u.newCosts(), gaps: u.gaps}
	if u.gaps { // such a search writes to them
		reader.blocks = slices.Clone(u.blocks)
	}
	return reader
}

// Len returns the number of units.
func (u *Units) Len() int { return u.n }

// lane returns a slice that has column c of unit j at c·blockUnits.
func (u *Units) lane(j int) []float64 {
	u.settle()
	return u.blocks[j/blockUnits*blockUnits*u.cols+j%blockUnits:]
}

// settle carries out a PullAll that is still due.
func (u *Units) settle() {
	if len(u.rates) > 0 {
		u.search(u.target)
	}
}

// Unit appends the weights of unit j to dst[:0].
func (u *Units) Unit(dst []float64, j int) []float64 {
	dst, lane := slices.Grow(dst[:0], u.cols)[:u.cols], u.lane(j)
	for c := range dst {
		dst[c] = lane[c*blockUnits]
	}
	return dst
}

// Set replaces the weights of unit j.
func (u *Units) Set(j int, w []float64) {
	lane := u.lane(j)
	for c, v := range w[:u.cols] {
		lane[c*blockUnits] = v
	}
	u.rowsStale = true
}

// Append adds a unit.
func (u *Units) Append(w []float64) {
	u.settle()
	if u.n++; u.n > len(u.costs) {
		u.costs = u.newCosts()
		u.blocks = append(u.blocks, slices.Repeat(u.costs[:blockUnits], u.cols)...)
	}
	u.Set(u.n-1, w)
}

// Remove puts the last unit in the place of unit j.
func (u *Units) Remove(j int) {
	last, lane := u.lane(u.n-1), u.lane(j)
	for c := range u.cols {
		lane[c*blockUnits], last[c*blockUnits] = last[c*blockUnits], math.NaN()
	}
	u.n--
	u.costs[u.n] = math.NaN()
	u.costs = u.costs[:wholes(u.n, blockUnits)*blockUnits]
	u.blocks = u.blocks[:len(u.costs)*u.cols]
	u.rowsStale = true
}

// Rows returns the weights, a row a unit, to be read before the units next change.
func (u *Units) Rows() rows.Matrix {
	if u.rows.N != u.n || u.rows.Cols != u.cols {
		u.rows = rows.New(u.n, u.cols)
	}
	if u.rowsStale {
		for j := range u.n {
			u.Unit(u.rows.Row(j), j)
		}
		u.rowsStale = false
	}
	return u.rows
}

// Pull moves unit j by w ← w + rate·(x − w). A negative rate pushes it away.
func (u *Units) Pull(j int, x []float64, rate float64) {
	lane := u.lane(j)
	u.rowsStale = true
	if u.gaps {
		pullMeasured(lane, x[:u.cols], rate)
		return
	}
	for c, v := range x[:u.cols] {
		lane[c*blockUnits] = pulled(lane[c*blockUnits], v, rate)
	}
}

// PullAll pulls every unit at its own rate.
func (u *Units) PullAll(x, rates []float64) {
	u.settle()
	u.rowsStale = true
	u.target = append(u.target[:0], x[:u.cols]...)
	u.rates = slices.Grow(u.rates, len(u.costs))[:len(u.costs)]
	copy(u.rates, rates[:u.n])
	if u.skips(x) {
		u.searchMeasured(x, u.rates)
		u.rates = u.rates[:0]
	}
}

// measure sets the costs for x. If there are rates, it first pulls the units towards the target.
func (u *Units) measure(x, target, rates []float64) {
	xLength := 0.0
	if u.metric == Cosine {
		xLength = rows.Length(x)
	}
	kernel.measure[u.metric](u.costs[:u.n], u.blocks, x[:u.cols], xLength, target, rates)
}

func (u *Units) search(x []float64) []float64 {
	if u.skips(x) {
		u.settle()
		return u.searchMeasured(x, nil)
	}
	u.measure(x, u.target, u.rates)
	u.rates = u.rates[:0]
	return u.costs
}

// Costs appends Metric.Cost of x for every unit to dst[:0].
func (u *Units) Costs(dst, x []float64) []float64 { return append(dst[:0], u.search(x)[:u.n]...) }

// Nearest returns the unit with the lowest cost.
func (u *Units) Nearest(x []float64) int { return kernel.lowest(u.search(x)) }

// Match is a unit and its cost.
type Match struct {
	Unit int
	Cost float64
}

// NearestTwo returns the winner and the runner-up, whose Unit is -1 in a layer of one.
func (u *Units) NearestTwo(x []float64) (first, second Match) { return u.bestTwo(u.search(x)) }

func (u *Units) bestTwo(costs []float64) (first, second Match) {
	j := kernel.lowest(costs)
	first, costs[j] = Match{j, costs[j]}, math.NaN()
	if u.n == 1 {
		return first, Match{Unit: -1}
	}
	j = kernel.lowest(costs)
	return first, Match{j, costs[j]}
}
