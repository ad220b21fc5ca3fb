package frame

import (
	"math"
	"math/bits"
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
func isWord(cell string) bool   { return formOf(cell) == word }
func isFilled(cell string) bool { return cell != "" }

// scanNumber reads the number that text starts with, which takes n bytes, or
// returns n = -1. It gives the same bits as strconv.ParseFloat, but finds the
// number's end and form in the same pass.
func scanNumber(text string, mark byte) (v float64, f form, n int) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		n = 1
	}
	first := n
	mantissa, n := scanDigits(text, n, 0)
	wholeDigits, decimals := n-first, 0
	hasMark := n < len(text) && text[n] == mark
	if hasMark {
		mantissa, n = scanDigits(text, n+1, mantissa)
		decimals = n - first - wholeDigits - 1
	}
	if wholeDigits+decimals == 0 {
		return 0, word, -1
	}
	exponent, n, hasExponent := scanExponent(text, n)

	switch {
	case hasMark && decimals == 3 && wholeDigits <= 3 && text[first] > '0' && !hasExponent:
		f = maybePoint
	case hasMark:
		f = point
	case hasExponent || text[0] == '+' || text[0] == '-' && mantissa == 0:
		f = otherReal
	case wholeDigits > 15:
		f = code
	default:
		f = whole
	}
	if hasMark && mark == ',' {
		f <<= 1 // the comma's forms follow the point's
	}
	if wholeDigits > 1 && text[first] == '0' {
		f |= code
	}

	places := decimals - exponent
	if wholeDigits+decimals > 19 || places < 0 || places >= len(powersOfFive) {
		v, err := strconv.ParseFloat(strings.Replace(text[:n], ",", ".", 1), 64)
		if err != nil {
			return 0, word, -1
		}
		return v, f, n
	}
	v = shiftPoint(mantissa, places)
	if text[0] == '-' {
		v = -v
	}
	return v, f, n
}

func scanDigits(text string, at int, value uint64) (uint64, int) {
	for ; at < len(text) && text[at]-'0' <= 9; at++ {
		value = 10*value + uint64(text[at]-'0')
	}
	return value, at
}

func scanExponent(text string, at int) (exponent, end int, found bool) {
	if at+1 >= len(text) || text[at]|0x20 != 'e' {
		return 0, at, false
	}
	first := at + 1
	if text[first] == '-' || text[first] == '+' {
		first++
	}
	size, end := scanDigits(text, first, 0)
	if end == first || end-first > 4 {
		return 0, at, false
	}
	if text[at+1] == '-' {
		return -int(size), end, true
	}
	return int(size), end, true
}

var powersOfFive = func() (powers [28]uint64) {
	powers[0] = 1
	for i := 1; i < len(powers); i++ {
		powers[i] = 5 * powers[i-1]
	}
	return powers
}()

// shiftPoint returns the float64 nearest to mantissa / 10^places. It divides by
// 5^places to 62 bits or more, and keeps the remainder as a last bit that breaks ties.
func shiftPoint(mantissa uint64, places int) float64 {
	if mantissa == 0 {
		return 0
	}
	divisor := powersOfFive[places]
	up, down := bits.LeadingZeros64(mantissa), bits.LeadingZeros64(divisor)
	mantissa <<= up
	quotient, remainder := bits.Div64(mantissa>>2, mantissa<<62, divisor<<down)
	powerOfTwo := math.Float64frombits(uint64(1023+down-up-62-places) << 52)
	return float64(int64(quotient|min(remainder, 1))) * powerOfTwo
}

// formatNumber writes the fewest digits that read back as the same bits.
func formatNumber(v float64) string {
	if size := math.Abs(v); size == 0 || size >= 1e-7 && size < 1e15 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strconv.FormatFloat(v, 'E', -1, 64)
}
