package nnlib_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func TestGLVQStepsDownTheNumericalGradient(t *testing.T) {
	const k, eta = 7, 0.01
	for _, kind := range []string{"reals", "gaps"} {
		for _, steepness := range []float64{0, 3} {
			ds, start := samples(30, 4, kind), samples(k, 4, "reals")
			start.X.Scale(0.8, start.X)
			run := must(nnlib.LVQ{Rule: nnlib.GLVQ, Steepness: steepness, Init: nnlib.Given(rowsOf(start.X)...),
				Classes: start.Labels,
				Rate:    nnlib.Const(eta), Epochs: 1}.Trace(ctx, ds, nnlib.Watch{Steps: nnlib.All, Snapshots: nnlib.All}))
			total := 0.0
			for n, step := range run.Steps {
				cost := func(weights []float64) float64 {
					least := map[bool]float64{true: math.Inf(1), false: math.Inf(1)}
					for j, w := range rowsOf(mat.NewDense(k, 4, weights)) {
						d, right := 0.0, start.Labels[j] == step.Label
						for c, v := range ds.X.RawRowView(step.Row) {
							if !math.IsNaN(v) {
								d += (v - w[c]) * (v - w[c])
							}
						}
						least[right] = min(least[right], d)
					}
					mu := (least[true] - least[false]) / (least[true] + least[false])
					if steepness == 0 {
						return mu
					}
					return 1 / (1 + math.Exp(-steepness*mu))
				}
				before := run.Snapshots[n].Model
				w := flatten(before.Weights())
				total += cost(w)
				near(t, "Cost", must(before.Cost(must(ds.Subset(step.Row)))), cost(w), 1e-12)
				floats.AddScaled(w, -eta, fd.Gradient(nil, cost, w, &fd.Settings{Formula: fd.Central}))
				near(t, "the weights", run.Snapshots[n+1].Model.Weights(), w, 1e-8)
			}
			near(t, "the history", run.Model.History(), total/30, 1e-12)
		}
	}
}

func TestGLVQDoesNotDependOnTheUnitOfLength(t *testing.T) {
	recipe := nnlib.LVQ{K: 6, Rule: nnlib.GLVQ}
	run := must(recipe.Trace(ctx, data.Iris(), nnlib.Watch{Snapshots: nnlib.At(0)}))
	if before, after := must(run.Snapshots[0].Model.Cost(data.Iris())),
		must(run.Model.Cost(data.Iris())); after > before-0.02 {
		t.Errorf("the cost went from %v to %v", before, after)
	}
	for _, factor := range []float64{0x1p-30, 0x1p30} {
		ds := data.Iris()
		ds.X.Scale(factor, ds.X)
		same(t, "the cost curve", must(recipe.Fit(ctx, ds)).History(), run.Model.History())
	}
}

func TestGLVQAtItsEdges(t *testing.T) {
	step := func(x, right, wrong float64) nnlib.LVQStep {
		return must(nnlib.LVQ{Rule: nnlib.GLVQ, Init: nnlib.Given(column(right, wrong)...), Classes: []string{"a", "b"},
			Rate: nnlib.Const(0.5), Epochs: 1}.Trace(ctx, labeled(dataset(column(x)...), "a"), allSteps)).Steps[0]
	}
	contains(t, step(0, -1, 2).Explain().String(), "μ = ", "(1 - 4)/(1 + 4) = -0.6", "(4 · 4)/5² = 0.32",
		"(4 · 1)/5² = 0.08")
	contains(t, step(1, 1, 1).Explain().String(), "nothing moves")
	near(t, "a step is no longer than the way to the sample",
		each(step(0, -0.01, 0.01).Moves, func(m nnlib.Move) []float64 { return m.After }), []float64{0, 0.02}, 0)

	ds := labeled(dataset(column(0, 1)...), "a", "a")
	refused(t, errorOf(nnlib.LVQ{K: 2, Rule: nnlib.GLVQ}.Fit(ctx, ds)), `only class is "a"`)
	refused(t, errorOf(nnlib.LVQ{Rule: nnlib.GLVQ, Init: nnlib.Given(column(0, 1)...),
		Classes: []string{"b", "c"}}.Fit(ctx, ds)), `no prototype has the class "a"`)
}
