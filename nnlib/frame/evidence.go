package frame

import (
	"math"
	"slices"
)

// Evidence that a row sums up others is counted in bits: n bits for a match that a
// sample would show by chance once in 2ⁿ times. So separate pieces of evidence add up.
const (
	weak    = 10.0 // enough to stop and ask
	strong  = 20.0 // enough to leave the row out
	rowCost = 4.0  // off each row of a summary, which has many statistics to choose from
)

// finding is a set of rows, by their numbers in the file, that seem to be no samples.
type finding struct {
	rows   []int
	strays []int   // rows among or after them that nothing explains, and so may be samples
	bits   float64 // all the evidence
	proof  float64 // the part of it that may leave rows out
}

func (f finding) plus(more finding) finding {
	return finding{
		rows:   slices.Concat(f.rows, more.rows),
		strays: slices.Concat(f.strays, more.strays),
		bits:   f.bits + more.bits,
		proof:  f.proof + more.proof,
	}
}

func (f finding) less(bits float64) finding {
	f.bits -= bits
	f.proof -= bits
	return f
}

func better(a, b finding) finding {
	if len(a.rows) == 0 || len(b.rows) > 0 && b.bits > a.bits {
		return b
	}
	return a
}

// weigh reports whether row i is one of these statistics of the samples, and with how much evidence.
func (g *grid) weigh(samples []tally, i int, tried []statistic) (f finding, matches bool) {
	filled := g.scratch[:0]
	for c, column := range g.columns {
		if !math.IsNaN(column[i]) && samples[c].n > 0 {
			filled = append(filled, c)
		}
	}
	for _, s := range tried {
		if !g.matches(samples, i, filled, s) {
			continue
		}
		matches = true
		bits := g.evidence(samples, i, filled, s)
		if s.proves {
			bits += g.names[g.numbers[i]]
			f.proof = max(f.proof, bits)
		}
		f.bits = max(f.bits, bits)
	}
	return f, matches
}

// matches reports whether row i has the statistic in enough of the filled columns.
func (g *grid) matches(samples []tally, i int, filled []int, s statistic) bool {
	misses := 0
	for _, c := range filled {
		if !s.is(&samples[c], g.columns[c][i]) {
			misses++
		}
		if float64(misses) > s.misses*float64(len(filled)) {
			return false
		}
	}
	return misses < len(filled)
}

// evidence adds up the bits of those numbers of row i that are the statistic. Columns in proportion,
// such as inches and centimetres, match together or not at all, so they count once.
func (g *grid) evidence(samples []tally, i int, filled []int, s statistic) (bits float64) {
	hits := 0
	counted := map[float32]bool{}
	for _, c := range filled {
		t := &samples[c]
		v := g.columns[c][i]
		if !s.is(t, v) {
			continue
		}
		hits++
		bits -= math.Log2(float64(len(filled)+1-hits) / float64(hits)) // any so many columns could have matched
		proportion := float32((t.greatest - t.least) / v)
		if t.n < 2 || isExpected(g.columns[c], i) || counted[proportion] {
			continue
		}
		counted[proportion] = true
		if chance := t.chanceOf(v); chance > 0 { // it is NaN where the squares overflow
			bits -= math.Log2(chance)
		}
	}
	return bits
}

// isExpected reports whether cell i is what samples often are: zero, the same as the last, or the next in even steps.
func isExpected(column []float64, i int) bool {
	v := column[i]
	return v == 0 || v == column[i-1] || roundsTo(2*column[i-1]-column[i-2], v)
}

// chanceOf estimates how often one more sample would have just the value v.
func (t *tally) chanceOf(v float64) float64 {
	const enough = 48 // rows, to show what a sample looks like
	recent := t.cells[max(0, len(t.cells)-enough):]
	equal := 0.0
	step := 1000.0 // of the scale that the samples are on
	for _, w := range recent {
		step = lastPlace(w, step)
		if w == v {
			equal++
		}
	}
	// Under samples with one decimal, 6 stands for 6.0 if the mean is that near, and else for all that rounds to it.
	width := max(lastPlace(v, step), min(lastPlace(v, 1), 2*math.Abs(v-t.mean())))
	// Cauchy's bell curve has heavy tails, so an outlier does not pass for a sum.
	spread := t.deviation(t.n-1) + step
	z := (v - t.mean()) / spread
	chance := width / (math.Pi * spread * (1 + z*z))
	if lastPlace(v, step) < step { // few samples have more decimals than all the others
		chance /= float64(len(recent))
	}
	return max(chance, equal/float64(len(recent)))
}
