package nnlib_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func TestWarningsAdviseOnlyWhatCanHelp(t *testing.T) {
	contains(t, must(nnlib.ART1{Vigilance: 0.8}.Fit(ctx, data.Letters())).Summary().Warning, "4 categories for 4 samples",
		"Lower the Vigilance")
	contains(t, must(nnlib.FuzzyARTMAP{}.Fit(ctx, data.XOR())).Summary().Warning, "4 categories for 4 samples",
		"is 0 already")
	contains(t, must(nnlib.SOM{Rows: 10, Cols: 10, Wrap: true}.Fit(ctx, data.Square(1000, 1))).Summary().Warning, "folded",
		"without Wrap")
}

func TestErrorsBlameInitAndNotTheData(t *testing.T) {
	ds, zeros := data.SixPoints(), nnlib.Given([]float64{0, 0})
	refused(t, errorOf(nnlib.Competitive{Metric: nnlib.Cosine, Init: zeros}.Fit(ctx, ds)), "Init, row 1 is all zeros")
	refused(t, errorOf(nnlib.Hebbian{Init: zeros}.Fit(ctx, ds)), "Init, row 1 is all zeros")
	for _, none := range []nnlib.Model{nil, (*nnlib.KMeansModel)(nil), &nnlib.KMeansModel{}} {
		refused(t, errorOf(nnlib.KMeans{Init: nnlib.From(none)}.Fit(ctx, ds)), "From", "no trained model")
		refused(t, errorOf(nnlib.ART1{Init: nnlib.From(none)}.Fit(ctx, data.Letters())), "From", "no trained model")
	}
}

func TestAnyNumberOfColumnsCanSwampTheDistances(t *testing.T) {
	for _, unit := range []float64{1, 1e9} { // seconds, and nanoseconds
		for stamps := 1; stamps <= 6; stamps++ {
			var samples [][]float64
			for i, row := range rowsOf(data.Iris().X) {
				for k := range stamps {
					row = append(row, unit*(1.7e9+float64((i*(37+6*k))%150*3600)))
				}
				samples = append(samples, row)
			}
			summary := must(nnlib.KMeans{K: 3}.Fit(ctx, dataset(samples...))).Summary()
			same(t, "the code", summary.WarningCodes, nnlib.WarnSwamped)
			contains(t, summary.Warning, strings.Join([]string{"x5", "x6", "x7", "x8", "…"}[:min(stamps, 5)], ", ")+" hold",
				"99%", "Standardize")
		}
	}
	for _, ds := range []*nnlib.Dataset{data.Iris(), data.Digits(), data.BinaryDigits(), data.Animals()} {
		same(t, "a false alarm", must(nnlib.KMeans{K: 3}.Fit(ctx, ds)).Summary().Warning, "")
	}
}

func TestHebbianUnitsAreComponentsOrAreNamed(t *testing.T) {
	wine := must(nnlib.Hebbian{K: 3}.Fit(ctx, must(data.Wine().Center()))).Summary()
	contains(t, wine.Warning, "Units 2, 3 have not reached", "Standardize")

	for _, raw := range []*nnlib.Dataset{data.Iris(), data.Wine(), data.Digits(), data.Animals()} {
		for _, ds := range []*nnlib.Dataset{must(raw.Center()), must(raw.Standardize())} {
			var pc stat.PC
			var axes mat.Dense
			pc.PrincipalComponents(ds.X, nil)
			pc.VectorsTo(&axes)
			for k := 1; k <= 4; k++ {
				m, worst := must(nnlib.Hebbian{K: k}.Fit(ctx, ds)), 1.0
				for j := range k {
					worst = min(worst, math.Abs(mat.Dot(m.Weights().RowView(j), axes.ColView(j))))
				}
				if warns := m.Summary().Warns(nnlib.WarnNotComponents); warns && worst > 0.99 || !warns && worst < 0.8 {
					t.Errorf("with K %d on %d columns the worst unit is at %.3f, and the warning is %q", k, len(ds.Columns), worst,
						m.Summary().Warning)
				}
			}
		}
	}
}

func TestLVQNamesTheClassesThatItCannotServe(t *testing.T) {
	ds := labeled(dataset(column(0, 1, 10, 11)...), "a", "a", "b", "b")
	summary := must(nnlib.LVQ{Init: nnlib.Given(column(0, 500, 900)...), Classes: []string{"a", "b", "c"}}.Fit(ctx,
		ds)).Summary()
	same(t, "the codes", summary.WarningCodes, nnlib.WarnNeverPredicted|nnlib.WarnNoSamples)
	contains(t, summary.Warning, `classified as "b"`, `No sample has the class "c"`)
}

func TestAGoodDefaultRunDoesNotAlarm(t *testing.T) {
	iris := data.Iris()
	for _, m := range []nnlib.Model{
		must(nnlib.Competitive{K: 3}.Fit(ctx, iris)), must(nnlib.Hebbian{}.Fit(ctx, must(iris.Center()))),
		must(nnlib.LVQ{K: 6}.Fit(ctx, iris)), must(nnlib.LVQ{K: 6, Rule: nnlib.OLVQ1}.Fit(ctx, iris)),
	} {
		same(t, "the outcome", []any{m.Summary().StopCode, m.Summary().Warning}, []any{nnlib.StopAnnealed, ""})
		contains(t, m.Summary().String(), ", finished after")
	}
	for _, r := range []nnlib.Competitive{{K: 3, Rate: nnlib.Const(0.5)}, {K: 3, Tol: 1e-9}} {
		contains(t, must(r.Fit(ctx, iris)).String(), "not converged")
	}
}

func TestATieIsCalledATie(t *testing.T) {
	between, ends := dataset(column(1, 5, -5)...), nnlib.Given(column(0, 2)...)
	run := must(nnlib.Competitive{Init: ends, Order: nnlib.InOrder}.Trace(ctx, between, allSteps))
	contains(t, run.Steps[0].Explain().String(), "Units 1, 2 tie for the smallest", "unit 1.")
	contains(t, run.Steps[1].Explain().String(), "Unit 2 has the smallest")
	contains(t, must(nnlib.KMeans{Init: ends}.Trace(ctx, between, allSteps)).Steps[0].Explain().String(),
		"a tie, so the first: cluster 1")
	both, halves := dataset([]float64{1, 1}), nnlib.Given([]float64{1, 0}, []float64{0, 1})
	contains(t, must(nnlib.ART1{Init: halves}.Trace(ctx, both, allSteps)).Steps[0].Explain().String(), "That is a tie")
	contains(t, must(nnlib.ART1Network{Init: halves}.Trace(ctx, both, allSteps)).Steps[0].Explain().String(), "that tie")
}

// fixedAnswers is a user's own model.
type fixedAnswers struct {
	nnlib.Model
	units []int
}

func (f fixedAnswers) Assign(*nnlib.Dataset) ([]int, error) { return f.units, nil }

func (f fixedAnswers) Classify(*nnlib.Dataset) ([]string, error) {
	return make([]string, len(f.units)), nil
}

func TestTheAnswersOfAUsersModelAreChecked(t *testing.T) {
	ds := labeled(dataset(column(0, 1, 9)...), "a", "a", "b")
	two := must(nnlib.KMeans{K: 2}.Fit(ctx, ds))
	for message, units := range map[string][]int{"count from 0": {1, 1, 2}, "gave -2": {0, 0, -2}, "2 answers": {0, 1}} {
		refused(t, errorOf(nnlib.OneHot(fixedAnswers{two, units}, ds)), message)
		refused(t, errorOf(nnlib.Membership(fixedAnswers{two, units}, ds)), message)
	}
	refused(t, errorOf(nnlib.Accuracy(fixedAnswers{two, make([]int, 4)}, ds)), "4 answers")
	units := []int{0, -1, 1}
	must(nnlib.Membership(fixedAnswers{two, units}, ds))
	same(t, "the model's own list", units, []int{0, -1, 1})
}

func TestTinyMapsAndTinyData(t *testing.T) {
	ds := dataset(column(1, 2, 4)...)
	refused(t, errorOf(must(nnlib.SOM{Rows: 1, Cols: 1}.Fit(ctx, ds)).TopographicError(ds)), "one unit")
	for _, start := range []nnlib.Init{nnlib.Samples(), nnlib.PlusPlus()} {
		run := must(nnlib.SOM{Rows: 5, Cols: 5, Init: start}.Trace(ctx, ds, nnlib.Watch{Snapshots: nnlib.At(0)}))
		same(t, "the starting points",
			slices.Compact(slices.Sorted(slices.Values(flatten(run.Snapshots[0].Model.Weights())))), []float64{1, 2, 4})
		must(nnlib.BatchSOM{Rows: 5, Cols: 5, Init: start}.Fit(ctx, ds))
		refused(t, errorOf(nnlib.Competitive{K: 25, Init: start}.Fit(ctx, ds)), "3 distinct points")
	}
}
