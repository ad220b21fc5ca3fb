package frame

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/exact"
)

func TestNumbersHaveTheBitsOfParseFloat(t *testing.T) {
	texts := strings.Fields(`0 -0 -0.0 .5 5. +7 1e22 1e23 5e-324 1.7976931348623157e308 9007199254740993 9007199254740995
		4503599627370496.5 4503599627370497.5 9999999999999999999 18446744073709551616 1e-27 1e-28 1e-400 0.1234567890123456789012`)
	r := exact.Rand(1)
	for range 100_000 {
		v := exact.Normal(r) * math.Pow(10, float64(r.IntN(40)-20))
		texts = append(texts, strconv.FormatFloat(v, "efg"[r.IntN(3)], r.IntN(21)-1, 64))
		// Halfway between two neighbours, and either side of it.
		texts = append(texts, strconv.FormatUint(1<<52+r.Uint64N(1<<52), 10)+[]string{".5", ".499", ".501"}[r.IntN(3)])
	}
	for _, text := range texts {
		want, _ := strconv.ParseFloat(text, 64)
		for _, mark := range []string{".", ","} {
			got, _, n := scanNumber(strings.Replace(text, ".", mark, 1)+"; 貓/:12345"[:r.IntN(12)], mark[0])
			if n != len(text) || math.Float64bits(got) != math.Float64bits(want) {
				t.Fatalf("%s with %q gives %v after %d bytes, want %v", text, mark, got, n, want)
			}
		}
	}
}

func TestWhatIsNoNumber(t *testing.T) {
	for _, text := range []string{"inf", "Infinity", "1e999", "0x10", "1_000", "1e", "e5", "+", "1.2.3", "12,34,56", "100 200", "5%", "$5", "2024-01-05", "10²", "½", "#DIV/0!"} {
		if !isWord(text) {
			t.Errorf("%q has form %b", text, formOf(text))
		}
	}
}
