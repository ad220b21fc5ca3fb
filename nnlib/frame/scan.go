package frame

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// scanNumber reads the number that text starts with, which takes n bytes, or
// returns n = -1. It gives the same bits as strconv.ParseFloat, and finds the
// number's end and form in the same pass. Reading spends most of its time here,
// so it avoids branching on the sign and the leading digit, which no CPU can guess.
func scanNumber(text string, mark byte) (v float64, f form, n int) {
	if text == "" {
		return 0, word, -1
	}
	negative, positive := one(text[0] == '-'), one(text[0] == '+')
	first := negative | positive
	mantissa, n := scanDigits(text, first, 0)
	wholeDigits, decimals := n-first, 0
	hasMark := n < len(text) && text[n] == mark
	if hasMark {
		if n++; n+8 <= len(text) {
			mantissa, n = scanEight(text, n, mantissa)
		}
		mantissa, n = scanDigits(text, n, mantissa)
		decimals = n - first - wholeDigits - 1
	}
	if wholeDigits+decimals == 0 {
		return 0, word, -1
	}
	exponent, bare := 0, n
	if n < len(text) && text[n]|0x20 == 'e' {
		exponent, n = scanExponent(text, n)
	}

	switch {
	case hasMark:
		f = point
		if decimals == 3 && one(wholeDigits <= 3)&one(text[first] > '0')&one(n == bare) != 0 {
			f = maybePoint
		}
		f <<= one(mark == ',') // the comma's forms follow the point's
	case n != bare || positive|negative&one(mantissa == 0) != 0:
		f = otherReal
	case wholeDigits > 15:
		f = code
	default:
		f = whole
	}
	if one(wholeDigits > 1)&one(text[first] == '0') != 0 {
		f |= code
	}

	switch places := decimals - exponent; {
	case wholeDigits+decimals > 19 || places < 0 || places >= len(powersOfTen):
		var err error
		if v, err = strconv.ParseFloat(strings.Replace(text[first:n], ",", ".", 1), 64); err != nil {
			return 0, word, -1
		}
	case mantissa < 1<<53: // both numbers are exact, so the division rounds once
		v = float64(int64(mantissa)) / float64(int64(powersOfTen[places]))
	default:
		v = divide(mantissa, powersOfTen[places])
	}
	return math.Float64frombits(math.Float64bits(v) | uint64(negative)<<63), f, n
}

func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

var powersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// scanDigits appends the digits from text[at] on to value, and returns where they end.
func scanDigits(text string, at int, value uint64) (uint64, int) {
	for ; uint(at) < uint(len(text)) && text[at]-'0' <= 9; at++ {
		value = 10*value + uint64(text[at]-'0')
	}
	return value, at
}

// scanEight is like scanDigits, for exactly eight digits at once or none.
func scanEight(text string, at int, value uint64) (uint64, int) {
	const each = 0x0101010101010101 // a 1 in each byte
	digits := binary.LittleEndian.Uint64([]byte(text[at:at+8])) ^ '0'*each
	if (digits|(digits+(0x80-10)*each))&(0x80*each) != 0 { // a byte is above 9
		return value, at
	}
	// Join the digits in twos, then in fours, then all eight.
	digits = digits * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	digits = digits * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return value*1e8 + digits*(10000<<32+1)>>32, at + 8
}

// scanExponent reads what follows the e at text[at]. If that is no exponent, it ends at at.
func scanExponent(text string, at int) (exponent, end int) {
	first := at + 1
	if first < len(text) && (text[first] == '-' || text[first] == '+') {
		first++
	}
	size, end := scanDigits(text, first, 0)
	switch {
	case end == first || end-first > 4:
		return 0, at
	case text[at+1] == '-':
		return -int(size), end
	}
	return int(size), end
}

// divide returns the float64 nearest to a/b. It finds 62 bits or more of the
// quotient, and keeps the remainder as a last bit that breaks ties.
func divide(a, b uint64) float64 {
	up, down := bits.LeadingZeros64(a), bits.LeadingZeros64(b)
	a <<= up
	quotient, remainder := bits.Div64(a>>2, a<<62, b<<down)
	powerOfTwo := math.Float64frombits(uint64(1023+down-up-62) << 52)
	return float64(int64(quotient|min(remainder, 1))) * powerOfTwo
}
