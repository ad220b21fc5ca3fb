package nnlib

import (
	"cmp"
	"context"
	"fmt"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// Competitive is winner-take-all learning: each sample pulls the unit that it suits best towards itself.
type Competitive struct {
	// K is the number of units. Zero means as many as Init gives.
	K      int
	Metric Metric
	// Rate is η. Unset, it is Geometric(0.3, 0.002).
	Rate Schedule
	// Epochs is an upper limit. Zero means 50.
	Epochs int
	// Tol stops training when an epoch moves no unit farther than this.
	Tol float64
	// Init unset is PlusPlus, which starts at samples and so leaves no unit dead.
	Init  Init
	Order Order
	// Normalize keeps every weight vector at length 1.
	Normalize bool
	Seed      uint64
	// Conscience and Leak are remedies for dead units.
	Conscience Conscience
	// Leak moves the losers too, at this fraction of the winner's rate.
	Leak float64
}

// CompetitiveModel is a trained competitive layer.
type CompetitiveModel struct {
	codebook
	recipe Competitive `trace:"shared"`
}

// CompetitiveStep records one step of competitive learning.
type CompetitiveStep struct {
	Moment
	Contest
	Rate float64
	// Moves has the winner's update and, under Leak, up to eleven others, in unit order.
	Moves []Move
	// Normalized has the winner's final weights under Normalize, and is otherwise nil.
	Normalized []float64
}

// Fit trains the network.
func (r Competitive) Fit(ctx context.Context, ds *Dataset) (*CompetitiveModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r Competitive) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*CompetitiveModel, CompetitiveStep], error) {
	r.K, r.Epochs, r.Rate = r.Init.units(r.K), cmp.Or(r.Epochs, 50), r.Rate.or(Geometric(0.3, 0.002))
	p, err := newPlan(ctx, ds, request{epochs: r.Epochs, tol: r.Tol, order: r.Order, init: r.Init, seed: r.Seed})
	if err != nil {
		return nil, err
	}
	r.Init = r.Init.or(PlusPlus())
	rate, err := r.Rate.curve("Rate", p.steps, 1)
	if err := cmp.Or(err, r.Metric.check(p.x), checkRange("Leak", r.Leak, 0, 1)); err != nil {
		return nil, err
	}
	start, err := r.Init.weights(p, r.K)
	if err == nil && (r.Normalize || r.Metric == Cosine) {
		err = checkDirections(start, "a weight vector needs a direction")
	}
	if err != nil {
		return nil, err
	}
	net := &competitive{plan: p, layer: newLayer(start, r.Metric), rate: rate, lastWin: make([]int, r.K), rates: make([]float64, r.K)}
	if net.conscience, err = r.Conscience.start(p.x, r.K, r.Metric); err != nil {
		return nil, err
	}
	net.recipe = r
	net.normalize(0, r.K)
	return train(p, w, "Competitive learning", "largest move", net)
}

type competitive struct {
	*plan
	layer
	recipe  Competitive
	rate    curve
	lastWin []int // the latest step that each unit won
	now     int
	rates   []float64
	unit    []float64
}

func (c *competitive) Step(n, i int, record *CompetitiveStep) error {
	var contest *Contest
	var moves *[]Move
	x, rate := c.x.Row(i), c.rate.at(n)
	if record != nil {
		contest, moves, record.Rate = &record.Contest, &record.Moves, rate
	}

	// 1. Competition: find the winner.
	winner := c.compete(x, contest)
	c.now = n + 1
	c.lastWin[winner] = c.now

	// 2. Reward: move it towards the sample.
	if c.recipe.Leak == 0 {
		c.pull(winner, x, rate, moves)
		c.normalize(winner, winner+1)
	} else {
		for j := range c.rates {
			c.rates[j] = rate * c.recipe.Leak
		}
		c.rates[winner] = rate
		c.pullAll(x, c.rates, moves)
		c.normalize(0, c.recipe.K)
	}
	if record != nil && c.recipe.Normalize {
		record.Normalized = c.units.Unit(nil, winner)
	}
	return nil
}

// normalize gives a range of units length 1, if the recipe asks for that.
func (c *competitive) normalize(from, to int) {
	for j := from; j < to && c.recipe.Normalize; j++ {
		c.unit = c.units.Unit(c.unit, j)
		nearest.Normalize(c.unit)
		c.units.Set(j, c.unit)
	}
}

// 3. Stop when the weights have settled.
func (c *competitive) EndEpoch(moved float64) (float64, string) { return moved, c.settled(moved) }

func (c *competitive) Model(common base) *CompetitiveModel {
	return &CompetitiveModel{codebook{common, c.metric}, c.recipe}
}

func (c *competitive) Warnings(*CompetitiveModel) []string {
	var dead []int
	for j, won := range c.lastWin {
		if won <= c.now-c.x.N {
			dead = append(dead, j)
		}
	}
	if dead == nil {
		return []string{swampWarning(c.plan)}
	}
	return []string{swampWarning(c.plan), fmt.Sprintf("Dead units: %s won no sample in the last epoch. "+
		"Start at samples with Init: Samples(), set a Conscience or a Leak, or lower K.", unitList(dead))}
}

// Recipe returns the settings that the model was trained with, defaults filled in.
func (m *CompetitiveModel) Recipe() Competitive { return m.recipe }

func (m *CompetitiveModel) state() any { return &m.recipe }

func (m *CompetitiveModel) restore() (fits bool) {
	m.metric = m.recipe.Metric
	return m.codebook.restore()
}
