package frame

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/base/exact"
)

func TestNumbersHaveTheBitsOfParseFloat(t *testing.T) {
	r := exact.Rand(1)
	for range 5000 {
		text := strconv.FormatFloat(exact.Normal(r)*math.Pow(10, float64(r.IntN(40)-20)), "efg"[r.IntN(3)], r.IntN(21)-1, 64)
		want, _ := strconv.ParseFloat(text, 64)
		for _, mark := range []string{".", ","} {
			got, _ := readCell(strings.Replace(text, ".", mark, 1), mark[0])
			if math.Float64bits(got) != math.Float64bits(want) {
				t.Fatalf("%s with %q gives %v, want %v", text, mark, got, want)
			}
		}
	}
}

func TestWhatIsNoNumber(t *testing.T) {
	for _, text := range []string{
		"inf", "Infinity", "1e999", "0x10", "1_000", "1e", "e5", "+", "1.2.3", "12,34,56",
		"100 200", "5%", "$5", "2024-01-05", "10²", "½", "#DIV/0!",
	} {
		if !isWord(text) {
			t.Errorf("%q has form %b", text, formOf(text))
		}
	}
}
