package nnlib

import (
	"errors"
	"math"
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
	var idle []int
	for j, votes := range most {
		if votes == 0 {
			idle = append(idle, j)
		}
	}
	units, least := nearest.NewUnits(pick(weights, idle), nearest.Euclidean), slices.Repeat([]float64{math.Inf(1)}, len(idle))
	var costs []float64
	for i := 0; i < x.N && idle != nil; i++ {
		costs = units.Costs(costs, x.Row(i))
		for k, cost := range costs {
			if cost < least[k] {
				elected[idle[k]], least[k] = class[i], cost
			}
		}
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
