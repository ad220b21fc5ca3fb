package nnlib

import (
	"cmp"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// Conscience handicaps the units that win too often. Each unit keeps its share
// p of recent wins, and has the bias C(1/K − p) taken off its squared distance.
// It acts in training only. Setting any field turns it on.
type Conscience struct {
	// On turns it on with its defaults.
	On bool
	// Rate is B in p ← p + B(y − p). Zero means 0.04/K².
	Rate float64
	// Strength is C, in the units of the scores. Zero means 10·K times the data's total variance.
	Strength float64
	// BookOrder counts a win for the nearest unit, before the biased contest, as
	// the book does. With a large C that can pull all units to the mean, so the
	// default counts the biased winner.
	BookOrder bool
}

type conscience struct {
	Conscience
	shares, costs []float64
}

// start fills in the defaults for k units, and returns nil if the conscience is off.
func (c *Conscience) start(x nearest.Rows, k int, metric Metric) (*conscience, error) {
	if *c == (Conscience{}) {
		return nil, nil
	}
	if err := cmp.Or(checkRange("Conscience.Rate", c.Rate, 0, 1), checkNotNegative("Conscience.Strength", c.Strength)); err != nil {
		return nil, err
	}
	spread := sum(columnVariances(thin(x, 1000)))
	switch metric {
	case Cosine:
		spread = 1
	case Manhattan:
		spread = math.Sqrt(spread * float64(x.Cols))
	}
	c.Rate, c.Strength = cmp.Or(c.Rate, 0.04/float64(k*k)), cmp.Or(c.Strength, 10*float64(k)*spread)
	return &conscience{Conscience: *c, shares: slices.Repeat([]float64{1 / float64(k)}, k)}, nil
}

func (c *conscience) compete(units *nearest.Units, x []float64, record *Contest) (winner int) {
	c.costs = units.Costs(c.costs, x)
	if c.BookOrder {
		c.count(slices.Index(c.costs, slices.Min(c.costs)))
	}
	fairShare, lowest := 1/float64(len(c.shares)), math.Inf(1)
	for j, cost := range c.costs {
		bias := float64(c.Strength * (fairShare - c.shares[j]))
		if cost-bias < lowest {
			winner, lowest = j, cost-bias
		}
		if record != nil {
			record.Biases = append(record.Biases, bias)
		}
	}
	if !c.BookOrder {
		c.count(winner)
	}
	return winner
}

// count does p ← p + B(y − p), with y = 1 for the winner and 0 for the rest.
func (c *conscience) count(winner int) {
	for j, p := range c.shares {
		c.shares[j] = p - float64(c.Rate*p)
	}
	c.shares[winner] += c.Rate
}
