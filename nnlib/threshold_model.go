package nnlib

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// thresholdNet is the shared part of the models made of threshold units. Its base has the last layer's weights.
type thresholdNet struct {
	base
	net thresholdState
}

type thresholdState struct {
	Hidden          []Layer `trace:"shared"`
	Theta           []float64
	FireAtThreshold bool
	// Classes name the outputs or, if there is one output, its rest and its firing.
	Classes []string
	// Rest is the output of a unit that does not fire: 0, or −1 in bipolar coding.
	Rest float64
}

// Theta returns the threshold of each output unit.
func (m *thresholdNet) Theta() []float64 { return slices.Clone(m.net.Theta) }

// Classes returns the class of each output unit. With one unit and two classes, it fires for the second.
// It is nil for a model that was not trained on Labels.
func (m *thresholdNet) Classes() []string { return slices.Clone(m.net.Classes) }

// Layers returns the hidden layers, if any, and then the output layer.
func (m *thresholdNet) Layers() []Layer {
	return append(cloneLayers(m.net.Hidden), Layer{Weights: split(m.weights), Theta: m.Theta()})
}

// Table lists the weights and the threshold of each output unit.
func (m *thresholdNet) Table() sheet.Table {
	t := m.base.Table()
	for c := 1; c < len(t.Columns) && len(m.net.Hidden) > 0; c++ {
		t.Columns[c] = fmt.Sprintf("h%d", c)
	}
	t = withColumn(t, "θ", m.net.Theta)
	if classes := m.net.Classes; len(classes) > 0 {
		t = withColumn(t, "fires for", classes[max(len(classes)-m.weights.N, 0):])
	}
	return t
}

// Outputs returns what each output unit gives for each sample, a row a sample.
func (m *thresholdNet) Outputs(ds *Dataset) (*mat.Dense, error) {
	return m.outputs(ds, m.Layers(), m.net.Rest)
}

// Hidden returns the samples as the output layer sees them: the outputs of the last hidden layer.
func (m *thresholdNet) Hidden(ds *Dataset) (*Dataset, error) {
	if len(m.net.Hidden) == 0 {
		return nil, errors.New("the model has no hidden layer")
	}
	h, err := m.outputs(ds, m.net.Hidden, 0)
	if err != nil {
		return nil, err
	}
	return ds.with(view(h), m.Table().Columns[1:1+m.weights.Cols]), nil
}

func (m *thresholdNet) outputs(ds *Dataset, layers []Layer, rest float64) (*mat.Dense, error) {
	ds, err := m.align(ds)
	if err != nil {
		return nil, err
	}
	x, units := view(ds.X), len(layers[len(layers)-1].Weights)
	if err := checkCells(x.N, units); err != nil {
		return nil, err
	}
	outputs := nearest.NewRows(x.N, units)
	largest := x.Scan(x.Cols*units, func() func(from, to int) {
		c := newCascade(layers, m.net.FireAtThreshold)
		return func(from, to int) { c.fireAll(x.Part(from, to), outputs.Part(from, to), rest) }
	})
	if err := ds.checkNumbers(largest); err != nil {
		return nil, err
	}
	return dense(outputs), nil
}

// Classify returns the class of each sample. Where each class has a unit, the
// largest net input decides, also when none fires or several do. A model with
// no classes returns its outputs as text, such as "1" or "0 1".
func (m *thresholdNet) Classify(ds *Dataset) ([]string, error) {
	ds, err := m.align(ds)
	if err != nil {
		return nil, err
	}
	x, labels, newClassifier := view(ds.X), make([]string, ds.Len()), m.byFiring
	if len(m.net.Classes) == m.weights.N {
		newClassifier = m.byLargestNet
	}
	largest := x.Scan(x.Cols+m.weights.Cols, func() func(from, to int) {
		classify := newClassifier()
		return func(from, to int) { classify(x.Part(from, to), labels[from:to]) }
	})
	if err := ds.checkNumbers(largest); err != nil {
		return nil, err
	}
	return labels, nil
}

// A classifier sets the labels of some samples. It serves one goroutine.
type classifier func(x nearest.Rows, labels []string)

func (m *thresholdNet) byFiring() classifier {
	c := newCascade(m.Layers(), m.net.FireAtThreshold)
	return func(x nearest.Rows, labels []string) {
		for i := range labels {
			if _, y := c.fire(x.Row(i), nil, nil); len(m.net.Classes) == 0 {
				labels[i] = outputText(y, m.net.Rest)
			} else {
				labels[i] = m.net.Classes[int(y[0])]
			}
		}
	}
}

func (m *thresholdNet) byLargestNet() classifier {
	hidden, units := newCascade(m.net.Hidden, m.net.FireAtThreshold), nearest.NewUnits(m.weights, nearest.InnerProduct)
	return func(x nearest.Rows, labels []string) {
		if len(m.net.Hidden) > 0 {
			h := nearest.NewRows(x.N, m.weights.Cols)
			hidden.fireAll(x, h, 0)
			x = h
		}
		units.Dots(x, func(i int, nets []float64) {
			for j, theta := range m.net.Theta {
				nets[j] -= theta
			}
			labels[i] = m.net.Classes[argmax(nets)]
		})
	}
}

// targetTexts writes targets as Classify writes outputs. Both 0 and −1 ask a unit not to fire.
func (m *thresholdNet) targetTexts(targets nearest.Rows) ([]string, error) {
	if targets.Cols != m.weights.N {
		return nil, fmt.Errorf("the data has %s of Targets, but the model has %s", sheet.Count(targets.Cols, "column"), sheet.Count(m.weights.N, "output"))
	}
	err := checkEach(targets, describeTarget, "a threshold unit's targets are 1, and 0 or −1", func(t float64) bool { return isBit(t) || t == -1 })
	texts := make([]string, targets.N)
	for i, target := range split(targets) {
		for j, t := range target {
			target[j] = max(t, 0)
		}
		texts[i] = outputText(target, m.net.Rest)
	}
	return texts, err
}

func outputText(y []float64, rest float64) string {
	words := make([]string, len(y))
	for j := range y {
		words[j] = sheet.Number(cmp.Or(y[j], rest))
	}
	return strings.Join(words, " ")
}

func (m *thresholdNet) restore() (fits bool) {
	return checkLayers(m.Layers(), m.inputs) == nil && (len(m.net.Classes) == 0 || fitsClasses(m.weights.N, len(m.net.Classes)))
}

// fitsClasses reports whether so many output units can name so many classes.
func fitsClasses(units, classes int) bool { return units == classes || units == 1 && classes == 2 }
