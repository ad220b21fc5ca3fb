package nearest

import (
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/simd"
)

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

	gaps     bool      // see SkippingGaps
	filled   []float64 // room for a sample with 0 in its gaps
	setAside []float64 // zeros, which change places with the weights in those columns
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
	return slices.Repeat([]float64{math.NaN()}, rows.CeilDiv(u.n, blockUnits)*blockUnits)
}

// reader returns the same units with buffers of their own, for a goroutine that only searches.
// No pull may be pending.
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
	u.finishPull()
	return u.blocks[j/blockUnits*blockUnits*u.cols+j%blockUnits:]
}

// finishPull carries out a PullAll that is still pending.
func (u *Units) finishPull() {
	if len(u.rates) > 0 {
		u.search(u.target)
	}
}

// Unit appends the weights of unit j to dst[:0].
func (u *Units) Unit(dst []float64, j int) []float64 {
	dst = slices.Grow(dst[:0], u.cols)[:u.cols]
	lane := u.lane(j)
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
	u.finishPull()
	u.n++
	if u.n > len(u.costs) {
		u.costs = u.newCosts()
		u.blocks = append(u.blocks, slices.Repeat(u.costs[:blockUnits], u.cols)...)
	}
	u.Set(u.n-1, w)
}

// Remove puts the last unit in the place of unit j.
func (u *Units) Remove(j int) {
	last, lane := u.lane(u.n-1), u.lane(j)
	for c := range u.cols {
		lane[c*blockUnits] = last[c*blockUnits]
		last[c*blockUnits] = math.NaN()
	}
	u.n--
	u.costs[u.n] = math.NaN()
	u.costs = u.costs[:rows.CeilDiv(u.n, blockUnits)*blockUnits]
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

// Weights is the weights of one unit, where they lie in their Units.
type Weights struct{ lane []float64 }

// At returns weight i.
func (w Weights) At(i int) float64 { return w.lane[i*blockUnits] }

// Set changes weight i.
func (w Weights) Set(i int, v float64) { w.lane[i*blockUnits] = v }

// Edit returns the weights of unit j, to be changed before any other use of the units.
func (u *Units) Edit(j int) Weights {
	u.rowsStale = true
	return Weights{u.lane(j)}
}

// PullAll does w ← w + rate·(x − w) for every unit, at its own rate. The loop is in simd/portable_pull.go.
func (u *Units) PullAll(x, rates []float64) {
	u.finishPull()
	u.rowsStale = true
	u.target = append(u.target[:0], x[:u.cols]...)
	u.rates = slices.Grow(u.rates, len(u.costs))[:len(u.costs)]
	copy(u.rates, rates[:u.n])
	if u.hasGaps(x) {
		u.searchWithGaps(x, u.rates)
		u.rates = u.rates[:0]
	}
}

// measure sets the costs for x. If there are rates, it first pulls the units towards the target.
func (u *Units) measure(x, target, rates []float64) {
	xLength := 0.0
	if u.metric == Cosine {
		xLength = rows.Length(x)
	}
	simd.Active.Measure[u.metric](u.costs[:u.n], u.blocks, x[:u.cols], xLength, target, rates)
}

func (u *Units) search(x []float64) []float64 {
	if u.hasGaps(x) {
		u.finishPull()
		return u.searchWithGaps(x, nil)
	}
	u.measure(x, u.target, u.rates)
	u.rates = u.rates[:0]
	return u.costs
}

// Costs appends Metric.Cost of x for every unit to dst[:0].
func (u *Units) Costs(dst, x []float64) []float64 { return append(dst[:0], u.search(x)[:u.n]...) }

// Nearest returns the unit with the lowest cost.
func (u *Units) Nearest(x []float64) int { return simd.Active.Lowest(u.search(x)) }

// Match is a unit and its cost.
type Match struct {
	Unit int
	Cost float64
}

// NearestTwo returns the winner and the runner-up, whose Unit is -1 in a layer of one.
func (u *Units) NearestTwo(x []float64) (first, second Match) { return u.bestTwo(u.search(x)) }

func (u *Units) bestTwo(costs []float64) (first, second Match) {
	j := simd.Active.Lowest(costs)
	first = Match{j, costs[j]}
	costs[j] = math.NaN()
	if u.n == 1 {
		return first, Match{Unit: -1}
	}
	j = simd.Active.Lowest(costs)
	return first, Match{j, costs[j]}
}
