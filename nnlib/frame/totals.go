package frame

import (
	"math"
	"slices"
)

const (
	longestFoot  = 12   // rows
	longestGroup = 1000 // rows above a subtotal, which keeps the search short in a large file
)

// grid is the rows of data, as the search for totals sees them.
type grid struct {
	numbers []int           // of the rows in the file
	columns [][]float64     // those that are mostly numbers, with NaN for any other cell
	names   map[int]float64 // the evidence of a name such as Total, by the number of its row
	scratch []int           // room for the index of each column
}

func (g *grid) len() int { return len(g.numbers) }

func (g *grid) hasNumbers(i int) bool {
	return slices.ContainsFunc(g.columns, func(column []float64) bool { return !math.IsNaN(column[i]) })
}

func (g *grid) reverse() {
	slices.Reverse(g.numbers)
	for _, column := range g.columns {
		slices.Reverse(column)
	}
}

// extend makes the tallies cover the rows from one up to another.
func (g *grid) extend(tallies []tally, from, to int) {
	for c, column := range g.columns {
		tallies[c].extend(column[from:to])
	}
}

// findTotals returns the rows that most surely sum up others. It takes the rows whose formulas say
// so, and whether the user has said where the data starts.
func (g *grid) findTotals(byFormula map[int]bool, firstIsSample bool) finding {
	if len(g.columns) == 0 || g.len() < 2 {
		return finding{}
	}
	if f := g.findFormulas(byFormula); len(f.rows) > 0 {
		return f
	}
	best := better(g.findFoot(), g.findSubtotals())
	if firstIsSample {
		delete(g.names, g.numbers[0])
	} else {
		g.reverse() // totals above their samples are now below them
		best = better(best, better(g.findFoot(), g.findSubtotals()))
		g.reverse()
	}
	switch {
	case best.bits < weak:
		return g.withSumNames(finding{})
	case best.proof < strong:
		return g.withSumNames(best)
	}
	return best
}

// findFormulas returns the rows that a workbook's formulas make from others, with the foot below them.
func (g *grid) findFormulas(byFormula map[int]bool) finding {
	f := finding{proof: math.Inf(1)}
	end := 0
	for i, number := range g.numbers {
		if byFormula[number] {
			f.rows = append(f.rows, number)
			end = i + 1
		}
	}
	switch {
	case 2*len(f.rows) > g.len()+longestFoot: // most rows follow from others, so the table is a series
		return finding{}
	case end-len(f.rows) >= 2 && g.len()-end <= longestFoot:
		return g.withFoot(f, end)
	}
	return f
}

// findFoot tries each of the last rows as the first that is no sample.
func (g *grid) findFoot() (best finding) {
	samples := make([]tally, len(g.columns))
	for from := max(g.len()/2, g.len()-longestFoot); from < g.len(); from++ {
		if !g.hasNumbers(from) {
			continue
		}
		g.extend(samples, 0, from)
		f := g.weighFoot(samples, from)
		isClose := len(f.strays)+len(best.strays) == 0 && math.Abs(f.bits-best.bits) < weak
		best = better(best, f)
		if isClose { // it is not clear where the samples end
			best.proof = 0
		}
	}
	return best
}

// withFoot adds the last rows to some subtotals, as a summary of all the samples.
func (g *grid) withFoot(subtotals finding, from int) finding {
	rows := slices.Sorted(slices.Values(subtotals.rows))
	samples := make([]tally, len(g.columns))
	for c, column := range g.columns {
		cells := slices.Clone(column[:from])
		for i := range cells {
			if _, isSubtotal := slices.BinarySearch(rows, g.numbers[i]); isSubtotal {
				cells[i] = math.NaN()
			}
		}
		samples[c].extend(cells)
	}
	return subtotals.plus(g.weighFoot(samples, from))
}

// weighFoot weighs all rows from the given one on as a summary of the samples.
func (g *grid) weighFoot(samples []tally, from int) (f finding) {
	for i := from; i < g.len(); i++ {
		row, matches := g.weigh(samples, i, statistics)
		if i == from && g.isNamedAsFoot(i) {
			matches = true
			row.bits = max(row.bits, weak)
		}
		if !matches && g.hasNumbers(i) {
			f.strays = append(f.strays, g.numbers[i])
			continue
		}
		f.rows = append(f.rows, g.numbers[i])
		f.bits += max(row.bits-rowCost, 0)
		f.proof += max(row.proof-rowCost, 0)
	}
	return f.less(rowCost * float64(len(f.strays)-1)) // each stray costs as much, and one row is free
}

// findSubtotals tries the ways to cut the rows into groups that are each followed by their summary.
// It does not settle on the first summary that it meets, since that may be a sample which matches by chance.
func (g *grid) findSubtotals() (best finding) {
	cuts := map[int]finding{0: {}} // for each row where a group may start, the best way to cut those above it
	lead := 0.0
	for start := 0; len(cuts) > 0; start++ {
		above, ok := cuts[start]
		delete(cuts, start)
		if !ok || above.bits < lead-weak {
			continue
		}
		lead = max(lead, above.bits)
		met := g.cutGroup(cuts, above, start)
		if start > 0 && g.len()-start <= longestFoot {
			best = better(best, g.withFoot(above, start))
		}
		if start > 0 && !met {
			best = better(best, above.plus(finding{strays: g.numbers[start:]}).less(weak))
		}
	}
	return best
}

// cutGroup records in cuts each summary of a group that starts at the given row, and reports whether it met any.
func (g *grid) cutGroup(cuts map[int]finding, above finding, start int) (met bool) {
	group := make([]tally, len(g.columns))
	isSettled := false
	for from := start + 1; from < min(g.len(), start+longestGroup) && !isSettled; from++ {
		g.extend(group, start, from)
		var run finding
		tried := quickStatistics
		for i := from; i < min(g.len(), from+longestFoot) && run.bits > -weak; i++ {
			row, matches := g.weigh(group, i, tried)
			if !matches {
				break
			}
			run = run.plus(row).less(rowCost)
			if run.bits > 0 {
				tried = statistics
			}
			// Every size of group is tried, so a large one needs more evidence. With a factor
			// of 1, the matches that chance gives would add up along a long column.
			summary := run.less(1.5 * math.Log2(float64(from-start)))
			// A group of one can show no evidence, and one after clear subtotals needs little.
			if summary.bits > 0 || summary.bits >= -rowCost && (i == start+1 || above.bits >= weak) {
				summary.rows = g.numbers[from : i+1]
				cuts[i+1] = better(cuts[i+1], above.plus(summary))
				met = true
				isSettled = summary.proof >= strong
			}
		}
	}
	return met
}
