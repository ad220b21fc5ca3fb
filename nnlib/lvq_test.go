package nnlib_test

import (
	"math"
	"slices"
	"testing"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func lvqWinner(s nnlib.LVQStep) int { return s.Winner }

func TestLVQClassics(t *testing.T) {
	for _, name := range []string{"lvq_fausett_five_vectors", "lvq_hagan_one_step"} {
		o := loadOracle(t, name)
		r := nnlib.LVQ{Init: o.start(), Classes: o.labels("inputs/unit_class"), Rate: nnlib.Const(o.number("parameters/eta")),
			Epochs: 1, Order: nnlib.InOrder}
		run := must(r.Trace(ctx, labeled(o.data("inputs/X"), o.labels("inputs/y")...), allSteps))
		o.expect("winners", each(run.Steps, lvqWinner))
		o.expect("winner_weight_after_step", each(run.Steps, func(s nnlib.LVQStep) []float64 { return s.Moves[0].After }))
		o.expect("weights", run.Model.Weights())
	}
}

func TestLVQRulesAgreeWithR(t *testing.T) {
	// R applies its window to squared distances, which is this narrower window on plain ones.
	bound := math.Sqrt(0.7 / 1.3)
	windowOfR := (1 - bound) / (1 + bound)
	for _, c := range []struct {
		oracle, expected string
		rule             nnlib.LVQRule
		window           float64
	}{
		{"lvq1", "weights", nnlib.LVQ1, 0},
		{"olvq1", "weights", nnlib.OLVQ1, 0},
		{"lvq2_1", "weights_window_on_distances", nnlib.LVQ21, 0},
		{"lvq2_1", "weights_window_on_squared_distances", nnlib.LVQ21, windowOfR},
		{"lvq3", "weights_window_on_distances", nnlib.LVQ3, 0},
		{"lvq3", "weights_window_on_squared_distances", nnlib.LVQ3, windowOfR},
	} {
		o := loadOracle(t, c.oracle+"_iris_r_class")
		r := nnlib.LVQ{Rule: c.rule, Window: c.window, Init: o.start(), Epochs: 1, Order: nnlib.InOrder,
			Classes: []string{"setosa", "setosa", "versicolor", "versicolor", "virginica", "virginica"}}
		r.Rate = nnlib.Linear(0.03, 0.0001)
		if c.rule == nnlib.OLVQ1 {
			r.Rate = nnlib.Const(0.3)
		}
		o.expect(c.expected, must(r.Fit(ctx, o.inOrder(data.Iris()))).Weights())
	}
}

func TestLVQInTwoStages(t *testing.T) {
	o := loadOracle(t, "recon_ex4_7_lvq")
	ds := labeled(o.data("inputs/X"), o.labels("inputs/y")...)
	r := nnlib.LVQ{Init: nnlib.Given(o.rows("inputs/X")[:2]...), Rate: nnlib.Const(0.1), Epochs: 10, Order: nnlib.InOrder}
	run := must(r.Trace(ctx, ds, nnlib.Watch{Steps: nnlib.All, Snapshots: nnlib.EveryEpoch}))
	errors := each(run.Snapshots, func(s nnlib.Snapshot[*nnlib.LVQModel]) float64 {
		return 10 - 10*must(nnlib.Accuracy(s.Model, ds))
	})
	o.expect("kmeans_centres", run.Snapshots[0].Model.Weights())
	o.expect("errors_before", errors[0])
	o.expect("errors_after_epoch", errors[1:])
	o.expect("winners", each(run.Steps, lvqWinner))
	o.expect("weights", run.Model.Weights())
	same(t, "classes", run.Model.Classes(), o.labels("expected/unit_class"))
	same(t, "the vote", must(nnlib.Membership(run.Snapshots[0].Model, ds)).Rows, [][]any{{"1", 4, 0}, {"2", 2, 4}})
	contains(t, run.Steps[6].Explain().String(), "Its class is 1 and the sample's is 0, so repel it")
}

func TestLVQStartedByCompetitiveLearning(t *testing.T) {
	start := must(nnlib.LVQ{K: 5, CompetitiveStart: true, Seed: 3}.Trace(ctx, data.Iris(),
		nnlib.Watch{Snapshots: nnlib.At(0)})).Snapshots[0].Model
	near(t, "start", start.Weights(), must(nnlib.Competitive{K: 5, Seed: 3}.Fit(ctx, data.Iris())).Weights(), 0)
}

func TestRareClassGetsAPrototype(t *testing.T) {
	ds := labeled(data.Square(100, 1), append(slices.Repeat([]string{"cat"}, 97), "dog", "dog", "dog")...)
	for _, k := range []int{2, 5} {
		m := must(nnlib.LVQ{K: k}.Fit(ctx, ds))
		same(t, "has a dog", slices.Contains(m.Classes(), "dog"), true)
		contains(t, m.Summary().Warning, `"dog"`, `from "cat"`)
	}
	refused(t, errorOf(nnlib.LVQ{K: 1}.Fit(ctx, ds)), "K is 1", "at least 2")
}

func TestEveryRuleImprovesOnTheVoteByDefault(t *testing.T) {
	for k, ds := range map[int]*nnlib.Dataset{3: data.Iris(), 10: must(data.LogVowels().Standardize()),
		20: data.Digits()} {
		for _, rule := range []nnlib.LVQRule{nnlib.LVQ1, nnlib.LVQ21, nnlib.LVQ3, nnlib.OLVQ1} {
			run := must(nnlib.LVQ{K: k, Rule: rule}.Trace(ctx, ds, nnlib.Watch{Snapshots: nnlib.At(0)}))
			if before, after := must(nnlib.Accuracy(run.Snapshots[0].Model, ds)),
				must(nnlib.Accuracy(run.Model, ds)); after <= before {
				t.Errorf("%v with K %d went from %.3f to %.3f", rule, k, before, after)
			}
		}
	}
}

func TestDriftingApartIsReported(t *testing.T) {
	contains(t, must(nnlib.LVQ{K: 3, Rule: nnlib.LVQ21, Rate: nnlib.Const(0.1)}.Fit(ctx, data.Iris())).Summary().Warning,
		"worse", "Rate")
}
