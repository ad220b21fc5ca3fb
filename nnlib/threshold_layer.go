package nnlib

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Layer is a layer of threshold units. A unit fires when w·x is greater than its θ.
type Layer struct {
	// Weights has a row a unit, and Theta a threshold a unit.
	Weights [][]float64
	Theta   []float64
	// Units asks a Perceptron for this many fixed random units, where Weights is nil.
	Units int
}

// Firing records the work of a layer on one input: Net = Weights·X − Theta, and Y is 1 where a unit fired.
type Firing struct {
	Layer
	X, Net, Y []float64
	// FireAtThreshold reports that a net input of 0 fires.
	FireAtThreshold bool
}

func (l Layer) clone() Layer { return Layer{cloneRows(l.Weights), slices.Clone(l.Theta), l.Units} }

func cloneLayers(layers []Layer) []Layer {
	clone := slices.Clone(layers)
	for i, l := range clone {
		clone[i] = l.clone()
	}
	return clone
}

// check makes sure that the layer takes the given number of inputs.
func (l Layer) check(name string, inputs int) error {
	w, err := gather("the Weights of "+name, l.Weights)
	switch {
	case err != nil:
		return err
	case w.Cols != inputs:
		return fmt.Errorf("the units of %s have %s, but there are %d inputs to it", name, sheet.Count(w.Cols, "weight"), inputs)
	case len(l.Theta) != w.N || l.Units != 0 && l.Units != w.N:
		return fmt.Errorf("%s has Weights for %s, but %d values of Theta and Units %d", name, sheet.Count(w.N, "unit"), len(l.Theta), l.Units)
	}
	for _, theta := range l.Theta {
		err = cmp.Or(err, checkRange("Theta", theta, -largestValue*largestValue, largestValue*largestValue))
	}
	return cmp.Or(err, checkSize(w.N, w.Cols), checkWeights(name, w))
}

func checkLayers(layers []Layer, inputs int) error {
	for i, l := range layers {
		if err := l.check(fmt.Sprintf("layer %d", i+1), inputs); err != nil {
			return err
		}
		inputs = len(l.Weights)
	}
	return nil
}

// cascade passes a sample through layers of threshold units.
type cascade struct {
	layers      []Layer
	atThreshold bool
	outputs     [][]float64 // the latest of each layer
}

func newCascade(layers []Layer, atThreshold bool) *cascade {
	c := &cascade{layers: layers, atThreshold: atThreshold}
	for _, l := range layers {
		c.outputs = append(c.outputs, make([]float64, len(l.Weights)))
	}
	return c
}

// fire returns the inputs and the outputs of the last layer, which hold until
// the next call. A sketch of x, if there is one, only makes it faster.
func (c *cascade) fire(x []float64, sketch []uint16, record *[]Firing) (in, out []float64) {
	out = x
	for i := range c.layers {
		l := &c.layers[i]
		in, out = out, c.outputs[i]
		for j, w := range l.Weights {
			out[j] = nearest.Fires(in, sketch, w, l.Theta[j], c.atThreshold)
		}
		sketch = nil
		if record != nil {
			*record = append(*record, Firing{l.clone(), slices.Clone(in), l.nets(in), slices.Clone(out), c.atThreshold})
		}
	}
	return in, out
}

// fireAll sets a row of outputs for each sample, with rest where a unit does not fire.
func (c *cascade) fireAll(x, outputs nearest.Rows, rest float64) {
	for i := range x.N {
		_, y := c.fire(x.Row(i), nil, nil)
		for j := range y {
			outputs.Row(i)[j] = cmp.Or(y[j], rest)
		}
	}
}

func (l Layer) nets(x []float64) (nets []float64) {
	for j, w := range l.Weights {
		nets = append(nets, nearest.Dot(x, w)-l.Theta[j])
	}
	return nets
}

func (c *cascade) output() *Layer { return &c.layers[len(c.layers)-1] }

func (c *cascade) Weights() nearest.Rows {
	w, _ := gather("", c.output().Weights) // checked before training
	return w
}

func (c *cascade) thresholdNet(common base, classes []string) thresholdNet {
	return thresholdNet{common, thresholdState{
		Hidden: c.layers[:len(c.layers)-1], Theta: slices.Clone(c.output().Theta), FireAtThreshold: c.atThreshold, Classes: classes,
	}}
}

func (l *Layer) clear() {
	for _, w := range l.Weights {
		clear(w)
	}
	clear(l.Theta)
}

func (l *Layer) add(change Layer) {
	for j, w := range l.Weights {
		nearest.AddScaled(w, 1, change.Weights[j])
	}
	nearest.AddScaled(l.Theta, 1, change.Theta)
}
