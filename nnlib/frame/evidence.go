package frame

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
)

// Evidence that a row sums up others is counted in bits: n bits for a match that a
// sample would show by chance once in 2ⁿ times. So separate pieces of evidence add up.
const (
	weak   = 10.0 // enough to stop and ask
	strong = 20.0 // enough to leave the row out
	// mostlyWeak caps a match that has an innocent cause too, however exact it is.
	mostlyWeak = 15.0
)

// fewValues is as many different values as a column of a truth table or a rating scale may have.
const fewValues = 7

// match says how well a row sums up a block.
type match struct {
	bits float64
	// explained says that the row is a statistic, if its neighbour is one.
	explained bool
}

// weigh finds the statistic of the block that suits row i best.
func (b *block) weigh(i int) match {
	best := b.weighTotals(i)
	consider := func(m match) {
		best.bits = max(best.bits, m.bits)
		best.explained = best.explained || m.explained
	}
	for _, is := range deviations {
		if b.holds(i, is) {
			consider(b.weighCells(i, is, 0))
		}
	}
	for _, is := range plainStatistics {
		if b.holds(i, is) {
			consider(b.weighPlain(i))
		}
	}
	if b.holds(i, (*block).isRate) && b.size >= 2*fewValues {
		consider(match{bits: mostlyWeak, explained: true}) // nothing here can check it, so it is only cause to ask
	}
	return best
}

// orMedian returns m or, if row i is the block's median, that match. It is slow, so it is asked of few rows.
func (b *block) orMedian(m match, i int) match {
	if !m.explained && b.holds(i, (*block).isMedian) {
		return b.weighPlain(i)
	}
	return m
}

// cells goes through the columns where both row i and the block have a number, with the row's number.
func (b *block) cells(i int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for c := range b.tallies {
			if v := b.grid.at(i, c); !math.IsNaN(v) && b.tallies[c].n > 0 && !yield(c, v) {
				return
			}
		}
	}
}

// holds reports whether row i has numbers, and each is the statistic of its column.
func (b *block) holds(i int, is statistic) (holds bool) {
	for c, v := range b.cells(i) {
		if !is(b, v, c) {
			return false
		}
		holds = true
	}
	return holds
}

func (b *block) isTotal(v float64, c int) bool {
	return roundsTo(b.tallies[c].sum, v) || roundsTo(b.tallies[c].mean(), v)
}

// weighTotals weighs row i as sums and means, in any mix. Some of its numbers may be neither, such as a rate.
func (b *block) weighTotals(i int) match {
	sums := 0
	means := 0
	misses := 0
	for c, v := range b.cells(i) {
		switch t := &b.tallies[c]; {
		case !b.isTotal(v, c):
			misses++
		case t.isOutside(v) && roundsTo(t.sum, v):
			sums++
		case v != t.least && v != t.greatest:
			means++
		}
	}
	if sums == 0 && means <= misses {
		return match{}
	}
	m := b.weighCells(i, (*block).isTotal, misses)
	switch {
	case sums == 0 && misses > 0: // an average sample looks so too, and one whose gaps are filled with means
		m.bits = min(max(m.bits-extraCost*float64(misses), 0), mostlyWeak)
	case sums > 1 && misses == 0 && b.size >= 4: // however small and regular the numbers are
		m.bits = max(m.bits, weak)
	}
	if m.bits >= 1 {
		m.bits += b.grid.nameEvidence(i)
	}
	m.explained = m.explained || m.bits >= weak
	return m
}

// weighCells adds up the evidence of the numbers of row i that are the statistic. So many others are not.
func (b *block) weighCells(i int, is statistic, misses int) match {
	var pieces pieces
	hits := 0
	unlike := b.hasOddGap(i)
	for c, v := range b.cells(i) {
		t := &b.tallies[c]
		if !is(b, v, c) || v == t.least || v == t.greatest { // so a column of 0 and 1 says nothing
			continue
		}
		hits++
		values := b.values(c)
		if len(values) == 0 {
			continue
		}
		if !b.grid.continuesSeries(i, c) {
			pieces.add(t.shape(values), -math.Log2(chanceOf(v, t, values)))
		}
		unlike = unlike || t.isOutside(v) || isFiner(v, values)
	}
	bits := pieces.sum()
	if unlike { // of n + 1 samples, any one could be the odd one out
		bits += math.Log2(float64(b.size + 1))
	}
	bits -= combin.LogGeneralizedBinomial(float64(hits+misses), float64(hits)) / math.Ln2 // any columns could match
	return match{bits: max(bits, 0), explained: misses == 0 && hits > 1 || bits >= weak}
}

// pieces is the evidence of several columns. Those of one shape, such as a length in inches
// and in centimetres, match together or not at all, so only the best of them counts.
type pieces struct{ shapes, bits []float64 }

func (p *pieces) add(shape, bits float64) {
	if k := slices.Index(p.shapes, shape); k >= 0 {
		p.bits[k] = max(p.bits[k], bits)
		return
	}
	p.shapes = append(p.shapes, shape)
	p.bits = append(p.bits, bits)
}

func (p *pieces) sum() (sum float64) {
	for _, bits := range p.bits {
		sum += bits
	}
	return sum
}

// chanceOf estimates how often a sample would have just the value v, in a column with that tally and those values.
func chanceOf(v float64, t *tally, values []float64) float64 {
	step := stepAmong(v, values)
	// The 5 that was read may have been written 5.0, if the column has such decimals.
	miss := min(math.Abs(v-t.mean()), math.Abs(v-t.sum))
	for place := lastPlace(v); miss <= place/20 && !areMultiples(values, place); place /= 10 {
		step = place / 10
	}
	width := math.Sqrt(2*math.Pi) * t.deviation(t.n) // a bell curve's area over its height
	if t.isOutside(v) {
		// Beyond the others, even values with a heavy tail thin out as the square of their distance.
		distance := max(v, t.greatest) - min(v, t.least)
		width = distance * distance / (t.greatest - t.least + step)
	}
	return max(step/(width+step), shareOf(v, values))
}

func shareOf(v float64, values []float64) float64 {
	equal := 0
	for _, w := range values {
		if w == v {
			equal++
		}
	}
	return float64(equal) / float64(len(values))
}

// weighPlain weighs row i, which holds one of the plainStatistics.
func (b *block) weighPlain(i int) match {
	cells := 0
	for range b.cells(i) {
		cells++
	}
	m := match{explained: cells > 1}
	if !m.explained || slices.ContainsFunc(b.recent, func(j int) bool { return b.grid.sameNumbers(i, j) }) {
		return m
	}
	var pieces pieces
	for c, v := range b.cells(i) {
		values := b.values(c)
		if len(values) <= fewValues || b.grid.continuesSeries(i, c) {
			continue
		}
		shape := b.tallies[c].shape(values)
		chance := max(shareOf(v, values), 1/b.tallies[c].n)
		slices.Sort(values)
		if len(slices.Compact(values)) > fewValues {
			pieces.add(shape, -math.Log2(chance))
		}
	}
	m.bits = pieces.sum()
	if !b.hasOddGap(i) {
		m.bits -= math.Log2(float64(b.size + 1)) // the last point of a full grid has this much
	}
	m.bits = min(max(m.bits, 0), mostlyWeak)
	return m
}

// hasOddGap reports whether row i lacks a number or a text that every sample has.
func (b *block) hasOddGap(i int) bool {
	for c, t := range b.tallies {
		if math.IsNaN(b.grid.at(i, c)) && int(t.n) == b.size {
			return true
		}
	}
	for _, texts := range b.grid.texts {
		isEmpty := func(i int) bool { return texts[b.grid.place(i)] == "" }
		if isEmpty(i) && !slices.ContainsFunc(b.recent, isEmpty) {
			return true
		}
	}
	return false
}

// couldBeSample reports whether row i has numbers, of which at least half would not stand out among the block's.
func (b *block) couldBeSample(i int) bool {
	usual := 0
	all := 0
	for c, v := range b.cells(i) {
		t := &b.tallies[c]
		reach := max(t.greatest-t.least, math.Abs(t.mean())/2)
		all++
		if v >= t.least-reach && v <= t.greatest+reach && (v >= t.least || !isFiner(v, b.values(c))) {
			usual++
		}
	}
	return all > 0 && 2*usual >= all
}
