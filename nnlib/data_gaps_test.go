package nnlib_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/internal/base/exact"
	"github.com/nnlab-go/nnlab/nnlib"
)

var gap = math.NaN()

func withGaps(rows ...[]float64) *nnlib.Dataset {
	ds := dataset(rows...)
	ds.Missing = true
	return ds
}

// punch takes out about the given share of the values, and leaves each row at least one.
func punch(ds *nnlib.Dataset, share float64) *nnlib.Dataset {
	random := exact.Rand(3)
	ds.Missing = true
	ds.X.Apply(func(i, c int, v float64) float64 {
		if random.Float64() < share && c != i%ds.X.RawMatrix().Cols {
			return gap
		}
		return v
	}, ds.X)
	return ds
}

// plainWinner is the contest on the columns that x has.
func plainWinner(metric nnlib.Metric, units [][]float64, x []float64) int {
	return floats.MinIdx(each(units, func(w []float64) float64 {
		var squares, sizes, dot, xx, ww float64
		for c, v := range x {
			if !math.IsNaN(v) {
				squares = squares + (v-w[c])*(v-w[c])
				sizes = sizes + math.Abs(v-w[c])
				dot = dot + v*w[c]
				xx = xx + v*v
				ww = ww + w[c]*w[c]
			}
		}
		return []float64{squares, -dot / math.Sqrt(xx*ww), -dot, sizes}[metric]
	}))
}

func TestAMapWithGapsAgreesWithR(t *testing.T) {
	o := loadOracle(t, "som_missing_iris_r_kohonen")
	ds := withGaps(each(part[[][]*float64](o, "inputs/X"), func(row []*float64) []float64 {
		return each(row, func(v *float64) float64 {
			if v == nil {
				return gap
			}
			return *v
		})
	})...)
	m := must(nnlib.SOM{Rows: 3, Cols: 3, Steps: 200, Neighborhood: nnlib.Bubble, Rate: nnlib.Const(0.2),
		Radius: nnlib.Const(1),
		Init:   o.start(), Order: nnlib.InOrder}.Fit(ctx, o.inOrder(ds)))
	o.expect("weights", m.Weights())
	o.expect("winners", must(m.Assign(ds)))
	o.expect("squared_error", must(m.SquaredError(ds)))
	runs := slices.Concat(slices.Repeat([]int{0}, 17), slices.Repeat([]int{1}, 17), slices.Repeat([]int{2}, 16))
	o.expect("silhouettes", must(nnlib.Silhouettes(ds, runs)))
}

func TestOnlineRulesWithGapsAgreeWithAPlainLoop(t *testing.T) {
	const k = 21 // more than one block of units
	ds, start := samples(300, width, "gaps"), samples(k, width, "reals")
	init, rate := nnlib.Given(rowsOf(start.X)...), nnlib.Const(0.1)
	check := func(m nnlib.Clusterer, metric nnlib.Metric, rateOf func(i, j, winner int) float64) {
		t.Helper()
		units := rowsOf(start.X)
		for i, x := range rowsOf(ds.X) {
			winner := plainWinner(metric, units, x)
			for j, w := range units {
				for c, v := range x {
					if !math.IsNaN(v) {
						w[c] += rateOf(i, j, winner) * (v - w[c])
					}
				}
			}
		}
		near(t, m.Summary().Network, m.Weights(), units, 1e-12)
		same(t, "winners", must(m.Assign(ds)),
			each(rowsOf(ds.X), func(x []float64) int { return plainWinner(metric, units, x) }))
	}
	for _, metric := range []nnlib.Metric{nnlib.Euclidean, nnlib.Cosine, nnlib.Dot, nnlib.Manhattan} {
		m := must(nnlib.Competitive{Init: init, Rate: rate, Epochs: 1, Order: nnlib.InOrder, Metric: metric,
			Leak: 0.01}.Fit(ctx, ds))
		check(m, metric, func(_, j, winner int) float64 { return map[bool]float64{true: 0.1, false: 0.001}[j == winner] })
	}
	m := must(nnlib.LVQ{Init: init, Classes: start.Labels, Rate: rate, Epochs: 1, Order: nnlib.InOrder}.Fit(ctx, ds))
	check(m, nnlib.Euclidean, func(i, j, winner int) float64 {
		if j != winner {
			return 0
		}
		return map[bool]float64{true: 0.1, false: -0.1}[start.Labels[j] == ds.Labels[i]]
	})
}

func TestBatchRulesWithGapsAgreeWithAPlainLoop(t *testing.T) {
	const epochs = 6
	// Most rows are whole, so that the fast search and the one round gaps both have work.
	ds, start := punch(samples(900, width, "reals"), 0.04), rowsOf(samples(18, width, "reals").X)
	for radius, m := range map[float64]nnlib.Model{
		0: must(nnlib.KMeans{Init: nnlib.Given(start...), Epochs: epochs}.Fit(ctx, ds)),
		1: must(nnlib.BatchSOM{Rows: 3, Cols: 6, Init: nnlib.Given(start...), Epochs: epochs, Radius: nnlib.Const(1)}.Fit(ctx,
			ds)),
	} {
		units := mat.DenseCopyOf(dataset(start...).X)
		for range epochs {
			sums, totals := mat.NewDense(18, width, nil), mat.NewDense(18, width, nil)
			for _, x := range rowsOf(ds.X) {
				winner := plainWinner(nnlib.Euclidean, rowsOf(units), x)
				for j, h := range must(nnlib.Gaussian.Strengths(nnlib.Grid{Rows: 3, Cols: 6}, winner, radius)) {
					for c, v := range x {
						if !math.IsNaN(v) {
							sums.RawRowView(j)[c] += h * v
							totals.RawRowView(j)[c] += h
						}
					}
				}
			}
			units.DivElem(sums, totals)
		}
		near(t, m.Summary().Network, m.Weights(), units, 1e-9)
	}
}

func TestAColumnThatAClusterLacksStays(t *testing.T) {
	ds := withGaps([]float64{0, gap}, []float64{2, gap}, []float64{10, 4}, []float64{gap, 6})
	run := must(nnlib.KMeans{Init: nnlib.Given([]float64{0, -7}, []float64{9, 5})}.Trace(ctx, ds, allSteps))
	near(t, "centres", run.Model.Weights(), []float64{1, -7, 10, 5}, 0)
	same(t, "the squared error", must(run.Model.SquaredError(ds)), 2.0+2+1+2)
	near(t, "the quantization error", must(run.Model.QuantizationError(ds)), (3*math.Sqrt2+1)/4, 1e-15)
	contains(t, run.Steps[0].Explain().String(), "without column 2", "(2, 0)/(2, 0) = (1, -7)")
	// The spreads are √2 and (1 + √2)/2, and the centres lie 9 apart in the one column that both have.
	near(t, "Davies-Bouldin", must(nnlib.DaviesBouldin(ds, []int{0, 0, 1, 1})),
		(math.Sqrt2+(1+math.Sqrt2)/2)/(9*math.Sqrt2), 1e-15)
	// The last row shares no column with the first cluster, so it has no b.
	near(t, "silhouettes", must(nnlib.Silhouettes(ds, []int{0, 0, 1, 1})), []float64{0.8, 0.75, 7.0 / 9, 0}, 1e-15)

	start := must(nnlib.Competitive{K: 4, Init: nnlib.Samples()}.Trace(ctx, ds,
		nnlib.Watch{Snapshots: nnlib.At(0)})).Snapshots[0]
	units := rowsOf(start.Model.Weights())
	slices.SortFunc(units, slices.Compare)
	near(t, "a start has the column means", units, []float64{0, 5, 2, 5, 4, 6, 10, 4}, 0)
}

func TestAWorkedStepLeavesOutTheGap(t *testing.T) {
	ds := withGaps([]float64{1, gap, 3}, []float64{4, 5, 6})
	run := must(nnlib.Competitive{Init: nnlib.Given([]float64{0, 0, 1}, []float64{3, 7, 3}), Rate: nnlib.Const(0.5),
		Order: nnlib.InOrder}.Trace(ctx, ds, nnlib.Watch{Steps: nnlib.First(1)}))
	same(t, "the sample", []any{run.Steps[0].X, run.Steps[0].Gaps}, []any{[]float64{1, 7, 3}, []int{1}})
	contains(t, run.Steps[0].Explain().String(), "no value in column 2", "(1 - 3)² + (3 - 3)² = 4",
		"0.5(-2, 0, 0) = (2, 7, 3)")
	contains(t, run.Table().String(), "(1, NaN, 3)")
}

func TestEachNetworkSkipsGapsOrSaysThatItCannot(t *testing.T) {
	forEachSubject(t, func(t *testing.T, s subject) {
		ds := s.data()
		ds.Missing = true
		same(t, "Missing, with no more gaps", s.model(ds), s.model(s.data()))
		ds.X.Set(0, 4, gap)
		m, err := s.fit(ctx, s.recipe, ds)
		switch s.recipe.(type) {
		case nnlib.Competitive, nnlib.KMeans, nnlib.SOM, nnlib.BatchSOM, nnlib.DSOM, nnlib.LVQ:
		default:
			if ds.Len() > 1 {
				refused(t, err, "row 1, column 5", "cannot skip", "FillMean")
			}
			return
		}
		// A single row has columns with no value, and is recalled as it is among the others.
		clusterer := must(m, err).(nnlib.Clusterer)
		same(t, "one row", must(clusterer.Assign(must(ds.Subset(0)))), must(clusterer.Assign(ds))[:1])

		ds.X.SetCol(4, slices.Repeat([]float64{gap}, ds.Len()))
		refused(t, errorOf(s.fit(ctx, s.recipe, ds)), "column 5 (col 4) has no value")
		ds.X.SetRow(2, slices.Repeat([]float64{gap}, width))
		refused(t, errorOf(s.fit(ctx, s.recipe, ds)), "row 3 has no value")
		answers, err := recallOn(m, ds)
		same(t, "answers", len(answers), 0)
		refused(t, err, "row 3 has no value")
		ds.Missing = false
		refused(t, errorOf(clusterer.Assign(ds)), "is NaN", "Missing")
	})
	refused(t, errorOf(nnlib.Competitive{K: 1, Metric: nnlib.Cosine}.Fit(ctx,
		withGaps([]float64{1, 1}, []float64{0, gap}))), "row 2", "no direction")
}

func TestGapsAreFilledFromTheWinner(t *testing.T) {
	train := birds([]string{"a", "b"}, []float64{0.1, 1, 0}, []float64{0.3, 1, 0}, []float64{0.2, 0, 1},
		[]float64{90.7, 0, 1})
	m := must(nnlib.KMeans{K: 2}.Fit(ctx, must(train.Standardize())))
	test := birds([]string{"b"}, []float64{0.7, gap}, []float64{gap, 1})
	filled := must(m.FillGaps(test))
	near(t, "filled", filled.X, []float64{0.7, 1, 0, 90.7, 0, 1}, 1e-12)
	same(t, "the rest", []any{filled.X.At(0, 0), filled.Missing, filled.Columns, test.Missing},
		[]any{0.7, false, train.Columns, true})

	whole, ds := data.Iris(), punch(data.Iris(), 0.2)
	miss := func(filled *nnlib.Dataset) float64 { return floats.Distance(flatten(filled.X), flatten(whole.X), 2) }
	som := must(nnlib.BatchSOM{}.Fit(ctx, must(ds.Standardize())))
	if byMap, byMean := miss(must(som.FillGaps(ds))), miss(must(ds.FillMean())); byMap > 0.6*byMean {
		t.Errorf("the map misses the true values by %v, and the column means by %v", byMap, byMean)
	}
}
