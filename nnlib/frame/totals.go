package frame

import (
	"math"
	"slices"
)

const (
	longestFoot  = 12   // rows
	longestGroup = 1000 // rows above a subtotal, which keeps the search short in a large file
	rowCost      = 2.0  // bits, for each row that a finding has to explain away
	extraCost    = 4.0  // bits, off each further row of a summary, which had many statistics to choose from
)

// grid is the rows of data, as the search for totals sees them. Its rows count from 0.
type grid struct {
	numbers []int       // of the rows in the file
	columns [][]float64 // those that are mostly numbers, with NaN for any other cell
	texts   [][]string  // the other columns
	names   map[int]string
	// upward counts the rows from the last. Totals above their samples are then found as those below are.
	upward  bool
	scratch [recentRows]float64
}

func (g *grid) len() int { return len(g.numbers) }

// place returns where the slices and the names have row i.
func (g *grid) place(i int) int {
	if g.upward {
		return len(g.numbers) - 1 - i
	}
	return i
}

func (g *grid) at(i, c int) float64 { return g.columns[c][g.place(i)] }

// continuesSeries reports whether column c goes on in even steps at row i, as 3 does after 1 and 2.
func (g *grid) continuesSeries(i, c int) bool {
	return i >= 2 && roundsTo(2*g.at(i-1, c)-g.at(i-2, c), g.at(i, c))
}

func (g *grid) sameNumbers(i, j int) bool {
	for c := range g.columns {
		if v, w := g.at(i, c), g.at(j, c); v != w && !math.IsNaN(v) {
			return false
		}
	}
	return true
}

// finding is a set of rows, by their numbers in the file, that seem to be no samples.
type finding struct {
	rows   []int
	strays []int // rows among or after them that may be samples
	bits   float64
}

func (g *grid) include(rows []int, from, to int) []int {
	for i := from; i < to; i++ {
		rows = append(rows, g.numbers[g.place(i)])
	}
	return rows
}

// findTotals returns the rows that most surely sum up others. It takes the rows whose formulas say
// so, and whether the user has said where the data starts.
func (g *grid) findTotals(byFormula map[int]bool, firstIsSample bool) finding {
	if len(g.columns) == 0 {
		return finding{}
	}
	if f := g.findFormulas(byFormula); len(f.rows) > 0 {
		return f
	}
	best := g.findByArithmetic()
	if !firstIsSample {
		upward := *g
		upward.upward = true
		best = better(best, upward.findByArithmetic())
	}
	if best.bits < weak {
		return g.findNames(firstIsSample)
	}
	return best
}

func better(a, b finding) finding {
	if b.bits > a.bits {
		return b
	}
	return a
}

func (g *grid) findByArithmetic() finding {
	groups, tried := g.findSubtotals(0)
	if tried { // a match by chance may have hidden the true ones after it
		sure, _ := g.findSubtotals(weak)
		groups = better(groups, sure)
	}
	return better(g.findFoot(), groups)
}

// findFormulas returns the rows that a workbook's formulas make from others, with the foot below them.
func (g *grid) findFormulas(byFormula map[int]bool) finding {
	if len(byFormula) == 0 {
		return finding{}
	}
	f := finding{bits: math.Inf(1)}
	samples := g.newBlock()
	next := 0
	for i, number := range g.numbers {
		if byFormula[number] {
			f.rows = append(f.rows, number)
			samples.add(next, i)
			next = i + 1
		}
	}
	if 2*len(f.rows) > g.len()+longestFoot { // most rows follow from others, so the table is a series
		return finding{}
	}
	if samples.size >= 2 && g.len()-next <= longestFoot {
		f = f.with(samples.weighFoot(next))
	}
	return f
}

func (f finding) with(more finding) finding {
	return finding{
		rows:   slices.Concat(f.rows, more.rows),
		strays: slices.Concat(f.strays, more.strays),
		bits:   f.bits + more.bits,
	}
}

// findFoot tries each of the last rows as the first that is no sample.
func (g *grid) findFoot() (best finding) {
	first := max(2, g.len()-longestFoot)
	if first >= g.len() {
		return best
	}
	samples := g.newBlock()
	samples.add(0, first)
	for i := first; i < g.len(); i++ {
		f := samples.weighFoot(i)
		if f.bits >= best.bits {
			best = f
		} else if f.bits > best.bits-weak {
			best.bits = max(f.bits, min(best.bits, mostlyWeak)) // it is not clear where the samples end
		}
		samples.add(i, i+1)
	}
	return best
}

// weighFoot weighs all rows from the given one on as a summary of the block.
func (b *block) weighFoot(from int) (f finding) {
	var matches []match
	strongest := 0
	for i := from; i < b.grid.len(); i++ {
		matches = append(matches, b.weigh(i))
		if matches[i-from].bits > matches[strongest].bits {
			strongest = i - from
		}
	}
	for k, m := range matches {
		i := from + k
		if len(matches) == 1 || matches[strongest].bits >= weak/2 {
			m = b.orMedian(m, i)
		}
		if k == strongest {
			f.bits += m.bits - rowCost*float64(k)
		} else {
			f.bits += max(m.bits-extraCost, 0)
		}
		if !m.explained && m.bits < weak/2 && b.couldBeSample(i) {
			f.strays = b.grid.include(f.strays, i, i+1)
			f.bits -= rowCost
		} else {
			f.rows = b.grid.include(f.rows, i, i+1)
		}
	}
	return f
}

// findSubtotals looks for groups that are each followed by their summary, with at least so many bits
// for each. It also reports whether it met any such group.
func (g *grid) findSubtotals(least float64) (f finding, met bool) {
	var groups [][2]int
	next := 0
	for {
		from, to, bits := g.nextSubtotal(next, least)
		if from == to {
			break
		}
		groups = append(groups, [2]int{next, from})
		f.rows = g.include(f.rows, from, to)
		f.bits += bits
		next = to
	}
	switch {
	case len(groups) > 1 && g.len()-next <= longestFoot:
		samples := g.newBlock()
		for _, group := range groups {
			samples.add(group[0], group[1])
		}
		return f.with(samples.weighFoot(next)), true
	case f.bits >= strong && g.len()-next > longestFoot:
		f.strays = g.include(nil, next, g.len())
		f.bits -= weak
		return f, true
	}
	return finding{}, len(groups) > 0
}

// nextSubtotal returns the first run of rows that sums up the rows from start to it. The run is empty if there is none.
func (g *grid) nextSubtotal(start int, least float64) (from, to int, bits float64) {
	if least == 0 && start+1 < g.len() && g.sameNumbers(start, start+1) && g.sameNumbers(start+1, start) {
		return start + 1, start + 2, -rowCost // a group of one
	}
	group := g.newBlock()
	for from = start + 1; from < min(g.len(), start+longestGroup); from++ {
		group.add(from-1, from)
		if group.size < 2 {
			continue
		}
		m := group.weigh(from)
		bits = m.bits
		for to = from + 1; m.explained && to < min(g.len(), from+longestFoot); to++ {
			m = group.weigh(to)
			if bits >= weak {
				m = group.orMedian(m, to)
			}
			if !m.explained {
				break
			}
			bits += max(m.bits-extraCost, 0)
		}
		// Every row has been tried, so one far down needs more evidence.
		if bits > least {
			bits -= 2 * math.Log2(float64(group.size))
		}
		if bits > least {
			return from, to, bits
		}
	}
	return 0, 0, 0
}
