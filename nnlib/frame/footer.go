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
	"unicode/utf8"

	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/floats"
)

// What stands below a table, and is not data: notes, and rows of totals.

var notePattern = regexp.MustCompile(`^([#*※†©\x60]|(?i:notes?|sources?|n ?=)\b|` +
	`(資料|资料|數據|数据)?(來源|来源)|[備备附]?[註注][^\p{Han}]|[說说]明)|[:：](\D|$)`)

// isNote reports whether a row would be a note if no data came after it. A row that may as well be
// a sample with its numbers missing is not one.
func (t *table) isNote(cells []string, setApart bool) bool {
	c := slices.IndexFunc(cells, isFilled)
	filled := count(cells, isFilled)
	amongNumbers := c < len(t.top.numeric) && t.top.numeric[c]
	sparse := 2*filled <= t.top.filled || len(cells) < t.least || extent(cells) > len(t.names)
	if !sparse && (!amongNumbers || strings.IndexByte("-0123456789", cells[c][0]) >= 0) || !isWord(cells[c]) {
		return false
	}
	if notePattern.MatchString(cells[c]) {
		return true
	}
	sentence := len(strings.Fields(cells[c])) > 4 || utf8.RuneCountInString(cells[c]) > 40 ||
		strings.ContainsAny(cells[c], "，。")
	return sparse && !slices.ContainsFunc(cells, isNumber) && !isMistyped(cells[c]) &&
		(amongNumbers || setApart || sentence)
}

// spacing is the usual step from one row of data to the next, which is 2 where each has an empty row after it.
func (t top) spacing() int {
	middle := len(t.rows) / 2
	if middle < 2 {
		return 1
	}
	return min(t.rows[middle].number-t.rows[middle-1].number, t.rows[middle-1].number-t.rows[middle-2].number)
}

var totalPattern = regexp.MustCompile(`^((?i:(grand |sub-? ?)?totals?|sums?|all|overall|means?|averages?|avg|median|` +
	`min|minimum|max|maximum|s\.?d|std|std\.? ?dev|standard deviation|variance|count|summe|gesamt)|` +
	`[合總总小共] *[計计]|[總总]和|平均[值數数]?|標準差|标准差|中位[數数]|最[大小]值)[.:：]?$`)

// findTotals returns the rows that sum up the others: those at the foot or the head of the table that
// say so, and whose numbers agree. Where there is only one of these two signs, it is an error.
func (b body) findTotals(firstIsData bool) (map[int]bool, error) {
	rows := gather(b, func(b *batch) []int { return b.places })
	labels := b.totalLabels(len(rows))
	from, to := 0, len(rows)
	for to > 1 && labels[to-1] != "" {
		to--
	}
	if labels[0] != "" && to > 1 && !firstIsData {
		from = 1
	}
	for _, i := range slices.Sorted(maps.Keys(labels)) {
		if i >= from && i < to && b.sumsRowsAbove(i, labels) {
			return nil, fmt.Errorf("row %d (%q) adds up the rows above it: delete the subtotals, "+
				"or add frame.DataTo(%d) to read every row",
				rows[i], labels[i], rows[len(rows)-1])
		}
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

// totalLabels returns, by their place among the rows of data, the rows whose first text is a word such as Total.
func (b body) totalLabels(rows int) map[int]string {
	labels, isLabel := map[int]string{}, map[string]bool{}
	hasText := make([]bool, rows)
	for c, p := range b.plans {
		if p.kind != series.String || p.mark != 0 {
			continue
		}
		for i, text := range b.texts(c) {
			if hasText[i] || text == "" {
				continue
			}
			hasText[i] = true
			matches, seen := isLabel[text]
			if !seen {
				if matches = totalPattern.MatchString(text); len(isLabel) < 1000 {
					isLabel[text] = matches
				}
			}
			if matches {
				labels[i] = text
			}
		}
	}
	return labels
}

// sumsRowsAbove reports whether row i is a subtotal: the first of the labelled rows, and the sum of those before it.
func (b body) sumsRowsAbove(i int, labels map[int]string) bool {
	from := 0
	if labels[0] != "" {
		from = 1
	}
	for j := range labels {
		if j >= from && j < i {
			return false
		}
	}
	return i-from > 1 && b.addends(i, from, i) > 1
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

// agrees reports whether row i has, in any column, the sum or the mean of the given rows.
func (b body) agrees(i, from, to int) bool {
	for v, others := range b.compared(i, from, to) {
		if sum := floats.Sum(others); roundsTo(sum, v) || roundsTo(sum/float64(len(others)), v) {
			return true
		}
	}
	return false
}

// addends returns how many numbers other than 0 row i adds up, or 0 unless it has the sums of the given rows throughout.
func (b body) addends(i, from, to int) (n int) {
	for v, others := range b.compared(i, from, to) {
		others = slices.DeleteFunc(others, func(v float64) bool { return v == 0 })
		// Centred values add up to 0, so only a sum that stands out from its addends counts.
		if !roundsTo(floats.Sum(others), v) || len(others) > 0 && floats.Norm(others, math.Inf(1)) >= math.Abs(v) {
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
