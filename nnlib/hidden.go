package nnlib

import (
	"fmt"
	"math"

	"github.com/nnlab-go/nnlab/internal/exact"
	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// hiddenLayers draws the layers that are only sized, checks the others, and
// returns them with the number of values that they pass on.
func hiddenLayers(p *plan, asked []Layer, atThreshold bool) (layers []Layer, outputs int, err error) {
	x := thin(p.x, 500)
	for i, l := range cloneLayers(asked) {
		name := fmt.Sprintf("hidden layer %d", i+1)
		if l.Weights == nil && l.Theta == nil {
			if l.Units < 1 {
				return nil, 0, fmt.Errorf("%s has Units %d: give it at least 1, or its Weights and Theta", name, l.Units)
			}
			if err := checkSize(l.Units, max(x.Cols, x.N)); err != nil {
				return nil, 0, err
			}
			l = randomLayer(p, x, l.Units)
		}
		if err := l.check(name, x.Cols); err != nil {
			return nil, 0, err
		}
		layers = append(layers, l)
		c, passedOn := newCascade(layers[i:], atThreshold), nearest.NewRows(x.N, len(l.Weights))
		for row := range x.N {
			_, y := c.fire(x.Row(row), nil, nil)
			copy(passedOn.Row(row), y)
		}
		x = passedOn
	}
	return layers, x.Cols, nil
}

// randomLayer points each unit in a random direction, and lays its line through
// a point among the samples, so that it cuts the data whatever its scale.
func randomLayer(p *plan, x nearest.Rows, units int) Layer {
	variances, point := columnVariances(x), make([]float64, x.Cols)
	l := Layer{Weights: split(nearest.NewRows(units, x.Cols))}
	for _, w := range l.Weights {
		for c, variance := range variances {
			if variance > 0 {
				w[c] = exact.Normal(p.random) / math.Sqrt(variance)
			}
		}
		a := p.random.IntN(x.N)
		b, share := (a+1+p.random.IntN(max(x.N-1, 1)))%x.N, p.random.Float64()
		clear(point)
		nearest.AddScaled(point, share, x.Row(a))
		nearest.AddScaled(point, 1-share, x.Row(b))
		l.Theta = append(l.Theta, nearest.Dot(point, w))
	}
	return l
}
