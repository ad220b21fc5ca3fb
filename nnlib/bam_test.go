package nnlib_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/nnlab-go/nnlab/nnlib"
)

func paired(x, y *nnlib.Dataset) *nnlib.Dataset { return &nnlib.Dataset{X: x.X, Targets: y.X} }

func TestBAMAfterNegnevitsky(t *testing.T) {
	o := loadOracle(t, "bam_negnevitsky_four_pairs")
	ds, probe := paired(o.data("inputs/X"), o.data("inputs/Y")), dataset(o.vector("inputs/probe"))
	m := must(nnlib.BAM{}.Fit(ctx, ds))
	o.expect("W", mat.DenseCopyOf(m.Weights().T()))
	o.expect("y_of_probe", must(m.Recall(probe)).Targets)
	o.expect("x_back", must(m.Recall(probe)).X)
	same(t, "forward", must(m.Recall(ds)), ds)
	same(t, "back", must(m.RecallBack(ds.Targets)), ds)
	same(t, "the warning", m.Summary().Warning, "")
	contains(t, must(m.TraceRecall(probe))[0].Explain().String(),
		"net_1 = (4, 4, 0, 0, 4, 4) · (-1, 1, 1, 1, 1, 1) = 8", "y = (1, 1, 1),  E = -24", "E = -40", "stored pattern 1")
	same(t, "traced back", must(m.TraceRecallBack(ds.Targets))[2].Outcome,
		nnlib.Outcome{Row: 2, Ending: nnlib.EndsStored, Nearest: 2})
}

func TestBAMKeepsEachCodingAndNamesBadInput(t *testing.T) {
	ds := paired(dataset([]float64{1, 1, 0, 0}, []float64{1, 0, 1, 0}), dataset([]float64{1, -1}, []float64{1, 1}))
	m := must(nnlib.BAM{}.Fit(ctx, ds))
	same(t, "forward", must(m.Recall(ds)), ds)
	same(t, "back", must(m.RecallBack(ds.Targets)), ds)
	same(t, "a probe at right angles to both", must(m.TraceRecall(dataset([]float64{1, 1, 1, 1})))[0].Ending,
		nnlib.EndsUndecided)
	refused(t, errorOf(m.RecallBack(nil)), "nothing to recall")
	refused(t, errorOf(m.RecallBack(ds.X)), "4 columns", "had 2")
	refused(t, errorOf(m.RecallBack(mat.NewDense(1, 2, []float64{1, 2}))), "target 2")
	refused(t, errorOf(new(nnlib.BAMModel).RecallBack(ds.Targets)), "no trained model")
	refused(t, errorOf(nnlib.BAM{}.Fit(ctx, &nnlib.Dataset{X: ds.X})), "no Targets")
}

func TestBAMWarnsOfLostPairs(t *testing.T) {
	summary := must(nnlib.BAM{}.Fit(ctx, paired(randomPatterns(12, 20, 1), randomPatterns(12, 8, 2)))).Summary()
	same(t, "the codes", summary.WarningCodes, nnlib.WarnPairsLost|nnlib.WarnSpurious)
	contains(t, summary.Warning, "of 12", "too many", "which is 8")
}

func TestBAMEnergyFallsToAStablePair(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		n, inputs := rapid.IntRange(1, 9).Draw(rt, "pairs"), rapid.IntRange(1, 12).Draw(rt, "inputs")
		m := must(nnlib.BAM{}.Fit(ctx, paired(drawPatterns(rt, n, inputs), drawPatterns(rt, n, 5))))
		forward := must(m.TraceRecall(drawPatterns(rt, 2, inputs)))
		for _, r := range append(forward, must(m.TraceRecallBack(drawPatterns(rt, 2, 5).X))...) {
			same(t, "the energy falls", slices.IsSorted(each(r.Passes, func(p nnlib.Pass) float64 { return -p.Energy })), true)
			x, y := mat.NewVecDense(inputs, r.X), mat.NewVecDense(5, r.Y)
			near(t, "the energy", r.Passes[len(r.Passes)-1].Energy, -mat.Inner(y, m.Weights(), x), 0)
			var toX, toY mat.VecDense
			toX.MulVec(m.Weights().T(), y)
			toY.MulVec(m.Weights(), x)
			toX.MulElemVec(&toX, x)
			toY.MulElemVec(&toY, y)
			same(t, "no unit opposes its net input", min(mat.Min(&toX), mat.Min(&toY)) >= 0, true)
		}
	})
}
