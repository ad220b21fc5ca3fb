package frame

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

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
	if !sparse || isMistyped(cells[c]) {
		return false
	}
	return setApart || !slices.ContainsFunc(cells, isNumber) && (amongNumbers || t.top.isSentence(cells[c], c))
}

// isSentence reports whether a text is plainly longer than the names in column c.
func (t top) isSentence(text string, c int) bool {
	words, letters := 2, 4
	for _, r := range t.rows {
		if c < len(r.cells) && slices.ContainsFunc(r.cells, isNumber) {
			words = max(words, len(strings.Fields(r.cells[c])))
			letters = max(letters, utf8.RuneCountInString(r.cells[c]))
		}
	}
	return len(strings.Fields(text)) > words || utf8.RuneCountInString(text) > 2*letters
}

// spacing is the usual step from one row of data to the next, which is 2 where each has an empty row after it.
func (t top) spacing() int {
	middle := len(t.rows) / 2
	if middle < 2 {
		return 1
	}
	return min(t.rows[middle].number-t.rows[middle-1].number, t.rows[middle-1].number-t.rows[middle-2].number)
}
