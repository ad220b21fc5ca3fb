package nnlib_test

import (
	"context"
	"testing"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

type fitter[M nnlib.Model] interface {
	Fit(context.Context, *nnlib.Dataset) (M, error)
}

func wantSameWeights[M nnlib.Model](t *testing.T, what string, ds *nnlib.Dataset, a, b fitter[M]) {
	t.Helper()
	near(t, what, must(a.Fit(ctx, ds)).Weights(), must(b.Fit(ctx, ds)).Weights(), 0)
}

// Outside programs rely on what a zero setting means.
func TestZeroValues(t *testing.T) {
	iris, letters := data.Iris(), data.Letters()
	wantSameWeights(t, "a perceptron shuffles", iris, nnlib.Perceptron{Epochs: 3},
		nnlib.Perceptron{Epochs: 3, Order: nnlib.Shuffled})
	wantSameWeights(t, "a competitive layer is Euclidean and shuffles", iris,
		nnlib.Competitive{K: 3, Epochs: 3},
		nnlib.Competitive{K: 3, Epochs: 3, Metric: nnlib.Euclidean, Order: nnlib.Shuffled})
	wantSameWeights(t, "LVQ shuffles", iris, nnlib.LVQ{K: 3, Epochs: 3}, nnlib.LVQ{K: 3, Epochs: 3, Order: nnlib.Shuffled})
	wantSameWeights(t, "a map is Gaussian and shuffles, for 500 steps a unit", iris,
		nnlib.SOM{Rows: 2, Cols: 2},
		nnlib.SOM{Rows: 2, Cols: 2, Steps: 2000, Neighborhood: nnlib.Gaussian, Order: nnlib.Shuffled})
	wantSameWeights(t, "ART 1 goes in order, with β = 1/2", data.BinaryDigits(),
		nnlib.ART1{Vigilance: 0.5, Epochs: 1}, nnlib.ART1{Vigilance: 0.5, Epochs: 1, Beta: 0.5, Order: nnlib.InOrder})

	same(t, "categories at vigilance 0", must(nnlib.ART1{}.Fit(ctx, letters)).History(), []float64{1, 1})
	start := []float64{1, 2, 3, 4}
	still := must(nnlib.Competitive{Rate: nnlib.Const(0), Init: nnlib.Given(start)}.Fit(ctx, iris))
	near(t, "weights at Const(0)", still.Weights(), start, 0)
	same(t, "epochs at Tol 0, while the weights still move",
		must(nnlib.Competitive{K: 3, Epochs: 7}.Fit(ctx, iris)).Summary().Epochs, 7)
	same(t, "epochs of a map that does not move",
		must(nnlib.SOM{Rows: 1, Cols: 2, Steps: 450, Rate: nnlib.Const(0)}.Fit(ctx, iris)).Summary().Epochs, 3)
}
