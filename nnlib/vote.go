package nnlib

import (
	"errors"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// vote returns the class of each unit: that of most of the samples that it
// wins, the lowest on a tie, or that of its nearest sample if it wins none.
func vote(x nearest.Rows, class, winners []int, weights nearest.Rows) []int {
	type ballot struct{ unit, class int }
	votes, elected, most := map[ballot]int{}, make([]int, weights.N), make([]int, weights.N)
	for i, j := range winners {
		b := ballot{j, class[i]}
		votes[b]++
		if n := votes[b]; n > most[j] || n == most[j] && b.class < elected[j] {
			elected[j], most[j] = b.class, n
		}
	}
	var samples *nearest.Units
	for j := range elected {
		if most[j] > 0 {
			continue
		}
		if samples == nil {
			samples = nearest.NewUnits(x, nearest.Euclidean)
		}
		elected[j] = class[samples.Nearest(weights.Row(j))]
	}
	return elected
}

// classify returns the class of the unit that each sample is assigned to.
func classify(m Clusterer, unitClasses []string, ds *Dataset) ([]string, error) {
	winners, err := m.Assign(ds)
	if err != nil {
		return nil, err
	}
	if slices.Contains(winners, -1) {
		return nil, errors.New("the model has no category yet")
	}
	return pickItems(unitClasses, winners), nil
}
