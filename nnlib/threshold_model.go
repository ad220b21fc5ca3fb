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
	x, err := m.samples(ds)
	if err != nil {
		return nil, err
	}
	units := len(layers[len(layers)-1].Weights)
	if err := checkCells(x.N, units); err != nil {
		return nil, err
	}
	outputs := nearest.NewRows(x.N, units)
	nearest.Share(x.N, x.Cols*units, func() func(from, to int) {
		c := newCascade(layers, m.net.FireAtThreshold)
		return func(from, to int) {
			for i := from; i < to; i++ {
				_, y := c.fire(x.Row(i), nil, nil)
				for j := range y {
					outputs.Row(i)[j] = cmp.Or(y[j], rest)
				}
			}
		}
	})
	return dense(outputs), nil
}

// Classify returns the class of each sample. Where each class has a unit, the
// largest net input decides, also when none fires or several do. A model with
// no classes returns its outputs as text, such as "1" or "0 1".
func (m *thresholdNet) Classify(ds *Dataset) ([]string, error) {
	x, err := m.samples(ds)
	if err != nil {
		return nil, err
	}
	labels := make([]string, x.N)
	nearest.Share(x.N, x.Cols+len(m.weights.Data), func() func(from, to int) {
		classOf := m.classifier()
		return func(from, to int) {
			for i := from; i < to; i++ {
				labels[i] = classOf(x.Row(i))
			}
		}
	})
	return labels, nil
}

// classifier returns a function for one goroutine.
func (m *thresholdNet) classifier() func(x []float64) string {
	classes := m.net.Classes
	if len(classes) != m.weights.N {
		c := newCascade(m.Layers(), m.net.FireAtThreshold)
		return func(x []float64) string {
			_, y := c.fire(x, nil, nil)
			if len(classes) == 0 {
				return outputText(y, m.net.Rest)
			}
			return classes[int(y[0])]
		}
	}
	hidden, units := newCascade(m.net.Hidden, m.net.FireAtThreshold), nearest.NewUnits(m.weights, nearest.InnerProduct)
	var nets []float64
	return func(x []float64) string {
		_, in := hidden.fire(x, nil, nil)
		nets = units.Costs(nets, in)
		for j, cost := range nets {
			nets[j] = -cost - m.net.Theta[j]
		}
		return classes[argmax(nets)]
	}
}

func outputText(y []float64, rest float64) string {
	words := make([]string, len(y))
	for j := range y {
		words[j] = sheet.Number(cmp.Or(y[j], rest))
	}
	return strings.Join(words, " ")
}

func (m *thresholdNet) consistent() bool {
	return checkLayers(m.Layers(), m.inputs) == nil && (len(m.net.Classes) == 0 || fitsClasses(m.weights.N, len(m.net.Classes)))
}

// fitsClasses reports whether so many output units can name so many classes.
func fitsClasses(units, classes int) bool { return units == classes || units == 1 && classes == 2 }
