package nnlib_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

// frozen returns a map with the given weights.
func frozen(g nnlib.Grid, weights [][]float64) *nnlib.SOMModel {
	r := nnlib.SOM{Rows: g.Rows, Cols: g.Cols, Hex: g.Hex, Wrap: g.Wrap, Steps: 1, Rate: nnlib.Const(0),
		Init: nnlib.Given(weights...)}
	return must(r.Fit(ctx, dataset(weights...)))
}

func positions(g nnlib.Grid) [][]float64 {
	return each(strided(g.Len(), 1), func(j int) []float64 {
		x, y := g.Position(j)
		return []float64{x, y}
	})
}

func TestSOMAgreesWithMiniSom(t *testing.T) {
	o, iris := loadOracle(t, "som_online_gaussian_iris_minisom"), data.Iris()
	m := must(nnlib.SOM{
		Rows: 4, Cols: 5, Steps: 300, Init: o.start(), Order: nnlib.InOrder,
		Rate:   schedule(300, func(n float64) float64 { return 0.5 / (1 + n/150) }),
		Radius: schedule(300, func(n float64) float64 { return 2 / (1 + n/150) }),
	}.Fit(ctx, o.inOrder(iris)))
	o.expect("weights", m.Weights())
	o.expect("quantisation_error", must(m.QuantizationError(iris)))
	o.expect("topographic_error_8", must(m.TopographicError(iris)))
	o.expect("umatrix_max4_book", m.GrayImage())
	o.expect("umatrix_mean4", m.UMatrix())
}

func TestBatchSOMAgreesWithR(t *testing.T) {
	o := loadOracle(t, "som_batch_hex_iris_r_class")
	// R shifts the other rows, so its map is the mirror image of ours.
	mirror := func(rows [][]float64) [][]float64 {
		for row := range slices.Chunk(rows, 4) {
			slices.Reverse(row)
		}
		return rows
	}
	m := must(nnlib.BatchSOM{Rows: 3, Cols: 4, Hex: true, Epochs: 4, Neighborhood: nnlib.Bubble,
		Radius: nnlib.Values(o.vector("parameters/radii")...),
		Init:   nnlib.Given(mirror(o.rows("inputs/weights0"))...)}.Fit(ctx, data.Iris()))
	o.expect("weights", mirror(rowsOf(m.Weights())))
}

func example44(seed uint64, rows, cols int, radius float64) nnlib.SOM {
	return nnlib.SOM{Rows: rows, Cols: cols, Steps: 10_000, Init: nnlib.Uniform(-0.1, 0.1),
		Radius: nnlib.Geometric(radius, 0.5), Seed: seed}
}

func TestMapsUnfoldAsReconstructed(t *testing.T) {
	folded := 0
	for seed := range uint64(6) {
		square, triangle := data.Square(2000, seed), data.Triangle(2000, seed)
		m := must(example44(seed, 10, 10, 5).Fit(ctx, square))
		near(t, "error on the square", must(m.QuantizationError(square)), 0.085, 0.003)
		near(t, "folds", []any{must(m.TopographicError(square)), m.FoldedCells()}, []int{0, 0}, 0.002)
		same(t, "warning", m.Summary().Warning, "")
		near(t, "error on the triangle",
			must(must(example44(seed, 10, 10, 5).Fit(ctx, triangle)).QuantizationError(triangle)), 0.063, 0.003)
		near(t, "error of the chain",
			must(must(example44(seed, 100, 1, 30).Fit(ctx, triangle)).QuantizationError(triangle)), 0.076, 0.005)
		if narrow := must(example44(seed, 10, 10, 1).Fit(ctx, square)); narrow.FoldedCells() > 10 {
			folded++
			contains(t, narrow.Summary().Warning, "folded", "Radius")
		}
	}
	if folded == 0 {
		t.Error("a narrow neighbourhood folded no map")
	}
}

func TestUnitDensityFollowsDataDensityLoosely(t *testing.T) {
	units := make([]int, 3)
	for _, w := range rowsOf(must(example44(1, 10, 10, 5).Fit(ctx, data.ThreeGaussians(900, 1))).Weights()) {
		for k, blob := range [][]float64{{-0.5, -0.4, 0.04}, {0.55, -0.3, 0.08}, {0, 0.55, 0.16}} {
			if math.Hypot(w[0]-blob[0], w[1]-blob[1]) < 3*blob[2] {
				units[k]++
			}
		}
	}
	near(t, "units in each cluster", units, []float64{17.5, 25.7, 43.8}, 4)
}

func TestHexagonalLattices(t *testing.T) {
	for _, size := range [][2]int{{11, 7}, {7, 11}, {3, 3}, {3, 4}, {4, 3}, {4, 4}} {
		g := nnlib.Grid{Rows: size[0], Cols: size[1], Hex: true}
		m, ds := frozen(g, positions(g)), dataset(positions(g)...)
		same(t, "winners", must(m.Assign(ds)), strided(g.Len(), 1))
		near(t, "errors", []float64{must(m.QuantizationError(ds)), must(m.TopographicError(ds))}, []int{0, 0}, 0)
		for _, u := range []*mat.Dense{m.UMatrix(), m.GrayImage(), m.FullUMatrix()} {
			near(t, "least and most of U", []float64{mat.Min(u), mat.Max(u)}, []int{1, 1}, 1e-12)
		}
		for j := range g.Len() {
			if row, col := j/g.Cols, j%g.Cols; row > 0 && row < g.Rows-1 && col > 0 && col < g.Cols-1 {
				same(t, "neighbours", len(g.Neighbors(j)), 6)
			}
		}
	}
}

func TestNeighborhoodsFollowTheLattice(t *testing.T) {
	for _, g := range []nnlib.Grid{{Rows: 6, Cols: 7}, {Rows: 6, Cols: 7, Hex: true}, {Rows: 6, Cols: 7, Wrap: true},
		{Rows: 6, Cols: 7, Hex: true, Wrap: true}} {
		for winner := range g.Len() {
			gaussian, bubble := must(nnlib.Gaussian.Strengths(g, winner, 1.5)), must(nnlib.Bubble.Strengths(g, winner, 2))
			for j := range g.Len() {
				near(t, "Gaussian", gaussian[j], math.Exp(-math.Pow(g.Distance(winner, j), 2)/4.5), 1e-12)
				same(t, "in the bubble", bubble[j] == 1, g.Ring(winner, j) <= 2)
			}
			if inside := map[bool]float64{false: 25, true: 19}[g.Hex]; g.Wrap || winner == 17 {
				near(t, "units in the bubble", stat.Mean(bubble, nil)*42, inside, 1e-9)
			}
			near(t, "units at σ = 0", stat.Mean(must(nnlib.Gaussian.Strengths(g, winner, 0)), nil)*42, 1, 1e-9)
		}
	}
}

func TestUMatrices(t *testing.T) {
	o, square := loadOracle(t, "recon_ex4_8_gray_image"), nnlib.Grid{Rows: 3, Cols: 3}
	o.expect("max4_book", frozen(square, o.rows("inputs/weights")).GrayImage())
	o.expect("mean4", frozen(square, o.rows("inputs/weights")).UMatrix())
	near(t, "borders", frozen(square, positions(square)).UMatrix(), slices.Repeat([]int{1}, 9), 0)
	near(t, "full", frozen(nnlib.Grid{Rows: 1, Cols: 3}, column(0, 1, 4)).FullUMatrix(), []int{1, 1, 2, 3, 3}, 0)
	near(t, "ring", frozen(nnlib.Grid{Rows: 1, Cols: 4, Wrap: true}, column(0, 1, 2, 3)).UMatrix(), []int{2, 1, 1, 2}, 0)
	tall := nnlib.Grid{Rows: 6, Cols: 4}
	m := frozen(tall, positions(tall))
	rows, cols := m.FullUMatrix().Dims()
	same(t, "size", []int{rows, cols}, []int{11, 7})
	near(t, "a corner of each plane", []float64{m.ComponentPlanes()[0].At(5, 3), m.ComponentPlanes()[1].At(5, 3)},
		[]int{3, 5}, 0)
}

func TestPCAStart(t *testing.T) {
	ds := dataset([]float64{7, 90, 49}, []float64{7, 90, 51}, []float64{7, 110, 49}, []float64{7, 110, 51})
	w := must(nnlib.SOM{Rows: 5, Cols: 3, Steps: 1, Rate: nnlib.Const(0), Init: nnlib.PCA()}.Fit(ctx, ds)).Weights()
	for c, mean := range []float64{7, 100, 50} {
		near(t, "mean", stat.Mean(mat.Col(nil, c, w), nil), mean, 1e-9)
	}
	near(t, "down the long side, and across",
		[]float64{math.Abs(w.At(12, 1) - w.At(0, 1)), math.Abs(w.At(2, 2) - w.At(0, 2))}, []int{20, 2}, 1e-6)
}

func TestMoreUnitsThanSamples(t *testing.T) {
	ds := labeled(dataset([]float64{0, 0}, []float64{1, 0}, []float64{0, 1}), "a", "b", "c")
	for _, m := range []*nnlib.SOMModel{must(nnlib.SOM{Rows: 5, Cols: 5}.Fit(ctx, ds)),
		must(nnlib.BatchSOM{Rows: 5, Cols: 5}.Fit(ctx, ds))} {
		near(t, "hits", stat.Mean(flatten(must(m.Hits(ds))), nil)*25, 3, 1e-9)
		classifier := must(m.Label(ds))
		same(t, "classes", must(classifier.Classify(dataset([]float64{0.1, 0.1}, []float64{0.8, 0}, []float64{0, 0.8}))),
			ds.Labels)
	}
}

func TestCollapsedMapSaysSo(t *testing.T) {
	m := must(nnlib.BatchSOM{Rows: 4, Cols: 4, Neighborhood: nnlib.Bubble, Radius: nnlib.Linear(4, 0)}.Fit(ctx,
		data.Iris()))
	near(t, "largest distance between neighbours", mat.Max(m.GrayImage()), 0, 0)
	contains(t, m.Summary().Warning, "collapsed")
}

func TestConscienceEvensOutTheHits(t *testing.T) {
	ds, r := data.ThreeGaussians(900, 1), nnlib.SOM{Rows: 6, Cols: 6, Radius: nnlib.Geometric(3, 0.1)}
	spread := func() float64 { return stat.StdDev(flatten(must(must(r.Fit(ctx, ds)).Hits(ds))), nil) }
	without := spread()
	r.Conscience.On = true
	if with := spread(); with > without/2 {
		t.Errorf("the hits vary by %v with a conscience, and by %v without", with, without)
	}
}

func TestArmLearnsToReach(t *testing.T) {
	m, test := must(nnlib.SOM{Rows: 12, Cols: 12, LearnTargets: true}.Fit(ctx, data.Arm(2000, 1))), data.Arm(200, 2)
	miss := 0.0
	for i, angles := range rowsOf(must(m.Predict(test))) {
		x, y := data.ArmHand(angles[0], angles[1])
		miss += math.Hypot(x-test.X.At(i, 0), y-test.X.At(i, 1)) / 200
	}
	near(t, "mean miss", miss, 0.06, 0.02)
}

func TestDSOMAsReconstructed(t *testing.T) {
	o := loadOracle(t, "recon_ex4_8_dsom")
	ds := must(o.data("inputs/X").Subset(strided(180, 67)...))
	m := must(nnlib.DSOM{Rows: 7, Cols: 7, ResponseFalloff: 100, Init: o.start(), Order: nnlib.InOrder}.Fit(ctx, ds))
	o.expect("weights", m.Weights())
	o.expect("positions", each(rowsOf(m.Positions()), func(p []float64) []float64 { return []float64{p[1], p[0]} }))
	groups := must(m.Groups(ds, 0.2))
	sizes := make([]int, slices.Max(groups)+1)
	for _, g := range groups {
		sizes[g]++
	}
	o.expect("sample_group_sizes_single_link_02", slices.Sorted(slices.Values(sizes)))
}

func TestLateralFeedback(t *testing.T) {
	activity := func(s nnlib.LateralStep) []float64 { return s.Activity }
	o := loadOracle(t, "lateral_fausett_mexican_hat")
	r := nnlib.Lateral{Hat: o.vector("parameters/kernel"), Feedback: 1, Ceiling: 2, Steps: 2, Start: o.vector("inputs/y0")}
	o.expect("steps", each(must(r.Trace(ctx, dataset(o.vector("inputs/stimulus")), allSteps)).Steps, activity))

	o = loadOracle(t, "recon_ex4_3_activity_bubble")
	for name, beta := range map[string]float64{"beta_0.3/": 0.3, "beta_1.2/": 1.2} {
		run := must(nnlib.Lateral{Feedback: beta}.Trace(ctx, data.Stimulus(), nnlib.Watch{Steps: nnlib.First(10)}))
		o.expect(name+"steps_1_to_10", each(run.Steps, activity))
		o.expect(name+"step_200", run.Model.Activity())
	}
}
