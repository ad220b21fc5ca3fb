package nnlib

import (
	"cmp"
	"context"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// SupervisedHebb strengthens a link whenever its input and the target are active
// together: Δw = ηTX and Δθ = −ηT. It never looks at its own output. It learns
// the data's Targets, coded 0 and 1 or −1 and 1, or else its Labels, coded −1 and 1.
type SupervisedHebb struct {
	// Rate is η. Unset, it is Const(1).
	Rate Schedule
	// Epochs is the number of passes. Zero means 1.
	Epochs int
	// Init unset starts every weight at 0.
	Init Init
	// Theta has the starting thresholds. Nil draws them as the weights are, or is 0 with Given weights.
	Theta []float64
	Order Order
	Seed  uint64
}

// SupervisedHebbModel is a layer of threshold units trained by the Hebb rule.
type SupervisedHebbModel struct {
	thresholdNet
	recipe SupervisedHebb `trace:"shared"`
}

// SupervisedHebbStep records one step of the Hebb rule.
type SupervisedHebbStep struct {
	Moment
	X, T          []float64
	Rate          float64
	Before, After Layer
}

// Fit trains the network.
func (r SupervisedHebb) Fit(ctx context.Context, ds *Dataset) (*SupervisedHebbModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r SupervisedHebb) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*SupervisedHebbModel, SupervisedHebbStep], error) {
	r.Epochs, r.Rate, r.Theta = cmp.Or(r.Epochs, 1), r.Rate.or(Const(1)), slices.Clone(r.Theta)
	p, err := newPlan(ctx, ds, request{epochs: r.Epochs, finishes: true, order: r.Order, init: r.Init, seed: r.Seed})
	if err != nil {
		return nil, err
	}
	r.Init = r.Init.or(Uniform(0, 0))
	rate, rateErr := r.Rate.curve("Rate", p.steps, largestValue)
	teacher, err := newTeacher(p, -1)
	rest := 0.0
	if teacher.check("", 0, 1) != nil {
		rest = -1
	}
	if err := cmp.Or(rateErr, err, teacher.check("the targets must be all 0 or 1, or all −1 or 1", rest, 1)); err != nil {
		return nil, err
	}
	output, err := teacher.outputLayer(p, r.Init, r.Theta, p.x.Cols)
	if err != nil {
		return nil, err
	}
	if r.Init.method == given {
		r.Theta = slices.Clone(output.Theta)
	}
	return train(p, w, "Hebb rule", "largest move", &supervisedHebb{p, newCascade([]Layer{output}, false), teacher, r, rate, rest})
}

type supervisedHebb struct {
	*plan
	*cascade
	teacher
	recipe SupervisedHebb
	rate   curve
	rest   float64
}

func (h *supervisedHebb) Step(n, i int, record *SupervisedHebbStep) error {
	x, t, rate, output := h.x.Row(i), h.target(i), h.rate.at(n), h.output()
	if record != nil {
		record.X, record.T, record.Rate, record.Before = slices.Clone(x), slices.Clone(t), rate, output.clone()
	}
	for j, w := range output.Weights {
		nearest.AddScaled(w, rate*t[j], x)      // Δw = ηTX
		output.Theta[j] -= float64(rate * t[j]) // Δθ = −ηT
	}
	if record != nil {
		record.After = output.clone()
	}
	return nil
}

func (h *supervisedHebb) EndEpoch(moved float64) (float64, string) { return moved, "" }

func (h *supervisedHebb) Model(common base) *SupervisedHebbModel {
	m := &SupervisedHebbModel{h.thresholdNet(common, h.teacher.classes), h.recipe}
	m.net.Rest = h.rest
	return m
}

func (h *supervisedHebb) Warnings(*SupervisedHebbModel) []string {
	for i := range h.x.N {
		_, y := h.fire(h.x.Row(i), nil, nil)
		if !slices.EqualFunc(y, h.target(i), func(y, t float64) bool { return cmp.Or(y, h.rest) == t }) {
			return []string{"Some outputs are still wrong, and the Hebb rule never sees its errors. Code the data as −1 and 1, or use a Perceptron."}
		}
	}
	return nil
}

// Recipe returns the settings that the model was trained with, defaults filled in.
func (m *SupervisedHebbModel) Recipe() SupervisedHebb {
	r := m.recipe
	r.Theta = slices.Clone(r.Theta)
	return r
}

func (m *SupervisedHebbModel) state() any {
	return &struct {
		Recipe *SupervisedHebb
		Net    *thresholdState
	}{&m.recipe, &m.net}
}
