package rows_test

import (
	"slices"
	"testing"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

func TestThinDoesNotFallInStepWithAPeriod(t *testing.T) {
	if all := rows.Thin(3, 5); !slices.Equal(all, []int{0, 1, 2}) {
		t.Errorf("of 3 it took %v", all)
	}
	var phases [3]int
	indices := rows.Thin(900, 300)
	for k, i := range indices {
		phases[i%3]++
		if i/3 != k {
			t.Fatalf("index %d is %d, outside its stretch", k, i)
		}
	}
	if slices.Min(phases[:]) < 50 {
		t.Errorf("the three phases were taken %v times", phases)
	}
}

func TestMajority(t *testing.T) {
	classes := rows.Places([]string{"c", "b", "c", "a", "c", "b"}, []string{"a", "b", "c", "b"})
	votes := rows.Tally(3, []int{0, 0, 1, 1, 1, -1}, classes)
	if tie, clear := votes[0].Majority(), votes[1].Majority(); tie != 1 || clear != 2 || len(votes[2]) != 0 {
		t.Errorf("the votes %v elect %d and %d", votes, tie, clear)
	}
}
