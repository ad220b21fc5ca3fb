package nnlib_test

import (
	"slices"
	"testing"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/internal/base/exact"
	"github.com/nnlab-go/nnlab/nnlib"
)

func patterns(texts ...string) *nnlib.Dataset {
	return dataset(each(texts, func(text string) []float64 {
		return each([]byte(text), func(digit byte) float64 { return float64(digit - '0') })
	})...)
}

func firstPass(r nnlib.ART1, ds *nnlib.Dataset) []int {
	r.Epochs = 1
	return each(must(r.Trace(ctx, ds, allSteps)).Steps, func(s nnlib.ART1Step) int { return s.Winner })
}

func TestART1ScoresAsPrinted(t *testing.T) {
	o := loadOracle(t, "art1_book_similarities")
	var s1, s2, withBeta []float64
	for _, w := range o.rows("inputs/prototypes") {
		a, b := nnlib.ART1Scores(o.vector("inputs/x"), w, 0)
		c, _ := nnlib.ART1Scores(o.vector("inputs/x"), w, 0.5)
		s1 = append(s1, a)
		s2 = append(s2, b)
		withBeta = append(withBeta, c)
	}
	o.expect("s1", s1)
	o.expect("s2", s2)
	o.expect("s1_with_beta_half", withBeta)

	r := nnlib.ART1{Vigilance: 1, Hamming: true, Init: nnlib.Given(o.rows("inputs/prototypes")...)}
	tried := must(r.Trace(ctx, dataset(o.vector("inputs/x")), allSteps)).Steps[0].Tried
	o.expect("hamming", each(tried, func(a nnlib.Attempt) float64 { return -a.S1 }))
	near(t, "Hamming's S2", tried[0].S2, 5.0/7, 0)
}

func TestART1Classics(t *testing.T) {
	type attempt struct {
		Unit     int
		S1, S2   float64
		Accepted bool
	}
	for _, name := range []string{"fausett_rho04", "fausett_rho07", "hagan_rho04", "zurada_ex4_2_rho03",
		"zurada_ex4_2_rho07"} {
		o := loadOracle(t, "art1_"+name)
		r := nnlib.ART1{Vigilance: o.number("parameters/rho"), Beta: o.number("parameters/beta"),
			Units: int(o.number("parameters/max_units")), Epochs: 1}
		run := must(r.Trace(ctx, o.data("inputs/X"), allSteps))
		o.expect("labels", firstPass(r, o.data("inputs/X")))
		o.expect("prototypes", run.Model.Weights())
		for i, want := range part[[][]attempt](o, "expected/search_in_book_form") {
			got := run.Steps[i].Tried
			near(t, name, each(got, func(a nnlib.Attempt) []any { return []any{a.Unit, a.S1, a.S2} }),
				each(want, func(a attempt) []any { return []any{a.Unit, a.S1, a.S2} }), 1e-9)
			same(t, name, each(got, func(a nnlib.Attempt) bool { return !a.Reset }),
				each(want, func(a attempt) bool { return a.Accepted }))
		}
	}
}

func TestART1EdgeCases(t *testing.T) {
	o := loadOracle(t, "recon_art1_edge_cases")
	o.expect("differ_book_form", firstPass(nnlib.ART1{Vigilance: 0.3}, o.data("inputs/differ")))
	o.expect("boundary_labels", firstPass(nnlib.ART1{Vigilance: 2.0 / 3}, o.data("inputs/boundary")))
	full := nnlib.ART1{Vigilance: 0.5, Units: 2}
	o.expect("full_labels", firstPass(full, o.data("inputs/full")))
	contains(t, must(full.Fit(ctx, o.data("inputs/full"))).Summary().Warning, "rejected 1 sample")
	m := must(nnlib.ART1{Vigilance: 1}.Fit(ctx, o.data("inputs/all_nonzero_4bit_descending")))
	o.expect("categories_after_epochs_1_to_5", m.History())
	contains(t, m.Summary().Warning, "15 categories for 15 samples")

	same(t, "a repeated pattern", firstPass(nnlib.ART1{Vigilance: 0.9}, patterns("1000", "1000")), []int{0, 0})
	refused(t, errorOf(nnlib.ART1{}.Fit(ctx, patterns("1100", "0000"))), "row 2")
	refused(t, errorOf(nnlib.ART1{}.Fit(ctx, patterns("1100", "0021"))), "row 2, column 3")
}

func TestART1RecallLearnsNothing(t *testing.T) {
	m := must(nnlib.ART1{Vigilance: 0.7}.Fit(ctx, patterns("1100", "0011")))
	same(t, "categories", must(m.Assign(patterns("1000", "1000", "0110"))), []int{0, 0, -1})
	near(t, "prototypes", m.Weights(), patterns("1100", "0011").X, 0)
}

func TestART1NetworkAgreesWithTheAlgorithm(t *testing.T) {
	for seed := range uint64(100) {
		random := exact.Rand(seed)
		rows := make([][]float64, 20)
		for i := range rows {
			rows[i] = make([]float64, []int{3, 8, 70}[seed%3])
			for range len(rows[i]) {
				rows[i][random.IntN(len(rows[i]))] = 1
			}
		}
		vigilance, units := float64(random.IntN(11))/10, random.IntN(8)
		algorithm := must(nnlib.ART1{Vigilance: vigilance, Units: units}.Trace(ctx, dataset(rows...), allSteps))
		network := must(nnlib.ART1Network{Vigilance: vigilance, Units: units}.Trace(ctx, dataset(rows...), allSteps))
		same(t, "models", network.Model, algorithm.Model)
		for i, step := range network.Steps {
			same(t, "the search", each(step.Rounds, func(r nnlib.Round) []any {
				return []any{r.Winner, r.Net[r.Winner], r.Reset, r.Up.Gain, r.Down.Gain}
			}),
				each(algorithm.Steps[i].Tried, func(a nnlib.Attempt) []any { return []any{a.Unit, a.S1, a.Reset, 1.0, 0.0} }))
		}
	}
}

func TestART1ExplainsItsResets(t *testing.T) {
	run := must(nnlib.ART1{Vigilance: 0.7}.Trace(ctx, data.Letters(), allSteps))
	contains(t, run.Steps[2].Explain().String(), "9/(0.5 + 9) = 0.9474", "9/13 = 0.6923 < ρ = 0.7", "5/13",
		"unused unit 3")
}

func TestART2LearnsAsFausettDoes(t *testing.T) {
	for _, name := range []string{"art2_fausett_theta01", "art2_fausett_theta07"} {
		o := loadOracle(t, name)
		r := nnlib.ART2{Vigilance: 0.9, Noise: o.number("parameters/theta"), Updates: 600, Epochs: 1}
		ds := dataset(o.vector("inputs/s"))
		run := must(r.Trace(ctx, ds, allSteps))
		o.expect("u", run.Steps[0].U)
		o.expect("top_down", run.Model.Weights())
		r.Epochs = 2
		again := must(r.Trace(ctx, ds, allSteps)).Steps[1].Tried[0]
		o.expect("r_norm", again.S2)
		near(t, "bottom-up input", again.S1, 10, 1e-9)
		r.Updates = 1
		r.Epochs = 1
		o.expect("top_down_after_one_update", must(r.Fit(ctx, ds)).Weights())
	}
}

func TestART2Resets(t *testing.T) {
	ds := dataset([]float64{1, 0}, []float64{0, 5}, []float64{20, 1})
	run := must(nnlib.ART2{Vigilance: 0.95, Updates: 600}.Trace(ctx, ds, allSteps))
	same(t, "categories", must(run.Model.Assign(ds)), []int{0, 1, 0})
	// With u = (0, 1) and t = (10, 0), p = (9, 1) and r = (0.9, 1.1)/(1 + 0.1√82).
	tried := run.Steps[1].Tried
	near(t, "‖r‖", tried[0].S2, 0.745861, 1e-6)
	same(t, "reset", tried[0].Reset, true)
	same(t, "categories at low vigilance", must(nnlib.ART2{Vigilance: 0.7}.Fit(ctx, ds)).History()[0], 1.0)

	refused(t, errorOf(nnlib.ART2{}.Fit(ctx, dataset([]float64{0, 0}))), "row 1")
	refused(t, errorOf(nnlib.ART2{Noise: 0.8}.Fit(ctx, dataset([]float64{1, 1}))), "row 1", "Noise")
}

func fuzzyWinner(s nnlib.FuzzyARTStep) int { return s.Winner }

func TestFuzzyARTAgreesWithArtlib(t *testing.T) {
	for _, name := range []string{"fuzzy_art_iris_fast", "fuzzy_art_iris_slow"} {
		o := loadOracle(t, name)
		r := nnlib.FuzzyART{Vigilance: 0.75, Alpha: o.number("parameters/alpha"),
			Rate: o.number("parameters/beta"), Epochs: 1}
		run := must(r.Trace(ctx, o.data("inputs/X"), allSteps))
		o.expect("labels", each(run.Steps, fuzzyWinner))
		o.expect("weights", run.Model.Weights())
	}
}

func TestFuzzyChoiceFunction(t *testing.T) {
	r := nnlib.FuzzyART{Vigilance: 1, Alpha: 0.01, Init: nnlib.Given([]float64{0.2, 0.2}, []float64{0.9, 0.1})}
	tried := must(r.Trace(ctx, dataset([]float64{0.7}), allSteps)).Steps[0].Tried
	near(t, "choices", []float64{tried[0].S1, tried[1].S1}, []float64{0.97561, 0.79208}, 1e-5)
}

func TestFuzzyRecallClampsToTheTrainingScale(t *testing.T) {
	raw := dataset(column(0, 1, 9, 10)...)
	refused(t, errorOf(nnlib.FuzzyART{}.Fit(ctx, raw)), "row 3", "MinMax")
	m := must(nnlib.FuzzyART{Vigilance: 0.85}.Fit(ctx, must(raw.MinMax())))
	same(t, "categories", must(m.Assign(dataset(column(12, 100, -3, 5)...))), []int{1, 1, 0, -1})
	low, high := m.Boxes()
	near(t, "boxes", []any{low, high}, []float64{0, 0.9, 0.1, 1}, 1e-12)
}

func TestFuzzyARTMAPAgreesWithArtlib(t *testing.T) {
	o := loadOracle(t, "fuzzy_artmap_iris")
	ds := labeled(o.data("inputs/X"), o.labels("inputs/y")...)
	run := must(nnlib.FuzzyARTMAP{Alpha: o.number("parameters/alpha"), Epochs: 1}.Trace(ctx, ds, allSteps))
	o.expect("labels", each(run.Steps, fuzzyWinner))
	o.expect("weights", run.Model.Weights())
	same(t, "classes", run.Model.Classes(), o.labels("expected/category_class"))
	same(t, "predictions", must(run.Model.Classify(o.data("inputs/X_test"))), o.labels("expected/test_predictions"))

	step := run.Steps[slices.IndexFunc(run.Steps, func(s nnlib.FuzzyARTStep) bool {
		return len(s.Tried) > 1 && s.Tried[0].WrongClass
	})]
	near(t, "raised vigilance", step.Tried[1].Vigilance, step.Tried[0].S2+1e-10, 0)
	contains(t, step.Explain().String(), "Match tracking")
}

func TestContradictoryLabelsEnd(t *testing.T) {
	m := must(nnlib.FuzzyARTMAP{}.Fit(ctx, labeled(dataset([]float64{0.5, 0.5}, []float64{0.5, 0.5}), "a", "b")))
	same(t, "categories by epoch", m.History(), []float64{1, 1})
	contains(t, m.Summary().Warning, "conflict", "row 2")
}

func TestAnARTNetworkWithNoCategoriesYet(t *testing.T) {
	ds := data.Letters()
	empty := must(nnlib.ART1{}.Trace(ctx, ds, nnlib.Watch{Snapshots: nnlib.At(0)})).Snapshots[0].Model
	refused(t, errorOf(nnlib.OneHot(empty, ds)), "no units")
	same(t, "members", must(nnlib.Membership(empty, ds)).Rows, [][]any{{"none", 1, 1, 1, 1}})
}
