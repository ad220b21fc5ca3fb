package nnlib_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

// withTheta lists each unit's weights and then its θ, as the oracles do.
func withTheta(layers ...nnlib.Layer) (numbers []float64) {
	for _, l := range layers {
		for j, w := range l.Weights {
			numbers = append(append(numbers, w...), l.Theta[j])
		}
	}
	return numbers
}

func TestAdalineOracle(t *testing.T) {
	o := loadOracle(t, "adaline_hagan_banana_apple")
	// Its unit has no θ, but its third input is always −1, so that weight is one.
	ds := must(o.data("inputs/X").Subset(0, 1))
	ds = &nnlib.Dataset{X: mat.DenseCopyOf(ds.X.Slice(0, 2, 0, 2)), Targets: mat.NewDense(2, 1, o.vector("inputs/T"))}
	r := nnlib.Adaline{Rate: nnlib.Const(o.number("parameters/eta")), Epochs: 100, Order: nnlib.InOrder,
		Init: nnlib.Given([]float64{0, 0})}
	run := must(r.Trace(ctx, ds, nnlib.Watch{Steps: nnlib.First(2)}))
	o.expect("w_after_step", withTheta(run.Steps[0].After, run.Steps[1].After))
	o.expect("w_after_100_epochs", withTheta(run.Model.Layers()...))
	same(t, "classes", must(run.Model.Classify(ds)), []string{"-1", "1"})
	contains(t, run.Steps[1].Explain().String(), "δ = T - Y = 1 - (-0.4) = 1.4")
}

func TestAdalineFollowsTheGradient(t *testing.T) {
	ds, start := samples(9, 3, "targets"), [][]float64{{0.3, -0.2, 0.5}, {-0.7, 0.1, 0.2}}
	theta := []float64{0.4, -0.1}
	step := func() nnlib.AdalineStep {
		r := nnlib.Adaline{Init: nnlib.Given(start...), Theta: theta, Batch: true, Epochs: 1, Rate: nnlib.Const(1)}
		return must(r.Trace(ctx, ds, allSteps)).Steps[0]
	}
	downhill := downhillByDifferences(func() float64 { return step().Cost }, nnlib.Layer{Weights: start, Theta: theta})
	near(t, "the change at η = 1", withTheta(step().Change), downhill, 1e-8)
}

func TestAdalineReachesLeastSquaresInRawUnits(t *testing.T) {
	ds := data.Arm(200, 1)
	ds.X.Apply(func(_, c int, v float64) float64 { return 5000 + v*math.Pow(1000, float64(c)) }, ds.X)
	var x, w, want mat.Dense
	x.Augment(ds.X, mat.NewDense(200, 1, nil))
	for i := range 200 {
		x.Set(i, 2, 1)
	}
	same(t, "solving", w.Solve(&x, ds.Targets), nil)
	want.Mul(&x, &w)
	near(t, "batch", must(must(nnlib.Adaline{Batch: true}.Fit(ctx, ds)).Outputs(ds)), &want, 1e-6)
	near(t, "online", must(must(nnlib.Adaline{}.Fit(ctx, ds)).Outputs(ds)), &want, 0.5)
}

func TestAdalineDivergesPastTwoOverLambda(t *testing.T) {
	// With the −1 of θ, the mean of x·xᵀ is diag(4, 1).
	ds := dataset(column(-2, 2)...)
	ds.Targets = mat.NewDense(2, 1, []float64{1, 5})
	at := func(eta float64) nnlib.Summary {
		r := nnlib.Adaline{Batch: true, Init: nnlib.Given([]float64{0}), Rate: nnlib.Const(eta)}
		return must(r.Fit(ctx, ds)).Summary()
	}
	same(t, "below", []any{at(0.49).StopCode, at(0.49).Warning}, []any{nnlib.StopEpochsDone, ""})
	same(t, "above", []any{at(0.51).StopCode, at(0.51).Converged}, []any{nnlib.StopDiverged, false})
	contains(t, at(0.51).Warning, "2/λ = 0.5.")
	contains(t, must(nnlib.Adaline{}.Fit(ctx, data.XOR())).Summary().Warning, "use an MLP")
}

func TestCutoffIsWhereTheClassChanges(t *testing.T) {
	for cutoff, ds := range map[float64]*nnlib.Dataset{0.5: data.AND(), 0: data.BipolarAND()} {
		m := must(nnlib.Adaline{Init: nnlib.Given([]float64{0, 0})}.Fit(ctx, ds))
		same(t, "the cutoff", m.Cutoff(), cutoff)
		x := (m.Theta()[0] + cutoff) / m.Weights().At(0, 0)
		across := dataset([]float64{x - 1e-9, 0}, []float64{x + 1e-9, 0})
		same(t, "classes", must(m.Classify(across)), ds.Classes())
	}
}
