package nnlib

import (
	"cmp"
	"context"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/check"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/vector"
)

// SupervisedHebb strengthens a link whenever its input and the target are active together (chapter 4):
//
//	Δw = η·T·x
//	Δθ = −η·T
//
// It never looks at its own output. It learns the data's Targets, coded 0 and 1
// or −1 and 1, or else its Labels, coded −1 and 1.
type SupervisedHebb struct {
	// Rate is η. Unset, it is Const(1).
	Rate Schedule
	// Epochs is the number of passes. Zero means 1.
	Epochs int
	// Init unset starts every weight at 0.
	Init Init
	// Theta has the starting thresholds. Nil draws them as the weights are, or is 0 with Given weights.
	Theta []float64
	// Offset can show a bias b in place of θ, or leave the units with neither.
	Offset Offset `json:",omitempty"`
	Order  Order
	Seed   uint64 // chooses all that is random: the same seed gives the same result
}

// supervisedHebb is a SupervisedHebb in training.
type supervisedHebb struct {
	recipe  SupervisedHebb
	plan    *plan
	output  Layer
	teacher teacher
	rest    float64 // the target of a unit that should not fire
}

func (h *supervisedHebb) Step(n, i int) error {
	x, t, eta := h.plan.x.Row(i), h.teacher.target(i), h.plan.rate.at(n)
	for j, w := range h.output.Weights {
		vector.AddScaled(w, eta*t[j], x) // Δw = ηTx
		if h.recipe.Offset != NoOffset {
			h.output.Theta[j] -= float64(eta * t[j]) // Δθ = −ηT
		}
	}
	return nil
}

func (h *supervisedHebb) EndEpoch(moved float64) (float64, StopCode) { return moved, UnderWay }

// Fit trains the network.
func (r SupervisedHebb) Fit(ctx context.Context, ds *Dataset) (*SupervisedHebbModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r SupervisedHebb) Trace(
	ctx context.Context, ds *Dataset, w Watch,
) (*Run[*SupervisedHebbModel, SupervisedHebbStep], error) {
	return trace(ctx, r, ds, w, r.train)
}

func (r SupervisedHebb) train(p *plan) (*Run[*SupervisedHebbModel, SupervisedHebbStep], error) {
	r.Rate = r.Rate.or(Const(1))
	r.Epochs = cmp.Or(r.Epochs, 1)
	r.Init = r.Init.or(Uniform(0, 0))
	err := p.accept(request{epochs: r.Epochs, finishes: true, order: r.Order, init: r.Init, seed: r.Seed})
	if err != nil {
		return nil, err
	}
	if err := p.setRate(r.Rate, check.Largest); err != nil {
		return nil, err
	}
	teacher, err := newTeacher(p, -1)
	if err != nil {
		return nil, err
	}
	rest, err := teacher.rest("the targets must be all 0 or 1, or all −1 or 1")
	if err != nil {
		return nil, err
	}
	output, err := teacher.outputLayer(p, r.Theta, p.x.Cols, r.Offset)
	if err != nil {
		return nil, err
	}
	if r.Init.method == given || r.Theta != nil {
		r.Theta = slices.Clone(output.Theta)
	}
	net := &supervisedHebb{recipe: r, plan: p, output: output, teacher: teacher, rest: rest}
	return runLoop(p, "Hebb rule", largestMove, net)
}

func (h *supervisedHebb) Weights() rows.Matrix { return h.output.matrix() }

func (h *supervisedHebb) Model(common base) *SupervisedHebbModel {
	net := newCascade([]Layer{h.output}, false).thresholdNet(common, h.teacher.classes)
	net.net.Rest = h.rest
	net.net.Offset = h.recipe.Offset
	return &SupervisedHebbModel{thresholdNet: net, recipe: h.recipe}
}

func (h *supervisedHebb) Warnings(*SupervisedHebbModel) []warning {
	layers := newCascade([]Layer{h.output}, false)
	for i := range h.plan.x.N {
		_, y := layers.fire(h.plan.x.Row(i))
		if !slices.EqualFunc(y, h.teacher.target(i), func(y, t float64) bool { return cmp.Or(y, h.rest) == t }) {
			return []warning{newWarning(WarnHebbWrong)}
		}
	}
	return nil
}

// SupervisedHebbModel is a layer of threshold units trained by the Hebb rule.
type SupervisedHebbModel struct {
	thresholdNet
	recipe SupervisedHebb `trace:"shared"`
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
