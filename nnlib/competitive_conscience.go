package nnlib

import (
	"cmp"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/check"
	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// Conscience handicaps the units that win too often (chapter 5). Each of the K units
// keeps its share p of the recent wins, and has a bias b taken off its squared distance:
//
//	bⱼ = C·(1/K − pⱼ)
//	c  = argminⱼ (‖x − wⱼ‖² − bⱼ)
//	pⱼ ← pⱼ + B·(yⱼ − pⱼ), where yⱼ is 1 for the winner and 0 for the rest
//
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
	settings              Conscience
	shares, biases, costs []float64
}

func (c *conscience) compete(units *nearest.Units, x []float64) (winner int) {
	c.costs = units.Costs(c.costs, x)
	if c.settings.BookOrder {
		c.count(slices.Index(c.costs, slices.Min(c.costs)))
	}
	fairShare, lowest := 1/float64(len(c.shares)), math.Inf(1)
	for j, cost := range c.costs {
		bias := float64(c.settings.Strength * (fairShare - c.shares[j]))
		c.biases[j] = bias
		if cost-bias < lowest {
			winner = j
			lowest = cost - bias
		}
	}
	if !c.settings.BookOrder {
		c.count(winner)
	}
	return winner
}

// count does p ← p + B(y − p), with y = 1 for the winner and 0 for the rest.
func (c *conscience) count(winner int) {
	for j, p := range c.shares {
		c.shares[j] = p - float64(c.settings.Rate*p)
	}
	c.shares[winner] += c.settings.Rate
}

// start fills in the defaults for k units, and returns nil if the conscience is off.
func (c *Conscience) start(x rows.Matrix, k int, metric Metric) (*conscience, error) {
	if *c == (Conscience{}) {
		return nil, nil
	}
	err := check.First(
		check.Range("Conscience.Rate", c.Rate, 0, 1),
		check.NotNegative("Conscience.Strength", c.Strength),
	)
	if err != nil {
		return nil, err
	}
	spread := rows.Sum(x.Thin(1000).Variances())
	switch metric {
	case Cosine:
		spread = 1
	case Manhattan:
		spread = math.Sqrt(spread * float64(x.Cols))
	}
	c.Rate = cmp.Or(c.Rate, 0.04/float64(k*k))
	c.Strength = cmp.Or(c.Strength, 10*float64(k)*spread)
	return &conscience{
		settings: *c,
		shares:   slices.Repeat([]float64{1 / float64(k)}, k),
		biases:   make([]float64, k),
	}, nil
}
