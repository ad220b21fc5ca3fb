package frame

import (
	"math"
	"slices"
)

// tally sums up the numbers of one column.
type tally struct {
	n, sum          float64
	least, greatest float64
	first, squares  float64 // the squares are of the distances from the first number, which keeps them precise
}

func (t *tally) add(values []float64) {
	for _, v := range values {
		switch {
		case math.IsNaN(v):
			continue
		case t.n == 0:
			*t = tally{first: v, least: v, greatest: v}
		case v < t.least:
			t.least = v
		case v > t.greatest:
			t.greatest = v
		}
		t.n++
		t.sum += v
		t.squares += (v - t.first) * (v - t.first)
	}
}

func (t *tally) mean() float64 { return t.sum / t.n }

// deviation is the standard deviation, with the given divisor: n or n − 1.
func (t *tally) deviation(divisor float64) float64 {
	shift := t.mean() - t.first
	return math.Sqrt(max(t.squares-t.n*shift*shift, 0) / divisor)
}

// shape is a number that two columns share if one is the other in different units: the size of its last z-score.
func (t *tally) shape(values []float64) float64 {
	if t.least == t.greatest {
		return 0
	}
	return math.Round(1000 * math.Abs(values[len(values)-1]-t.mean()) / t.deviation(t.n))
}

func (t *tally) isOutside(v float64) bool { return v < t.least || v > t.greatest }

// recentRows is how many of a block's last rows show what a sample looks like.
const recentRows = 48

// block is some rows that are taken for samples, which another row may sum up.
type block struct {
	grid    *grid
	spans   [][2]int // each from one row up to another
	size    int
	recent  []int
	tallies []tally
}

func (g *grid) newBlock() *block { return &block{grid: g, tallies: make([]tally, len(g.columns))} }

// add takes in the rows from one up to another.
func (b *block) add(from, to int) {
	start := from
	if b.grid.upward {
		start = b.grid.len() - to
	}
	for c, column := range b.grid.columns {
		b.tallies[c].add(column[start:][:to-from])
	}
	if last := len(b.spans) - 1; last >= 0 && b.spans[last][1] == from {
		b.spans[last][1] = to
	} else {
		b.spans = append(b.spans, [2]int{from, to})
	}
	b.size += to - from
	for i := max(from, to-recentRows); i < to; i++ {
		b.recent = append(b.recent, i)
	}
	b.recent = b.recent[max(0, len(b.recent)-recentRows):]
}

// values returns the numbers that the recent rows have in column c. They last until the next call.
func (b *block) values(c int) []float64 {
	values := b.grid.scratch[:0]
	for _, i := range b.recent {
		if v := b.grid.at(i, c); !math.IsNaN(v) {
			values = append(values, v)
		}
	}
	return values
}

// statistic reports whether v is one thing, such as the maximum, that the foot of a table may give for column c.
type statistic func(b *block, v float64, c int) bool

var (
	deviations = []statistic{
		func(b *block, v float64, c int) bool { return roundsTo(b.tallies[c].deviation(b.tallies[c].n-1), v) },
		func(b *block, v float64, c int) bool { return roundsTo(b.tallies[c].deviation(b.tallies[c].n), v) },
	}
	// plainStatistics are values that a sample can easily have, as the last row of OR has the maximum of the rest.
	plainStatistics = []statistic{
		func(b *block, v float64, c int) bool { return v == b.tallies[c].greatest },
		func(b *block, v float64, c int) bool { return v == b.tallies[c].least },
		func(b *block, v float64, c int) bool { return v == b.tallies[c].n },
	}
)

// isRate reports whether v is a share, such as a pass rate of 0.83, under whole numbers that are far larger.
func (b *block) isRate(v float64, c int) bool {
	t := &b.tallies[c]
	return v > 0 && v < 1 && t.mean() > 10 && isInteger(t.sum) && isInteger(t.squares)
}

// isMedian is a plain statistic too, but takes a pass over the whole column.
func (b *block) isMedian(v float64, c int) bool {
	var below, above float64
	under := math.Inf(-1) // the nearest value below v
	over := math.Inf(1)
	for _, span := range b.spans {
		for i := span[0]; i < span[1]; i++ {
			if w := b.grid.at(i, c); w < v {
				below++
				under = max(under, w)
			} else if w > v {
				above++
				over = min(over, w)
			}
		}
	}
	half := b.tallies[c].n / 2
	return below < half && above < half || below == half && above == half && roundsTo((under+over)/2, v)
}

// digitsCompared leaves room for the rounding in a long sum.
const digitsCompared = 1e9

// roundsTo reports whether exact, rounded to the decimals that shown has, is shown.
func roundsTo(exact, shown float64) bool {
	difference := math.Abs(exact-shown) - math.Abs(shown)*(1/digitsCompared)
	if difference <= 0 {
		return true
	}
	for scale := 1.0; difference*scale <= 0.5; scale *= 10 {
		if isInteger(shown * scale) {
			return true
		}
	}
	return false
}

// lastPlace returns the worth of the last decimal of v: 0.01 for 2.25, and 1 for a whole number.
func lastPlace(v float64) float64 {
	scale := 1.0
	for !isInteger(v*scale) && math.Abs(v*scale) < digitsCompared {
		scale *= 10
	}
	return max(1/scale, math.Abs(v)/digitsCompared)
}

// isInteger allows for rounding. It holds for infinity and NaN too, so every search for a last decimal ends.
func isInteger(v float64) bool { return !(math.Abs(v-math.RoundToEven(v)) > 1e-13*math.Abs(v)) }

// stepAmong returns the widest spacing of a scale that has v and all the values on it: 10 for 70 among 50 and 90.
func stepAmong(v float64, values []float64) float64 {
	place := lastPlace(v)
	var steps int64
	for _, w := range values {
		if steps == 1 || !isInteger(w/place) || math.Abs(w/place) > 1e15 {
			return place
		}
		for rest := int64(math.Round(math.Abs(w-v) / place)); rest != 0; { // Euclid's algorithm
			steps, rest = rest, steps%rest
		}
	}
	return place * float64(max(steps, 1))
}

// isFiner reports whether v has a decimal that none of the values has, as a mean of whole numbers does.
func isFiner(v float64, values []float64) bool {
	return !isInteger(v) && areMultiples(values, 10*lastPlace(v))
}

func areMultiples(values []float64, step float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return !isInteger(v / step) })
}
