package nnlib

import (
	"cmp"
	"context"
	"math"

	"github.com/nnlab-go/nnlab/nnlib/internal/check"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/vector"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Hebbian is unsupervised Hebbian learning in linear units, whose outputs are yⱼ = wⱼ·x (chapter 4):
//
//	PlainHebb  Δwⱼ = η·yⱼ·x
//	Oja        Δwⱼ = η·yⱼ·(x − yⱼwⱼ)
//	Sanger     Δwⱼ = η·yⱼ·(x − y₁w₁ − … − yⱼwⱼ)
//
// On centred data, such as the result of Center or Standardize, it finds principal components.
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
	Seed  uint64 // chooses all that is random: the same seed gives the same result
}

// HebbianRule is a rule for linear units.
type HebbianRule int

// The Hebbian rules.
const (
	Sanger    HebbianRule = iota // finds the principal components, in order
	Oja                          // finds the first component, in every unit
	PlainHebb                    // grows without bound
)

var hebbianRuleNames = []string{"Sanger", "Oja", "PlainHebb"}

func (r HebbianRule) String() string { return optionName(r, hebbianRuleNames) }

// hebbian is a Hebbian in training.
type hebbian struct {
	recipe   Hebbian
	plan     *plan
	w        rows.Matrix
	residual []float64
	record   *HebbianStep
}

func (h *hebbian) Step(n, i int) error {
	x, eta := h.plan.x.Row(i), h.plan.rate.at(n)
	for j := range h.w.N {
		y := h.respond(j, x)
		vector.AddScaled(h.w.Row(j), eta*y, h.residual) // Δw = ηyr
		h.record.addUnit(y, h.residual)
	}
	return nil
}

// respond returns the output y of unit j, and sets the residual r: x, less what the rule takes off it.
func (h *hebbian) respond(j int, x []float64) (y float64) {
	w := h.w.Row(j)
	y = rows.Dot(x, w)
	// Under Sanger's rule a unit sees only what the units before it left unexplained.
	if j == 0 || h.recipe.Rule != Sanger {
		copy(h.residual, x)
	}
	if h.recipe.Rule != PlainHebb {
		vector.AddScaled(h.residual, -y, w) // r ← r − yw
	}
	return y
}

func (h *hebbian) EndEpoch(moved float64) (longest float64, stop StopCode) {
	for j := range h.w.N {
		longest = max(longest, rows.Length(h.w.Row(j)))
	}
	return longest, h.plan.settled(moved)
}

// Fit trains the network.
func (r Hebbian) Fit(ctx context.Context, ds *Dataset) (*HebbianModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r Hebbian) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*HebbianModel, HebbianStep], error) {
	return trace(ctx, r, ds, w, r.train)
}

func (r Hebbian) train(p *plan) (*Run[*HebbianModel, HebbianStep], error) {
	if err := check.Option("Rule", r.Rule, hebbianRuleNames); err != nil {
		return nil, err
	}
	if r.Rule == PlainHebb {
		r.Epochs = cmp.Or(r.Epochs, 1)
	}
	r.Epochs = cmp.Or(r.Epochs, 100)
	r.K = cmp.Or(r.Init.units(r.K), 1)
	r.Init = r.Init.or(Uniform(-0.1, 0.1))
	if err := p.accept(request{epochs: r.Epochs, tol: r.Tol, order: r.Order, init: r.Init, seed: r.Seed}); err != nil {
		return nil, err
	}
	if r.Rate.shape == "" {
		longest := 0.0
		for i := range p.x.N {
			longest = max(longest, rows.Dot(p.x.Row(i), p.x.Row(i)))
		}
		r.Rate = Geometric(0.5/cmp.Or(longest, 1), 0.005/cmp.Or(longest, 1))
	}
	if err := p.setRate(r.Rate, check.Largest); err != nil {
		return nil, err
	}
	p.anneals = r.Rule != PlainHebb && p.rate.falls(p.steps)
	start, err := r.Init.weights(p, r.K)
	if err != nil {
		return nil, err
	}
	if err := check.Directions(start, "a weight vector of zeros never moves"); err != nil {
		return nil, err
	}
	name := []sheet.Message{"Sanger's rule", "Oja's rule", "Plain Hebbian learning"}[r.Rule]
	net := &hebbian{recipe: r, plan: p, w: start, residual: make([]float64, p.x.Cols)}
	return runLoop(p, name, "longest weight vector", net)
}

func (h *hebbian) Weights() rows.Matrix { return h.w }

func (h *hebbian) Model(common base) *HebbianModel {
	return &HebbianModel{base: common, recipe: h.recipe}
}

func (h *hebbian) Warnings(*HebbianModel) (warnings []warning) {
	if h.recipe.Rule == PlainHebb {
		warnings = append(warnings, newWarning(WarnUnbounded))
	}
	x := h.plan.x.Thin(2000)
	if mean := x.Means(); rows.Dot(mean, mean) > 0.1*rows.Sum(x.Variances()) {
		warnings = append(warnings, newWarning(WarnNotCentred))
	}
	if warnings != nil {
		return warnings
	}
	if late := h.unsettledUnits(); late != nil {
		return []warning{newWarning(WarnNotComponents, unitNumbers(late), len(late)).nextIf(swampWarnings(h.plan) != nil)}
	}
	return nil
}

// unsettledUnits returns the units that are not at a principal component. There the mean
// of the changes yr is 0, and elsewhere it is large beside the mean of y².
func (h *hebbian) unsettledUnits() []int {
	drift, power := rows.New(h.w.N, h.w.Cols), make([]float64, h.w.N)
	for i := range h.plan.x.N {
		for j := range h.w.N {
			y := h.respond(j, h.plan.x.Row(i))
			vector.AddScaled(drift.Row(j), y, h.residual)
			power[j] += float64(y * y)
		}
	}
	return rows.Where(h.w.N, func(j int) bool {
		return rows.Length(drift.Row(j)) >= 0.2*power[j] || math.Abs(rows.Length(h.w.Row(j))-1) > 0.1
	})
}

// HebbianModel is a trained layer of linear units. Its History is the length of the longest weight vector.
type HebbianModel struct {
	base
	recipe Hebbian `trace:"shared"`
}

// Project describes each sample by the outputs y = w·x of the units.
func (m *HebbianModel) Project(ds *Dataset) (*Dataset, error) { return m.project(ds) }

// Recipe returns the settings that the model was trained with, defaults filled in.
func (m *HebbianModel) Recipe() Hebbian { return m.recipe }

func (m *HebbianModel) state() any { return &m.recipe }

func (m *HebbianModel) restore() (fits bool) { return m.weights.Cols == m.inputs }
