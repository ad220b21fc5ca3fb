package fig

import (
	"context"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/internal/exact"
	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"
)

var ctx = context.Background()

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// drawn is a figure's pixels, with the pen that put its data there.
type drawn struct {
	*pen
	img *image.RGBA
}

func drawIt(f *Figure) (d drawn) {
	f.add(func(p *pen) { d.pen = p })
	d.img = must(render(f))[0].Image()
	return d
}

func (d drawn) colorAt(q point) rgba {
	at := d.at(q).Scale(canvas.PixelsPerPoint)
	c := d.img.RGBAAt(int(at.X), d.img.Rect.Dy()-1-int(at.Y))
	return rgba(c)
}

func says(f *Figure, words string) bool {
	return slices.ContainsFunc(drawIt(f).figure.notes, func(note string) bool { return strings.Contains(note, words) })
}

func TestWeightsMeetTheirBoundaryAtARightAngleInAWideFigure(t *testing.T) {
	d := drawIt(Plane().Vector("w", 1, 2).Boundary("", []float64{1, 2}, 1).Size(500, 100))
	ends := d.crossing(point{1, 2}, 1)
	line, w := d.at(ends[1]).Sub(d.at(ends[0])), d.at(point{1, 2}).Sub(d.at(point{}))
	if cosine := line.Dot(w) / norm(line) / norm(w); math.Abs(float64(cosine)) > 1e-4 {
		t.Errorf("the cosine of their angle on the page is %v", cosine)
	}
}

func TestHexagonsAreRegularAndTouchTheirNeighborsInAWideFigure(t *testing.T) {
	for _, size := range [][2]int{{3, 3}, {3, 4}, {4, 3}, {4, 4}, {11, 7}, {7, 11}} {
		g := nnlib.Grid{Rows: size[0], Cols: size[1], Hex: true}
		values := mat.NewDense(g.Rows, g.Cols, nil)
		values.Apply(func(r, c int, _ float64) float64 { return float64(r*g.Cols + c) }, values)
		tiles, d := tiling{Grid: g}, drawIt(MapValues(g, values).Size(500, 150))
		for j := range g.Len() {
			centre := tiles.unit(j)
			if got, want := d.colorAt(centre), d.figure.scale.color(float64(j)); got != want {
				t.Fatalf("%v: unit %d has the colour %v, want %v", size, j, got, want)
			}
			corners := tiles.corners(centre, 1)
			for i, corner := range corners {
				side, radius := norm(d.at(corner).Sub(d.at(corners[(i+1)%6]))), norm(d.at(corner).Sub(d.at(centre)))
				if math.Abs(float64(side/radius)-1) > 1e-4 {
					t.Fatalf("%v: a side is %v long, and the radius %v", size, side, radius)
				}
			}
			for k := range g.Len() {
				touches := math.Abs(float64(norm(d.at(tiles.unit(k)).Sub(d.at(centre)))/d.unit())-1) < 1e-4
				if touches != slices.Contains(g.Neighbors(j), k) {
					t.Fatalf("%v: the drawing and the grid disagree on whether %d and %d touch", size, j, k)
				}
			}
		}
	}
}

func TestFullUMatrixPutsEachLinkBetweenItsUnits(t *testing.T) {
	for _, hex := range []bool{false, true} {
		m := must(nnlib.BatchSOM{Rows: 6, Cols: 4, Hex: hex}.Fit(ctx, data.Iris()))
		tiles, d, weights := tiling{Grid: m.Grid()}, drawIt(FullUMatrix(m)), m.Weights()
		for j := range tiles.Len() {
			for _, k := range tiles.Neighbors(j) {
				var apart mat.VecDense
				apart.SubVec(weights.RowView(j), weights.RowView(k))
				if got, want := d.colorAt(midpoint(tiles.unit(j), tiles.unit(k))), d.figure.scale.color(apart.Norm(2)); got != want {
					t.Fatalf("hex %v: between units %d and %d the colour is %v, want %v", hex, j, k, got, want)
				}
			}
		}
	}
}

func TestLatticeDrawsEveryLinkOnce(t *testing.T) {
	for _, g := range []nnlib.Grid{{Rows: 1, Cols: 1}, {Rows: 5, Cols: 1, Wrap: true}, {Rows: 3, Cols: 4}, {Rows: 4, Cols: 5, Hex: true, Wrap: true}} {
		links := map[edge]int{}
		for _, thread := range threads(g) {
			for i, j := range thread[1:] {
				links[edge{thread[i], j}] += 2
			}
		}
		for j := range g.Len() {
			for _, k := range g.Neighbors(j) {
				links[edge{j, k}.undirected()]--
			}
		}
		for link, extra := range links {
			if extra != 0 {
				t.Errorf("%v: link %v is drawn %d times too often", g, link, extra/2)
			}
		}
	}
}

func TestCellsFollowTheModelsMetric(t *testing.T) {
	corners := must(nnlib.NewDataset([]float64{-4, -4}, []float64{4, 4}, []float64{-4, 4}, []float64{4, -4}))
	start := nnlib.Given([]float64{3, 0}, []float64{2, 2}, []float64{-1, 0.5}, []float64{0.3, -2})
	for _, metric := range []nnlib.Metric{nnlib.Euclidean, nnlib.Cosine, nnlib.Dot, nnlib.Manhattan} {
		m := must(nnlib.Competitive{Metric: metric, Init: start, Rate: nnlib.Const(0), Epochs: 1}.Fit(ctx, corners))
		f := Clusters(corners, m)
		f.layers = f.layers[:1] // the cells alone
		d, random, agree := drawIt(f), exact.Rand(1), 0
		const probes = 1000
		for range probes {
			q := point{exact.Uniform(random, -4, 4), exact.Uniform(random, -4, 4)}
			got, want := d.colorAt(q), tint(hue(must(m.Assign(must(nnlib.NewDataset([]float64{q.x, q.y}))))[0]))
			if got == want {
				agree++
			} else if slices.ContainsFunc(hues, func(c rgba) bool { return tint(c) == got }) {
				t.Errorf("%v: %v lies in another unit's cell", metric, q)
			}
		}
		if agree < probes*97/100 { // the rest fall on borders
			t.Errorf("%v: only %d of %d points have their winner's colour", metric, agree, probes)
		}
	}
}

func TestUnconvergedLineIsNotShownAsTheAnswer(t *testing.T) {
	between := point{0.2, 0.9}
	xor := DecisionLines(data.XOR(), must(nnlib.Perceptron{}.Fit(ctx, data.XOR())))
	if !says(xor, "Not converged") || drawIt(xor).colorAt(between) != white {
		t.Error("XOR's last line is shown like a solution")
	}
	if !says(Regions(data.XOR(), must(nnlib.Perceptron{}.Fit(ctx, data.XOR()))), "Not converged") {
		t.Error("XOR's regions are shown like a solution")
	}
	or := DecisionLines(data.OR(), must(nnlib.Perceptron{}.Fit(ctx, data.OR())))
	if says(or, "converged") || drawIt(or).colorAt(point{0.85, 1.1}) != tint(hue(1)) {
		t.Error("OR's solution is not shown as one")
	}
}

func TestOneClassHasOneLegendEntry(t *testing.T) {
	ds := data.Square(10, 1)
	ds.Labels = slices.Repeat([]string{"a"}, 10)
	f := Regions(ds, must(nnlib.Perceptron{}.Fit(ctx, ds)))
	if len(f.keys) != 1 || f.keys[0].name != "a" {
		t.Errorf("the legend is %v", f.keys)
	}
}

func TestFlatHeatMapHasAUsableScale(t *testing.T) {
	for _, size := range [][2]int{{2, 2}, {1, 5}, {1, 1}} {
		d := drawIt(Heatmap(mat.NewDense(size[0], size[1], slices.Repeat([]float64{5}, size[0]*size[1]))))
		low, high := d.figure.scale.ends()
		ticks := ticker{axis{whole: d.figure.scale.whole}, 60, true}.Ticks(low, high)
		if !slices.Contains(ticks, plot.Tick{Value: 5, Label: "5"}) || d.colorAt(point{0.6, 0.6}) != d.figure.scale.color(5) {
			t.Errorf("%v: the scale runs from %v to %v with marks %v", size, low, high, ticks)
		}
	}
}

func TestFigureSaysWhatItLeftOut(t *testing.T) {
	crowd := data.Square(3*mostPoints, 1)
	crowd.Labels = slices.Repeat([]string{"common"}, crowd.Len())
	crowd.Labels[12345] = "rare"
	crowd.X.SetRow(12345, []float64{1.5, 1.5})
	crowd.X.SetRow(5, []float64{2, 0})
	crowd.X.SetRow(6, []float64{0, 2})
	if d := drawIt(Scatter(crowd)); d.colorAt(point{1.5, 1.5}) == white || d.colorAt(point{2, 0}) == white {
		t.Error("thinning lost a rare class or an outlier")
	}
	wine := must(data.Wine().Select("alcohol", "proline"))
	for words, f := range map[string]*Figure{
		"Thinned": Scatter(crowd), "4 columns, projected": Scatter(data.Iris()),
		"at or below zero": Lines(Series{Y: []float64{1, 0}}).LogY(), "different scales": Clusters(wine, must(nnlib.KMeans{K: 2}.Fit(ctx, wine))),
	} {
		if !says(f, words) {
			t.Errorf("no note says %q", words)
		}
	}
}

func TestProjectionIsPCA(t *testing.T) {
	// The variances of iris's first two principal components are 4.2282 and 0.2427, of 4.5730.
	f, iris := Scatter(data.Iris()), data.Iris()
	var squares point
	for _, row := range rowsOf(iris.X) {
		p := f.view.point(row)
		squares = squares.plus(point{p.x * p.x, p.y * p.y}.times(1.0 / 149))
	}
	if math.Abs(squares.x-4.2282) > 1e-4 || math.Abs(squares.y-0.2427) > 1e-4 || !strings.Contains(f.x.label, "92%") {
		t.Errorf("the variances are %v, and the label %q", squares, f.x.label)
	}
}

func TestRawDataIsDrawnOnTheScaleOfTheWeights(t *testing.T) {
	scaled := must(data.Iris().Standardize())
	m := must(nnlib.KMeans{K: 3}.Fit(ctx, scaled))
	if !slices.Equal(must(Clusters(data.Iris(), m).SVG()), must(Clusters(scaled, m).SVG())) {
		t.Error("raw and scaled data give different figures")
	}
}

func TestFramesShareTheirAxes(t *testing.T) {
	ds := data.Square(50, 1)
	run := must(nnlib.KMeans{Init: nnlib.Given([]float64{-3, 0}, []float64{3, 1})}.Trace(ctx, ds, nnlib.Watch{Snapshots: nnlib.EveryEpoch}))
	frames := Frames(ds, run.Snapshots, Clusters)
	first, last := drawIt(frames[0]), drawIt(frames[len(frames)-1])
	if first.at(point{-3, 0}) != last.at(point{-3, 0}) || !last.Contains(last.at(point{3, 1})) || frames[0].title != "epoch 0" {
		t.Errorf("the first frame, %q, and the last have different axes", frames[0].title)
	}
}

func TestEditReachesThePlotAndOwnPlotIsUnchanged(t *testing.T) {
	d := drawIt(Lines(Series{Y: []float64{1, 2}}).Edit(func(p *plot.Plot) { p.Y.Max, p.Title.Text = 50, "edited" }))
	if _, high := d.corners(); high.y != 50 || d.figure.title != "edited" {
		t.Errorf("the axis ends at %v, under the title %q", high.y, d.figure.title)
	}
	own := plot.New()
	own.Title.Text = "mine"
	must(FromPlot(own).XRange(0, 5).SVG())
	if own.Title.Text != "mine" || !math.IsInf(own.X.Min, 1) {
		t.Error("drawing a plot changed it")
	}
}

func TestTicksAreDistinctAndInRange(t *testing.T) {
	random := exact.Rand(1)
	for range 3000 {
		size := math.Pow(10, exact.Uniform(random, -300, 299))
		var a axis
		centre := size * exact.Normal(random)
		a.add(centre, centre+size*math.Pow(10, exact.Uniform(random, -18, 0)))
		low, high := a.limits(0.05)
		ticks := ticker{a, vg.Length(exact.Uniform(random, 30, 400)), random.IntN(2) == 0}.Ticks(low, high)
		if len(ticks) == 0 || len(ticks) > 20 {
			t.Fatalf("%v to %v has %d marks", low, high, len(ticks))
		}
		for i, tick := range ticks {
			if slack := (high - low) / 1000; tick.Value < low-slack || tick.Value > high+slack || i > 0 && tick.Label == ticks[i-1].Label {
				t.Fatalf("%v to %v has the marks %v", low, high, ticks)
			}
		}
	}
}

func TestInvertMakesHighValuesWhite(t *testing.T) {
	pattern := mat.NewDense(1, 2, []float64{0, 1})
	plain, inverted := drawIt(Bitmaps(pattern, 2).panels[0]), drawIt(Bitmaps(pattern, 2).Invert().panels[0])
	if low, high := (point{0.5, 0.5}), (point{1.5, 0.5}); plain.colorAt(low) != white || inverted.colorAt(high) != white || inverted.colorAt(low) == white {
		t.Errorf("0 is %v and, inverted, 1 is %v", plain.colorAt(low), inverted.colorAt(high))
	}
}

func TestMapsShareColorsButKeepTheirShapes(t *testing.T) {
	small, large := MapValues(nnlib.Grid{Rows: 1, Cols: 1}, mat.NewDense(1, 1, []float64{1})), MapValues(nnlib.Grid{Rows: 2, Cols: 3}, mat.NewDense(2, 3, nil))
	shared := Row(small, large).SameAxes().panels
	if shared[0].x.span != small.x.span || shared[0].scale.span != shared[1].scale.span {
		t.Errorf("the small map spans %v, with colours for %v", shared[0].x.span, shared[0].scale.span)
	}
}

func TestRowSharesALegendOnlyWhereEachStyleHasOneMeaning(t *testing.T) {
	iris := data.Iris()
	m := must(nnlib.KMeans{K: 3}.Fit(ctx, iris))
	alike, unlike := Row(Clusters(iris, m), Groups(iris, must(m.Assign(iris)))), Row(Scatter(iris), Clusters(iris, m))
	alike.gather()
	unlike.gather()
	if len(alike.keys) != 4 || len(unlike.keys) != 0 || len(unlike.panels[0].keys) != 3 {
		t.Errorf("the shared legends are %v and %v", alike.keys, unlike.keys)
	}
}
