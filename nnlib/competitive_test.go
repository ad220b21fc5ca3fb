package nnlib_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func checkCompetitive(o oracle, expected string, r nnlib.Competitive) {
	r.Init = o.start()
	r.Order = nnlib.InOrder
	r.Epochs = 1
	ds := o.data("inputs/X")
	run := must(r.Trace(ctx, o.inOrder(ds), allSteps))
	o.expect(expected+"winners", each(run.Steps, func(s nnlib.CompetitiveStep) int { return s.Winner }))
	o.expect(expected+"winner_weight_after_step", each(run.Steps, func(s nnlib.CompetitiveStep) []float64 {
		if r.Normalize {
			return s.Normalized
		}
		return s.Moves[0].After
	}))
	o.expect(expected+"weights", run.Model.Weights())
	o.expect(expected+"labels", must(run.Model.Assign(ds)))
}

func TestCompetitiveOracles(t *testing.T) {
	half := nnlib.Const(0.5)
	checkCompetitive(loadOracle(t, "competitive_hagan_one_step"), "", nnlib.Competitive{Metric: nnlib.Dot, Rate: half})
	checkCompetitive(loadOracle(t, "competitive_zurada_unit_circle"), "",
		nnlib.Competitive{Metric: nnlib.Dot, Rate: half, Normalize: true})
	o := loadOracle(t, "som_fausett_four_vectors")
	checkCompetitive(o, "", nnlib.Competitive{Rate: nnlib.Values(o.vector("parameters/eta")...)})
	for name, metric := range map[string]nnlib.Metric{"euclidean/": nnlib.Euclidean, "cosine/": nnlib.Cosine,
		"dot/": nnlib.Dot} {
		checkCompetitive(loadOracle(t, "recon_ex4_1_three_criteria"), name, nnlib.Competitive{Metric: metric, Rate: half})
	}
}

func TestDeadUnitRemedies(t *testing.T) {
	o := loadOracle(t, "recon_dead_unit_remedies")
	// One long epoch, because the oracle goes on where settled weights would stop.
	ds := must(o.data("inputs/X").Subset(slices.Repeat(strided(6, 1), 100)...))
	fit := func(r nnlib.Competitive) *nnlib.CompetitiveModel {
		r.Init = o.start()
		r.Rate = nnlib.Const(0.1)
		r.Order = nnlib.InOrder
		r.Epochs = 1
		return must(r.Fit(ctx, ds))
	}
	o.expect("plain", fit(nnlib.Competitive{}).Weights())
	contains(t, fit(nnlib.Competitive{}).Summary().Warning, "Dead units: unit 2 ")
	o.expect("leaky", fit(nnlib.Competitive{Leak: 0.05}).Weights())
	for _, c := range []float64{10, 100, 1000} {
		for order, book := range map[string]bool{"nearest": true, "biased": false} {
			m := fit(nnlib.Competitive{Conscience: nnlib.Conscience{Rate: 0.01, Strength: c, BookOrder: book}})
			o.expect(fmt.Sprintf("conscience_p_from_%s_C%v/weights", order, c), m.Weights())
		}
	}
}

func TestDefaultConscienceSuitsAnyScale(t *testing.T) {
	o := loadOracle(t, "recon_dead_unit_remedies")
	for _, scale := range []float64{1e-6, 1, 1e6} {
		ds, start := o.data("inputs/X"), o.data("inputs/weights0")
		ds.X.Scale(scale, ds.X)
		start.X.Scale(scale, start.X)
		m := must(nnlib.Competitive{Init: nnlib.Given(rowsOf(start.X)...), Conscience: nnlib.Conscience{On: true}}.Fit(ctx,
			ds))
		same(t, "clusters", must(m.Assign(ds)), []int{0, 1, 0, 1, 0, 1})
	}
}

func TestCompetitiveStopsAtTol(t *testing.T) {
	s := must(nnlib.Competitive{K: 2, Rate: nnlib.Const(0.5), Tol: 1e-3, Order: nnlib.InOrder}.Fit(ctx,
		data.SixPoints())).Summary()
	if !s.Converged || s.Epochs > 10 {
		t.Error(s)
	}
}

func TestManhattanWinsInEveryMeasure(t *testing.T) {
	origin := dataset([]float64{0, 0})
	run := must(nnlib.Competitive{Metric: nnlib.Manhattan, Rate: nnlib.Const(0),
		Init: nnlib.Given([]float64{3, 0}, []float64{2, 2})}.Trace(ctx, origin, allSteps))
	m := run.Model
	near(t, "winner, cluster, hits, errors and code",
		[]any{run.Steps[0].Winner, must(m.Assign(origin)), must(m.Hits(origin)),
			must(m.QuantizationError(origin)), must(m.SquaredError(origin)), must(m.Quantize(origin)).X},
		[]float64{0, 0, 1, 0, 3, 9, 3, 0}, 0)
}

func TestKMeansAgreesWithScikitLearn(t *testing.T) {
	o, iris := loadOracle(t, "kmeans_iris_good"), data.Iris()
	from := func(rows ...int) nnlib.KMeans {
		return nnlib.KMeans{Init: nnlib.Given(rowsOf(must(iris.Subset(rows...)).X)...)}
	}
	run := must(from(0, 50, 100).Trace(ctx, iris, allSteps))
	o.expect("centres", run.Model.Weights())
	o.expect("labels", must(run.Model.Assign(iris)))
	o.expect("sizes", must(run.Model.Hits(iris)))
	o.expect("sse", must(run.Model.SquaredError(iris)))
	o.expect("sse_per_assignment", each(run.Steps, func(s nnlib.KMeansStep) float64 { return s.SquaredError }))
	near(t, "a poor start's error", must(must(from(0, 10, 60).Fit(ctx, iris)).SquaredError(iris)), 142.7541, 1e-4)

	contains(t, run.Model.Summary().Stop, "no sample changed")
	r := from(0, 50, 100)
	r.Tol = 0.2
	contains(t, must(r.Fit(ctx, iris)).String(), "converged after 2 epochs", "Tol")
	r.Tol = 0
	r.Epochs = 1
	contains(t, must(r.Fit(ctx, iris)).String(), "not converged after 1 epoch")
}

func TestRestartsKeepTheBestRun(t *testing.T) {
	iris, worst := data.Iris(), 0.0
	for seed := range uint64(20) {
		worst = max(worst, must(must(nnlib.KMeans{K: 3, Init: nnlib.Samples(), Restarts: 1, Seed: seed}.Fit(ctx,
			iris)).SquaredError(iris)))
		near(t, "error", must(must(nnlib.KMeans{K: 3, Init: nnlib.Samples(), Seed: seed}.Fit(ctx, iris)).SquaredError(iris)),
			78.85, 0.01)
	}
	if worst < 140 {
		t.Errorf("no single start was poor (worst error %v), so the restarts proved nothing", worst)
	}
}

func TestKMeansRefillsAnEmptyCluster(t *testing.T) {
	ds := dataset(column(1, 2, 3)...)
	run := must(nnlib.KMeans{Init: nnlib.Given(column(4, 0, 1)...)}.Trace(ctx, ds, allSteps))
	near(t, "squared error", must(run.Model.SquaredError(ds)), 0, 0)
	same(t, "refills", run.Steps[0].Refills, []nnlib.Refill{{Unit: 1, Row: 1}})
	contains(t, run.Steps[0].Explain().String(), "Cluster 2 is empty, so it takes sample 2")
}

func TestTooFewDistinctPoints(t *testing.T) {
	ds, three := dataset(column(0, 0, 0, 1, 1)...), nnlib.Given(column(0, 1, 2)...)
	refused(t, errorOf(nnlib.KMeans{K: 3}.Fit(ctx, ds)), "2 distinct points")
	refused(t, errorOf(nnlib.KMeans{Init: three}.Fit(ctx, ds)), "2 distinct points")
	refused(t, errorOf(nnlib.Competitive{K: 3, Init: nnlib.Samples()}.Fit(ctx, ds)), "2 distinct points")
	must(nnlib.Competitive{Init: three}.Fit(ctx, ds))
}

func TestZeroRowHasNoCosine(t *testing.T) {
	ds := dataset([]float64{1, 2}, []float64{0, 0})
	refused(t, errorOf(nnlib.Competitive{K: 1, Metric: nnlib.Cosine}.Fit(ctx, ds)), "row 2")
	m := must(nnlib.KMeans{K: 2, Metric: nnlib.Cosine}.Fit(ctx, data.SixPoints()))
	refused(t, errorOf(m.Assign(&nnlib.Dataset{X: ds.X})), "row 2")
}

func TestASwampingColumnIsNamed(t *testing.T) {
	contains(t, must(nnlib.KMeans{K: 3}.Fit(ctx, data.Wine())).Summary().Warning, "proline", "Standardize")
	same(t, "warning", must(nnlib.KMeans{K: 3}.Fit(ctx, must(data.Wine().Standardize()))).Summary().Warning, "")
}

func TestClusteringAsAFrontEnd(t *testing.T) {
	moons := data.Moons(200, 0.05, 1)
	coded := must(nnlib.OneHot(must(nnlib.KMeans{K: 12}.Fit(ctx, moons)), moons))
	near(t, "accuracy", must(nnlib.Accuracy(must(nnlib.Perceptron{}.Fit(ctx, coded)), coded)), 1, 0)
}
