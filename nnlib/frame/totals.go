package frame

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/floats"
)

var (
	// totalPattern matches what a row of sums or means is called.
	totalPattern = regexp.MustCompile(`^(?i:(grand |overall |sub-? ?)?(totals?|sums?|means?|averages?|avg|summe|gesamt))([ .:(].*)?$|` +
		`([合總总小共] *[計计]|[總总]和|平均[值數数]?)[:：]?$`)
	// statisticPattern matches the names of other statistics. Alone, such a word is more often a sample's name.
	statisticPattern = regexp.MustCompile(`^((?i:median|min|minimum|max|maximum|s\.?d|std|std\.? ?dev|standard deviation|` +
		`variance|count)|標準差|标准差|中位[數数]|最[大小]值)[.:：]?$`)
)

// findTotals returns the rows that sum up the others: those at the foot or the head of the table that
// say so, and whose numbers agree. Where there is only one of these two signs, it is an error.
func (b body) findTotals(firstIsData bool) (map[int]bool, error) {
	rows := gather(b, func(b *batch) []int { return b.places })
	labels := b.totalLabels()
	from, to := 0, len(rows)
	for to > 1 && labels[to-1] != "" {
		to--
	}
	if to == len(rows)-1 && !totalPattern.MatchString(labels[to]) {
		to++
	}
	if totalPattern.MatchString(labels[0]) && to > 1 && !firstIsData {
		from = 1
	}
	for _, i := range slices.Sorted(maps.Keys(labels)) {
		if i < from || i >= to || !totalPattern.MatchString(labels[i]) {
			continue
		}
		if i-from < 2 || b.addends(i, from, i) < 2 {
			break // the first is no subtotal, so the word is a class
		}
		return nil, fmt.Errorf("row %d (%q) adds up the rows above it: delete the subtotals, "+
			"or add frame.DataTo(%d) to read every row",
			rows[i], labels[i], rows[len(rows)-1])
	}
	// A label that samples in the table have too, such as the grade "average", is a class.
	for i, label := range labels {
		if i >= from && i < to && label == labels[0] {
			from = 0
		}
		if i >= from && i < to && label == labels[len(rows)-1] {
			to = len(rows)
		}
	}

	totals := map[int]bool{}
	for _, block := range [][2]int{{0, from}, {to, len(rows)}} {
		agrees := false
		for i := block[0]; i < block[1]; i++ {
			totals[rows[i]] = true
			agrees = agrees || b.agrees(i, from, to)
		}
		if i := block[0]; i < block[1] && !agrees {
			return nil, doubtTotals(rows, i, fmt.Sprintf("says %q", labels[i]))
		}
	}
	const enough = 8 // addends; a few small whole numbers often add up by chance
	if last := len(rows) - 1; len(totals) == 0 && b.addends(last, 0, last) >= enough {
		return nil, doubtTotals(rows, last, "is the sum of the rows above it")
	}
	return totals, nil
}

func doubtTotals(rows []int, i int, sign string) error {
	without := fmt.Sprintf("frame.DataTo(%d)", rows[max(i-1, 0)])
	if i == 0 {
		without = fmt.Sprintf("frame.DataFrom(%d)", rows[1])
	}
	return fmt.Errorf("row %d %s, so it may not be a sample: add %s to leave it out, or frame.DataTo(%d) to keep it",
		rows[i], sign, without, rows[len(rows)-1])
}

// totalLabels returns, by their place among the rows of data, the rows with a word such as Total.
func (b body) totalLabels() map[int]string {
	labels, isLabel := map[int]string{}, map[string]bool{}
	for c, p := range b.plans {
		if p.kind != series.String || p.mark != 0 {
			continue
		}
		for i, text := range b.texts(c) {
			matches, seen := isLabel[text]
			if !seen {
				matches = totalPattern.MatchString(text) || statisticPattern.MatchString(text)
				if len(isLabel) < 1000 {
					isLabel[text] = matches
				}
			}
			if matches && !totalPattern.MatchString(labels[i]) {
				labels[i] = text
			}
		}
	}
	return labels
}

// compared goes through the numbers of row i, each with those of its column from one row up to another.
func (b body) compared(i, from, to int) iter.Seq2[float64, []float64] {
	return func(yield func(float64, []float64) bool) {
		for c, p := range b.plans {
			if p.mark == 0 || p.kind == "" {
				continue
			}
			numbers := b.numbers(c)
			if v := numbers[i]; !math.IsNaN(v) && !yield(v, slices.DeleteFunc(numbers[from:to], math.IsNaN)) {
				return
			}
		}
	}
}

// agrees reports whether row i has the sum of the given rows in any column, since the others may be
// rates, or else their mean in most columns.
func (b body) agrees(i, from, to int) bool {
	means, columns := 0, 0
	for v, others := range b.compared(i, from, to) {
		sum := floats.Sum(others)
		if roundsTo(sum, v) && standsOut(v, others) {
			return true
		}
		if columns++; roundsTo(sum/float64(len(others)), v) {
			means++
		}
	}
	return 2*means > columns
}

// standsOut tells a sum from a value that only happens to equal it, as 0 does among centred values.
func standsOut(sum float64, addends []float64) bool {
	return math.Abs(sum) > floats.Norm(addends, math.Inf(1))
}

// addends returns how many numbers other than 0 row i adds up, or 0 unless it has the sums of the given rows throughout.
func (b body) addends(i, from, to int) (n int) {
	for v, others := range b.compared(i, from, to) {
		others = slices.DeleteFunc(others, func(v float64) bool { return v == 0 })
		if !roundsTo(floats.Sum(others), v) || len(others) > 0 && !standsOut(v, others) {
			return 0
		}
		n += len(others)
	}
	return n
}

// roundsTo reports whether exact, rounded to the decimals that shown has, is shown.
func roundsTo(exact, shown float64) bool {
	_, decimals, _ := strings.Cut(strconv.FormatFloat(shown, 'f', -1, 64), ".")
	return math.Abs(exact-shown) <= 0.5*math.Pow10(-len(decimals))+1e-9*math.Abs(shown)
}
