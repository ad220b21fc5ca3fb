package nnlib

import (
	"slices"
	"testing"

	"github.com/nnlab-go/nnlab/internal/exact"
)

func TestConcurrentShuffleDealsThePlainOrder(t *testing.T) {
	const n = 20_000
	ahead, plain := newDeck(&plan{stepsPerEpoch: n, random: exact.Rand(1)}), newDeck(&plan{stepsPerEpoch: n, random: exact.Rand(1)})
	for left := 3*n + 7; left > 0; left -= n {
		plain.shuffle(plain.rows, min(left, n))
		if !slices.Equal(ahead.deal(left), plain.rows[:min(left, n)]) {
			t.Fatalf("the orders differ with %d steps left", left)
		}
	}
}
