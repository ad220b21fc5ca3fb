package nnlib

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/internal/base/exact"
	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// On large data one unit learns through a sketch, and two twins do not.
func TestSketchChangesNoWeight(t *testing.T) {
	x, targets, r := rows.New(70_000, 31), mat.NewDense(70_000, 2, nil), exact.Rand(1)
	for i := range x.Data {
		x.Data[i] = exact.Uniform(r, -1, 1)
	}
	for i := range x.N {
		if rows.Sum(x.Row(i)) > 0.1 {
			targets.SetRow(i, []float64{1, 1})
		}
	}
	if nearest.NewSketch(x) == nil {
		t.Fatal("the data is too small for a sketch")
	}
	learned := func(units int) []float64 {
		recipe := Perceptron{Epochs: 3, Init: Given(rows.New(units, x.Cols).Split()...)}
		m, err := recipe.Fit(t.Context(), &Dataset{X: x.Dense(), Targets: targets.Slice(0, x.N, 0, units).(*mat.Dense)})
		if err != nil {
			t.Fatal(err)
		}
		return append(m.Weights().RawRowView(0), m.Theta()[0])
	}
	if alone, twin := learned(1), learned(2); !slices.Equal(alone, twin) {
		t.Errorf("alone the unit learned %v, and as a twin %v", alone, twin)
	}
}
