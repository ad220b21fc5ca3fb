package frame

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// form is a set of the ways in which cells are written.
type form uint16

const (
	whole      form = 1 << iota // 12, exactly as Go prints it
	otherReal                   // +12 or 1e3
	code                        // 007, or more digits than a float64 keeps
	point                       // 1.5 or 1,234.5
	comma                       // 1,5 or 1.234,5
	maybePoint                  // 1.234, where the point may mark thousands
	maybeComma                  // 1,234, likewise
	marker                      // NA, and other ways to say that a value is missing
	word                        // anything else

	doubtful = maybePoint | maybeComma
	marked   = point | comma | doubtful
)

// readCell reads a cell however it is written. The decimal mark settles only the
// doubtful forms. An empty cell has no form.
func readCell(cell string, mark byte) (float64, form) {
	if cell == "" {
		return math.NaN(), 0
	}
	if v, f, n := scanNumber(cell, mark); n == len(cell) {
		return v, f
	}
	cell = strings.ReplaceAll(width.Fold.String(cell), "−", "-")
	for _, m := range []byte{'.', ','} {
		if v, f, n := scanNumber(cell, m); n == len(cell) {
			if f&doubtful != 0 && m != mark {
				v, _, _ = scanNumber(strings.Replace(cell, string(m), "", 1), m)
			}
			return v, f
		}
	}
	for _, g := range groupings {
		if g.pattern.MatchString(cell) {
			digits, fraction, _ := strings.Cut(cell, string(g.mark))
			if v, _, n := scanNumber(groupMarks.Replace(digits)+"."+fraction, '.'); n > 0 {
				if !strings.ContainsAny(cell, ".,") {
					return v, otherReal
				}
				return v, g.form
			}
		}
	}
	switch strings.ToLower(cell) {
	case "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "?", "-", "--", "–", "—", ".":
		return math.NaN(), marker
	}
	return math.NaN(), word
}

// A plain space groups no digits: "100 200" is more often two numbers.
var (
	groupings = []struct {
		pattern *regexp.Regexp
		mark    byte
		form    form
	}{
		{regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([,'’\x{a0}\x{202f}]\d{3})+(\.\d+)?$`), '.', point},
		{regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([.'’\x{a0}\x{202f}]\d{3})+(,\d+)?$`), ',', comma},
	}
	groupMarks = strings.NewReplacer(",", "", ".", "", "'", "", "’", "", "\u00a0", "", "\u202f", "")
)

func formOf(cell string) form {
	_, f := readCell(trim(cell), '.')
	return f
}

func isNumber(cell string) bool { return formOf(cell)&^(marker|word) != 0 }
func isWhole(cell string) bool  { return formOf(cell) == whole }
func isWord(cell string) bool   { return formOf(cell) == word }
func isFilled(cell string) bool { return cell != "" }

// formatNumber writes the fewest digits that read back as the same bits.
func formatNumber(v float64) string {
	if size := math.Abs(v); size == 0 || size >= 1e-7 && size < 1e15 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strconv.FormatFloat(v, 'E', -1, 64)
}
