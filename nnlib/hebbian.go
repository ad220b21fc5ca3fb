package nnlib

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// HebbianRule is a rule for linear units, whose output is y = w·x.
type HebbianRule int

// The Hebbian rules.
const (
	Sanger    HebbianRule = iota // Δwⱼ = ηyⱼ(x − y₁w₁ − … − yⱼwⱼ): the principal components, in order
	Oja                          // Δw = ηy(x − yw): the first component, in every unit
	PlainHebb                    // Δw = ηyx: grows without bound
)

var hebbianRuleNames = []string{"Sanger", "Oja", "PlainHebb"}

func (r HebbianRule) String() string { return optionName(r, hebbianRuleNames) }

// Hebbian is unsupervised Hebbian learning. On centred data, such as the result
// of Center or Standardize, it finds principal components.
type Hebbian struct {
	Rule HebbianRule
	// K is the number of units. Zero means as many as Init gives, or else 1.
	K int
	// Rate is η. Unset, it falls a hundredfold from 0.5 over the largest ‖x‖².
	Rate Schedule
	// Epochs is an upper limit. Zero means 100, or 1 for PlainHebb.
	Epochs int
	// Tol stops training when an epoch moves no unit farther than this.
	Tol float64
	// Init unset is Uniform(-0.1, 0.1).
	Init  Init
	Order Order
	Seed  uint64
}

// HebbianModel is a trained layer of linear units. Its History is the length of the longest weight vector.
type HebbianModel struct {
	base
	recipe Hebbian `trace:"shared"`
}

// HebbianStep records one step of Hebbian learning.
type HebbianStep struct {
	Moment
	Rule HebbianRule
	X, Y []float64
	Rate float64
	// Residuals has what each unit learns from: x, less what the rule takes off it.
	Before, Residuals, After [][]float64
}

// Fit trains the network.
func (r Hebbian) Fit(ctx context.Context, ds *Dataset) (*HebbianModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r Hebbian) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*HebbianModel, HebbianStep], error) {
	if r.Rule == PlainHebb {
		r.Epochs = cmp.Or(r.Epochs, 1)
	}
	r.K, r.Epochs = cmp.Or(r.Init.units(r.K), 1), cmp.Or(r.Epochs, 100)
	p, err := newPlan(ctx, ds, request{epochs: r.Epochs, tol: r.Tol, order: r.Order, init: r.Init, seed: r.Seed})
	if err != nil {
		return nil, err
	}
	if r.Rate.shape == "" {
		longest := 0.0
		for i := range p.x.N {
			longest = max(longest, nearest.Dot(p.x.Row(i), p.x.Row(i)))
		}
		r.Rate = Geometric(0.5/cmp.Or(longest, 1), 0.005/cmp.Or(longest, 1))
	}
	r.Init = r.Init.or(Uniform(-0.1, 0.1))
	rate, rateErr := r.Rate.curve("Rate", p.steps, largestValue)
	start, err := r.Init.weights(p, r.K)
	if err := cmp.Or(checkOption("Rule", r.Rule, hebbianRuleNames), rateErr, err, checkDirections(start, "a weight vector of zeros never moves")); err != nil {
		return nil, err
	}
	name := []string{"Sanger's rule", "Oja's rule", "Plain Hebbian learning"}[r.Rule]
	return train(p, w, name, "longest weight vector", &hebbian{p, r, rate, start, make([]float64, p.x.Cols)})
}

type hebbian struct {
	*plan
	recipe   Hebbian
	rate     curve
	w        nearest.Rows
	residual []float64
}

func (h *hebbian) Step(n, i int, record *HebbianStep) error {
	x, rate, rule := h.x.Row(i), h.rate.at(n), h.recipe.Rule
	if record != nil {
		record.Rule, record.X, record.Rate, record.Before = rule, slices.Clone(x), rate, split(h.w)
	}
	for j := range h.w.N {
		w := h.w.Row(j)
		y := nearest.Dot(x, w)
		// Under Sanger's rule a unit sees only what the units before it left unexplained.
		if j == 0 || rule != Sanger {
			copy(h.residual, x)
		}
		if rule != PlainHebb {
			nearest.AddScaled(h.residual, -y, w)
		}
		nearest.AddScaled(w, rate*y, h.residual)
		if record != nil {
			record.Y, record.Residuals = append(record.Y, y), append(record.Residuals, slices.Clone(h.residual))
		}
	}
	if record != nil {
		record.After = split(h.w)
	}
	return nil
}

func (h *hebbian) Weights() nearest.Rows { return h.w }

func (h *hebbian) EndEpoch(moved float64) (longest float64, stop string) {
	for j := range h.w.N {
		longest = max(longest, nearest.Length(h.w.Row(j)))
	}
	return longest, h.settled(moved)
}

func (h *hebbian) Model(common base) *HebbianModel { return &HebbianModel{common, h.recipe} }

func (h *hebbian) Warnings(*HebbianModel) (warnings []string) {
	if h.recipe.Rule == PlainHebb {
		warnings = append(warnings, "Under the plain Hebb rule the weights grow for as long as it trains. Oja's rule holds them at length 1.")
	}
	x := thin(h.x, 2000)
	if mean := columnMeans(x); nearest.Dot(mean, mean) > 0.1*sum(columnVariances(x)) {
		warnings = append(warnings, "The data is not centred, so the first unit leans towards its mean. For principal components, train on the result of Center.")
	}
	return warnings
}

// Project describes each sample by the outputs y = w·x of the units.
func (m *HebbianModel) Project(ds *Dataset) (*Dataset, error) {
	x, err := m.samples(ds)
	if err == nil {
		err = checkCells(x.N, m.weights.N)
	}
	if err != nil {
		return nil, err
	}
	y, names := nearest.NewRows(x.N, m.weights.N), make([]string, m.weights.N)
	for j := range names {
		names[j] = fmt.Sprintf("y%d", j+1)
	}
	nearest.NewUnits(m.weights, nearest.InnerProduct).Dots(x, func(i int, dots []float64) { copy(y.Row(i), dots) })
	return ds.with(y, names), nil
}

// Recipe returns the settings that the model was trained with, defaults filled in.
func (m *HebbianModel) Recipe() Hebbian { return m.recipe }

func (m *HebbianModel) state() any           { return &m.recipe }
func (m *HebbianModel) restore() (fits bool) { return m.weights.Cols == m.inputs }
