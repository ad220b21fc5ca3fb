package nnlib

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/check"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Ward puts a model's units, such as a map's, into k clusters, and returns the cluster of each unit.
// Clusters count from 0, in the order of their first units.
//
// Each unit starts as a cluster of its own. Ward's method then keeps joining the two clusters A and B
// whose union adds least to the squared error:
//
//	cost = |A||B| / (|A| + |B|) · ‖mean of A − mean of B‖²
//
// It goes by the weights alone, so a cluster that falls apart on the lattice shows that the map is folded.
func Ward(m Model, k int) ([]int, error) {
	joins, err := wardJoins(m)
	if err != nil {
		return nil, err
	}
	units := len(joins) + 1
	if k < 1 || k > units {
		return nil, fmt.Errorf("k is %d, but must be from 1 to the model's %s", k, sheet.Count(units, "unit"))
	}
	parent := rows.Thin(units, units)
	for _, j := range joins[:units-k] {
		parent[j.second] = j.first
	}
	clusters, found := make([]int, units), 0
	for unit, earlier := range parent {
		if earlier == unit {
			clusters[unit] = found
			found++
		} else {
			clusters[unit] = clusters[earlier]
		}
	}
	return clusters, nil
}

// WardCosts returns the cost of each join of [Ward], the last first: from 2 clusters to 1, from 3 to 2,
// and so on. A good k is one from which it costs much to go down, and to which it cost little.
func WardCosts(m Model) ([]float64, error) {
	joins, err := wardJoins(m)
	var costs []float64
	for _, j := range slices.Backward(joins) {
		costs = append(costs, j.cost)
	}
	return costs, err
}

// wardJoin unites two clusters, each known by its first unit.
type wardJoin struct {
	first, second int
	cost          float64
}

// wardJoins returns all joins, the cheapest first. It follows a chain of nearest neighbours to two
// clusters that are each other's nearest. Joining those finds the same tree as joining the cheapest
// pair of all, in n² steps and not n³.
func wardJoins(m Model) ([]wardJoin, error) {
	means, err := wardUnits(m)
	if err != nil {
		return nil, err
	}
	sizes, formed := slices.Repeat([]float64{1}, means.N), make([]float64, means.N)
	cost := func(a, b int) float64 {
		return sizes[a] * sizes[b] / (sizes[a] + sizes[b]) * rows.SquaredDistance(means.Row(a), means.Row(b))
	}
	var joins []wardJoin
	var chain []int
	for len(joins) < means.N-1 {
		if len(chain) == 0 {
			chain = append(chain, 0)
		}
		// The link before wins a tie, or the chain could run in a circle.
		last, before, least := chain[len(chain)-1], -1, 0.0
		if len(chain) > 1 {
			before = chain[len(chain)-2]
			least = cost(last, before)
		}
		nearest := before
		for other, size := range sizes {
			if size == 0 || other == last {
				continue
			}
			if c := cost(last, other); nearest < 0 || c < least {
				nearest, least = other, c
			}
		}
		if nearest != before {
			chain = append(chain, nearest)
			continue
		}
		chain = chain[:len(chain)-2]
		a, b := min(last, nearest), max(last, nearest)
		for c, mean := range means.Row(a) {
			means.Row(a)[c] += (means.Row(b)[c] - mean) * sizes[b] / (sizes[a] + sizes[b])
		}
		sizes[a] += sizes[b]
		sizes[b] = 0
		formed[a] = max(least, formed[a], formed[b]) // so that rounding cannot sort a join before its parts
		joins = append(joins, wardJoin{first: a, second: b, cost: formed[a]})
	}
	slices.SortStableFunc(joins, func(a, b wardJoin) int { return cmp.Compare(a.cost, b.cost) })
	return joins, nil
}

// wardUnits returns a copy of the weights of a model, which may be a user's own.
func wardUnits(m Model) (rows.Matrix, error) {
	const mostUnits = 40_000 // the time grows with the square
	if _, err := coreOf(m); err != nil && !errors.Is(err, errForeignModel) {
		return rows.Matrix{}, err
	}
	weights := m.Weights()
	if weights == nil || weights.IsEmpty() {
		return rows.Matrix{}, check.ErrNoUnits
	}
	units := rows.View(weights).Clone()
	if units.N > mostUnits {
		return rows.Matrix{}, fmt.Errorf("the model has %s, and Ward takes at most %d", sheet.Count(units.N, "unit"),
			mostUnits)
	}
	return units, check.Weights("the model", units)
}
