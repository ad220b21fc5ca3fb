package nnlib

import (
	"cmp"
	"context"
	"math"

	"github.com/nnlab-go/nnlab/nnlib/internal/check"
	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/vector"
)

// Competitive is winner-take-all learning (chapter 5):
//
//  1. Compete. Present a sample x and find the winner c, by default the unit with the least ‖x − wⱼ‖.
//
//  2. Reward. Move the winner, and nothing else, by a share η of the way to the sample:
//
//     w_c ← w_c + η·(x − w_c)
//
//  3. Repeat until an epoch changes the weights by no more than Tol, or the Epochs run out.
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
	Seed      uint64 // chooses all that is random: the same seed gives the same result
	// Conscience and Leak are remedies for dead units.
	Conscience Conscience
	// Leak moves the losers too, at this fraction of the winner's rate.
	Leak float64
}

// competitive is a Competitive in training.
type competitive struct {
	recipe  Competitive
	plan    *plan
	layer   layer
	lastWin []int     // the latest step that each unit won, counted from 1
	rates   []float64 // of each unit, under Leak
}

func (c *competitive) Step(n, i int) error {
	x, eta := c.plan.x.Row(i), c.plan.rate.at(n)

	// 1. Compete. The code for each Metric is in internal/simd/portable_measure.go.
	winner := c.layer.compete(x)
	c.lastWin[winner] = n + 1

	// 2. Reward, by pull below. Under Leak all the units move at once, by pulled in internal/simd/portable_pull.go.
	if c.recipe.Leak == 0 {
		c.layer.pull(winner, x, eta)
		c.normalize(winner, winner+1)
		return nil
	}
	for j := range c.rates {
		c.rates[j] = eta * c.recipe.Leak
	}
	c.rates[winner] = eta
	c.layer.pullAll(x, c.rates)
	c.normalize(0, c.recipe.K)
	return nil
}

// pull is the reward: w ← w + η(x − w). LVQ moves its prototypes by it too.
func pull(w nearest.Weights, x []float64, eta float64) {
	for i := range x {
		if !math.IsNaN(x[i]) { // a missing value moves nothing
			w.Set(i, w.At(i)+float64(eta*(x[i]-w.At(i))))
		}
	}
}

// normalize gives a range of units length 1, if the recipe asks for that.
func (c *competitive) normalize(from, to int) {
	for j := from; j < to && c.recipe.Normalize; j++ {
		c.layer.change(j, vector.Normalize)
	}
}

// 3. Repeat until the weights have settled.
func (c *competitive) EndEpoch(moved float64) (float64, StopCode) {
	return moved, c.plan.settled(moved)
}

// Fit trains the network.
func (r Competitive) Fit(ctx context.Context, ds *Dataset) (*CompetitiveModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r Competitive) Trace(
	ctx context.Context, ds *Dataset, w Watch,
) (*Run[*CompetitiveModel, CompetitiveStep], error) {
	return trace(ctx, r, ds, w, r.train)
}

func (r Competitive) train(p *plan) (*Run[*CompetitiveModel, CompetitiveStep], error) {
	r.K = r.Init.units(r.K)
	r.Rate = r.Rate.or(Geometric(0.3, 0.002))
	r.Epochs = cmp.Or(r.Epochs, 50)
	r.Init = r.Init.or(PlusPlus())
	err := p.accept(request{epochs: r.Epochs, skipsGaps: true, tol: r.Tol, order: r.Order, init: r.Init, seed: r.Seed})
	if err != nil {
		return nil, err
	}
	if err := check.First(p.setRate(r.Rate, 1), r.Metric.check(p.x), check.Range("Leak", r.Leak, 0, 1)); err != nil {
		return nil, err
	}
	p.anneals = p.rate.falls(p.steps)
	start, err := r.Init.weights(p, r.K)
	if err != nil {
		return nil, err
	}
	if r.Normalize || r.Metric == Cosine {
		if err := check.Directions(start, "a weight vector needs a direction"); err != nil {
			return nil, err
		}
	}
	units := p.layerFor(start, r.Metric)
	units.conscience, err = r.Conscience.start(p.filled, r.K, r.Metric)
	if err != nil {
		return nil, err
	}
	net := &competitive{recipe: r, plan: p, layer: units, lastWin: make([]int, r.K), rates: make([]float64, r.K)}
	net.normalize(0, r.K)
	return runLoop(p, "Competitive learning", largestMove, net)
}

func (c *competitive) Weights() rows.Matrix { return c.layer.weights() }

func (c *competitive) Model(common base) *CompetitiveModel {
	return &CompetitiveModel{codebook: codebook{base: common, metric: c.recipe.Metric}, recipe: c.recipe}
}

func (c *competitive) Warnings(m *CompetitiveModel) []warning {
	warnings := swampWarnings(c.plan)
	dead := rows.Where(c.recipe.K, func(j int) bool { return c.lastWin[j] <= m.summary.Steps-c.plan.x.N })
	if dead != nil {
		warnings = append(warnings, newWarning(WarnDeadUnits, unitNumbers(dead), len(dead)))
	}
	return warnings
}

// CompetitiveModel is a trained competitive layer.
type CompetitiveModel struct {
	codebook
	recipe Competitive `trace:"shared"`
}

// Recipe returns the settings that the model was trained with, defaults filled in.
func (m *CompetitiveModel) Recipe() Competitive { return m.recipe }

func (m *CompetitiveModel) state() any { return &m.recipe }

func (m *CompetitiveModel) restore() (fits bool) {
	m.metric = m.recipe.Metric
	return m.codebook.restore()
}
