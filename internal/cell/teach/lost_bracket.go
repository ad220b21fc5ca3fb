package teach

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// These bound the search for the place of a lost bracket.
const (
	mostLinesAway = 30
	mostChecks    = 150
)

// lostBracket tries a missing bracket in each place near the error, and reports those where Go accepts it.
func (m *mistake) lostBracket(blamed page.Place) (Report, bool) {
	source := m.at.Cell.Source
	tokens := slices.Collect(gocell.Tokens(m.at.Cell.Code()))
	at := slices.IndexFunc(tokens, func(t gocell.Token) bool { return t.Partner() != "" && surplus(tokens, t.Text) == 1 })
	if at < 0 {
		return Report{}, false
	}
	bracket, checks := tokens[at].Partner(), 0
	if bracket == "}" && blamed.Offset() == lineOf(blamed).offset+len(lineOf(blamed).text)-1 {
		return Report{}, false // where a block ends, Go would accept it on many a line
	}
	var accepted []mending
	for _, offset := range m.gaps(tokens, !tokens[at].Opens()) {
		candidate := mending{source: source[:offset] + bracket + source[offset:]}
		isRepeated := slices.Contains(accepted, candidate) // as for each place in a row of )))
		if isRepeated || !gocell.Parses(candidate.source) {
			continue
		}
		checks++
		if checks > mostChecks {
			return Report{}, false
		}
		if m.after(candidate) == nil {
			accepted = append(accepted, candidate)
		}
	}
	if len(accepted) == 0 {
		return Report{}, false
	}
	cause := m.Language.Say("A %s is missing in this line.", bracket)
	if len(accepted) == 1 {
		return m.offer(cause, accepted[0]), true
	}
	// They may differ in meaning, so the student must choose.
	var lines []page.Place
	for _, candidate := range accepted {
		lines = append(lines, page.Place{Cell: m.at.Cell, Line: m.changed(candidate).Line})
	}
	lines = slices.Compact(lines)
	if len(lines) > 1 {
		cause = m.Language.Say("A %s is missing in one of these lines.", bracket)
	}
	report := m.report(cause, lines[0])
	for _, other := range lines[1:] {
		report.Places = append(report.Places, m.quote(other))
	}
	report.Advice = m.Language.Say("Each %s needs its %s.", tokens[at].Text, bracket)
	return report, true
}

// isKnown reports whether a word is a number, or a name that the cell could have used.
func (m *mistake) isKnown(word string, tokens []gocell.Token) bool {
	isOnPage := slices.ContainsFunc(m.Program.Cells, func(c *page.Cell) bool { return slices.Contains(c.Uses, word) })
	isInCell := slices.ContainsFunc(tokens, func(t gocell.Token) bool { return t.Text == word })
	isGos := gocell.Packages[word] != "" || types.Universe.Lookup(word) != nil || token.IsKeyword(word)
	return unicode.IsDigit(rune(word[0])) || isOnPage || isInCell || isGos
}

// gaps returns the offsets at which a bracket may have been lost. An opening one may have stood between two words.
func (m *mistake) gaps(tokens []gocell.Token, opening bool) (offsets []int) {
	for _, t := range tokens {
		if max(t.Line-m.at.Line, m.at.Line-t.Line) > mostLinesAway || t.Kind == token.COMMENT || t.Text == "\n" {
			continue
		}
		start := page.Place{Cell: m.at.Cell, Line: t.Line, Column: t.Column}.Offset()
		end := min(start+len(t.Text), len(m.at.Cell.Source))
		for i := 1; opening && (t.Kind == token.IDENT || t.Kind == token.INT) && i < len(t.Text); i++ {
			if m.isKnown(t.Text[i:], tokens) {
				offsets = append(offsets, start+i)
			}
		}
		// After a comma or a sign, an opening bracket belongs with what follows, which may be on the next line.
		if opening && t.Kind.IsOperator() && (t.Partner() == "" || t.Opens()) {
			end = len(m.at.Cell.Source) - len(strings.TrimLeft(m.at.Cell.Source[end:], " \t\n"))
		}
		offsets = append(offsets, end)
	}
	return offsets
}
