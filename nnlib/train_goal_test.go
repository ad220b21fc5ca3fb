package nnlib_test

import (
	"slices"
	"testing"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

// stopsAtFirst checks that a run ended with the first epoch that was good enough.
func stopsAtFirst[M nnlib.Model, S nnlib.Step](t *testing.T, r recipe[M, S], ds *nnlib.Dataset, good func(M) bool) {
	t.Helper()
	run := must(r.Trace(ctx, ds, nnlib.Watch{Snapshots: nnlib.EveryEpoch}))
	s := run.Model.Summary()
	first := 1 + slices.IndexFunc(run.Snapshots[1:], func(s nnlib.Snapshot[M]) bool { return good(s.Model) })
	same(t, s.String(), []any{s.StopCode, s.Converged, s.Epochs, s.Epochs > 1}, []any{nnlib.StopGoal, true, first, true})
}

func TestTrainingStopsAtItsGoal(t *testing.T) {
	iris, digits, arm := data.Iris(), data.Digits(), data.Arm(100, 1)
	for _, pocket := range []bool{false, true} {
		stopsAtFirst(t, nnlib.Perceptron{StopAt: nnlib.Goal{Accuracy: 0.97}, Pocket: pocket}, digits,
			func(m *nnlib.PerceptronModel) bool { return must(nnlib.Accuracy(m, digits)) >= 0.97 })
	}
	stopsAtFirst(t, nnlib.Adaline{StopAt: nnlib.Goal{Accuracy: 0.84}, Batch: true}, iris,
		func(m *nnlib.AdalineModel) bool { return must(nnlib.Accuracy(m, iris)) >= 0.84 })
	stopsAtFirst(t, nnlib.MLP{StopAt: nnlib.Goal{RMSE: 4}}, arm,
		func(m *nnlib.MLPModel) bool { return must(nnlib.RMSE(m, arm)) <= 4 })
	stopsAtFirst(t, nnlib.MLP{StopAt: nnlib.Goal{Accuracy: 0.5, RMSE: 0.12}}, iris,
		func(m *nnlib.MLPModel) bool { return must(nnlib.RMSE(m, iris)) <= 0.12 })

	missed := must(nnlib.Adaline{StopAt: nnlib.Goal{Accuracy: 1}, Epochs: 5}.Fit(ctx, iris)).Summary()
	same(t, "a goal that is missed", []any{missed.StopCode, missed.Converged}, []any{nnlib.StopAtLimit, false})
}

func TestKeepBestTakesTheEpochWithTheLeastValidationError(t *testing.T) {
	train, validation, _ := data.Moons(200, 0.4, 1).Split(0.8, 1)
	r := nnlib.MLP{Output: nnlib.Tanh, Adam: true, Rate: nnlib.Const(0.02), Epochs: 200, Validation: validation}
	run := must(r.Trace(ctx, train, nnlib.Watch{Snapshots: nnlib.EveryEpoch}))
	curve := each(run.Snapshots[1:], func(s nnlib.Snapshot[*nnlib.MLPModel]) float64 {
		return must(nnlib.RMSE(s.Model, validation))
	})
	best := 1 + slices.Index(curve, slices.Min(curve))
	same(t, "the curve", run.Model.ValidationHistory(), curve)
	same(t, "the warning", run.Model.Summary().WarningCodes, nnlib.WarnOverfitted)

	r.KeepBest = true
	kept := must(r.Fit(ctx, train))
	same(t, "the weights", kept.Layers(), run.Snapshots[best].Model.Layers())
	same(t, "the account", []any{kept.BestEpoch(), kept.Summary().Epochs, kept.History(), kept.ValidationHistory()},
		[]any{best, 200, run.Model.History(), curve})
	same(t, "the note", kept.Summary().WarningCodes, nnlib.WarnKeptBest)
	same(t, "after a file", must(nnlib.Decode(must(nnlib.Encode(kept)), kept)), kept)
}
