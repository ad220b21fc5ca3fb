package frame

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// notePattern matches text that marks itself as a note: by a sign or a word at its start, a colon, or a full stop.
var notePattern = regexp.MustCompile(`^([#*※†©\x60]|(?i:notes?|sources?|n ?=)\b|` +
	`(資料|资料|數據|数据)?(來源|来源)|[備备附]?[註注][^\p{Han}]|[說说]明)|[:：](\D|$)|( \S+){4}\.$|。$`)

// lastRow is what a row would be if no data came after it.
type lastRow int

const (
	aSample lastRow = iota
	aName           // with no numbers: a sample, unless a note continues it
	eitherOne
	aNote
)

// judge says what a row would be if no data came after it. An empty row or a note above it sets it apart.
func (t *table) judge(cells []string, setApart bool) lastRow {
	c := slices.IndexFunc(cells, isFilled)
	amongNumbers := t.top.isNumeric(c)
	misfit := !t.fits(cells)
	sparse := 2*count(cells, isFilled) <= t.top.filled || misfit
	startsAsNumber := strings.IndexByte("-0123456789", cells[c][0]) >= 0
	if !sparse && (!amongNumbers || startsAsNumber) || !isWord(cells[c]) || isMistyped(cells[c]) {
		return aSample
	}
	hasNumbers := slices.ContainsFunc(cells, isNumber)
	switch {
	case notePattern.MatchString(cells[c]) && !slices.ContainsFunc(t.top.samplesIn(c), notePattern.MatchString):
		return aNote
	case !sparse || hasNumbers && !setApart:
		return aSample
	case hasNumbers && !misfit:
		return eitherOne
	case setApart || amongNumbers:
		return aNote
	case isLongerThan(cells[c], t.top.samplesIn(c)):
		return eitherOne
	}
	return aName
}

// splitNotes takes the last rows of a table, of which none is plainly a sample, and the number of the row
// above them. It records those that are notes, and those that may be, and returns all but the notes.
func (t *table) splitNotes(last []row, above int) (data []row) {
	t.notes = nil
	t.possibleNotes = nil
	for i, r := range last {
		verdict := t.judge(r.cells, t.isAfterGap(r.number, above))
		above = r.number
		if verdict != aNote && i+1 < len(last) && t.continues(last[i+1], r) {
			verdict = aNote
		}
		if verdict == aNote {
			for _, note := range last[i:] {
				t.notes = append(t.notes, note.number)
			}
			return last[:i]
		}
		if verdict == eitherOne || len(t.possibleNotes) > 0 {
			t.possibleNotes = append(t.possibleNotes, r.number)
		}
	}
	return last
}

// continues reports whether a row is an indented line of a note that starts in the row above it.
func (t *table) continues(r, above row) bool {
	return r.number == above.number+1 && r.cells[0] == "" && above.cells[0] != "" && t.judge(r.cells, false) == aNote
}

// isAfterGap reports whether more empty rows lie between two rows than between rows of data.
func (t *table) isAfterGap(number, above int) bool {
	if number == above+1 {
		return false
	}
	rows := t.top.rows
	usual := 1
	if middle := len(rows) / 2; middle >= 2 {
		usual = min(rows[middle].number-rows[middle-1].number, rows[middle-1].number-rows[middle-2].number)
	}
	return number-above > usual
}

// samplesIn returns the cells of column c in those of the first rows that are plainly data.
func (t top) samplesIn(c int) (cells []string) {
	for i, r := range t.rows {
		if c < len(r.cells) && !t.numeric[c] && t.isData(i) {
			cells = append(cells, r.cells[c])
		}
	}
	return cells
}

// isLongerThan reports whether a text is plainly longer than any of the names.
func isLongerThan(text string, names []string) bool {
	words := 2
	letters := 4
	for _, name := range names {
		words = max(words, len(strings.Fields(name)))
		letters = max(letters, utf8.RuneCountInString(name))
	}
	return len(strings.Fields(text)) > words || utf8.RuneCountInString(text) > 2*letters
}
