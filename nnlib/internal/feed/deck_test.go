package feed

import (
	"slices"
	"testing"

	"github.com/nnlab-go/nnlab/internal/base/exact"
)

func TestConcurrentShuffleDealsThePlainOrder(t *testing.T) {
	const n = 20_000
	ahead, plain := NewDeck(n, exact.Rand(1)), NewDeck(n, exact.Rand(1))
	for left := 3*n + 7; left > 0; left -= n {
		plain.shuffle(plain.rows, min(left, n))
		if !slices.Equal(ahead.Deal(left), plain.rows[:min(left, n)]) {
			t.Fatalf("the orders differ with %d steps left", left)
		}
	}
}
