package nnlib

import (
	"context"
	"errors"
)

// McCullochPitts is a network of threshold units whose weights are set by hand.
// It learns nothing: Fit checks it against the data's columns, and Trace also shows each sample passing through.
type McCullochPitts struct {
	// Layers has the hidden layers, if any, and then the output layer.
	Layers []Layer
	// FireAtThreshold fires a unit when w·x equals θ too. The book's test is strict.
	FireAtThreshold bool
}

// McCullochPittsModel is a network of threshold units, ready for recall.
type McCullochPittsModel struct{ thresholdNet }

// McCullochPittsStep records one sample passing through the layers.
type McCullochPittsStep struct {
	Moment
	Layers []Firing
}

// Fit returns the network as a model.
func (r McCullochPitts) Fit(ctx context.Context, ds *Dataset) (*McCullochPittsModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace presents each sample once, and keeps what w asks for.
func (r McCullochPitts) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*McCullochPittsModel, McCullochPittsStep], error) {
	p, err := newPlan(ctx, ds, request{epochs: 1, order: InOrder, finishes: true})
	if err != nil {
		return nil, err
	}
	if len(r.Layers) == 0 {
		return nil, errors.New("the list of Layers is empty, but must have at least the output layer")
	}
	if err := checkLayers(r.Layers, p.x.Cols); err != nil {
		return nil, err
	}
	return train(p, w, "McCulloch-Pitts network", "largest move", &fixedNet{p, newCascade(cloneLayers(r.Layers), r.FireAtThreshold)})
}

type fixedNet struct {
	*plan
	*cascade
}

func (f *fixedNet) Step(_, i int, record *McCullochPittsStep) error {
	if record != nil {
		f.fire(f.x.Row(i), nil, &record.Layers)
	}
	return nil
}

func (f *fixedNet) EndEpoch(moved float64) (float64, string) {
	return moved, "its weights are set by hand, so it has nothing to learn"
}

func (f *fixedNet) Model(common base) *McCullochPittsModel {
	return &McCullochPittsModel{f.thresholdNet(common, nil)}
}

func (f *fixedNet) Warnings(*McCullochPittsModel) []string { return nil }

// Recipe returns the settings that the model was made from.
func (m *McCullochPittsModel) Recipe() McCullochPitts {
	return McCullochPitts{m.Layers(), m.net.FireAtThreshold}
}

func (m *McCullochPittsModel) state() any { return &m.net }
