package fig

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/fig/internal/chart"
)

// glyphs counts the characters of a figure, as its SVG uses them.
func glyphs(f *Figure) int { return bytes.Count(must(f.SVG()), []byte("<use")) }

func TestSampleMapShowsEveryNameThatHasRoom(t *testing.T) {
	for _, hex := range []bool{false, true} {
		ds := data.Square(120, 1)
		m := must(nnlib.BatchSOM{Rows: 6, Cols: 8, Hex: hex}.Fit(ctx, ds))
		ds.X.Apply(func(i, _ int, v float64) float64 { return v * float64(min(i/14, 1)) }, ds.X) // 14 share one unit
		for i := range ds.Len() {
			ds.Names = append(ds.Names, string('一'+rune(i))+"山里")
			ds.Labels = append(ds.Labels, fmt.Sprint("county ", i%3))
		}
		// The commonest glyph is the one that every name has.
		shown := func(f *Figure) (most int) {
			uses := map[string]int{}
			for _, id := range regexp.MustCompile(`href='#\w+'`).FindAllString(string(must(f.SVG())), -1) {
				uses[id]++
				most = max(most, uses[id])
			}
			return most
		}
		for _, ds := range []*nnlib.Dataset{ds, {X: ds.X, Labels: ds.Names}} {
			if got := shown(SampleMap(ds, m)); got != 120 {
				t.Errorf("hex %v: %d of 120 names show", hex, got)
			}
			if got := shown(SampleMap(ds, m).Size(200, 100)); got >= 120 {
				t.Errorf("hex %v: in a small figure, %d names are written over each other", hex, got)
			}
		}
	}
}

func TestHighestHexagonShowsOnThePage(t *testing.T) {
	m := must(nnlib.BatchSOM{Rows: 4, Cols: 5, Hex: true}.Fit(ctx, data.Iris()))
	d, tiles := drawIt(UMatrix(m)), tiling{Grid: m.Grid()}
	for j := range tiles.Len() {
		if d.colorAt(tiles.unit(j)) == chart.White {
			t.Errorf("unit %d is as white as the page", j)
		}
	}
}

func TestLabeledMapAgreesWithItsLegendAndItsNeighbors(t *testing.T) {
	iris := data.Iris()
	iris.Labels[70] = "a class with a long name that wins no unit"
	m := must(nnlib.BatchSOM{Rows: 3, Cols: 4}.Fit(ctx, iris))
	labeled := must(m.Label(iris))
	if slices.Contains(labeled.Classes(), iris.Labels[70]) {
		t.Fatal("the rare class wins a unit")
	}
	row := Row(SampleMap(iris, m), LabeledMap(labeled))
	d := drawIt(&Figure{inner: *row.inner.Panels[1].Clone()})
	row.inner.Gather()
	for j, class := range labeled.Classes() {
		i := slices.IndexFunc(row.inner.Keys, func(k chart.Key) bool { return k.Name == class })
		if i < 0 || d.colorAt(tiling{Grid: m.Grid()}.unit(j).Plus(pt(0.4, 0.4))) != chart.Mix(row.inner.Keys[i].Marker.Color,
			chart.White, 0.7) {
			t.Errorf("unit %d, of class %s, disagrees with the legend %v", j, class, row.inner.Keys)
		}
	}
}

func TestClumpOfSeveralClassesIsInSlices(t *testing.T) {
	ds := must(nnlib.NewDataset([]float64{0, 0}, []float64{0, 0}, []float64{1, 1}))
	ds.Labels = []string{"a", "b", "a"}
	m := must(nnlib.DSOM{Rows: 2, Cols: 2}.Fit(ctx, ds))
	counted, places := must(tallyOf(ds, m)), must(new(chart.Figure).Place("", rowsOf(m.Positions())...))
	at, d := places[counted.winners[0]], drawIt(Positions(ds, m))
	if d.colorAt(at.Plus(pt(0.02, 0))) != chart.Hue(0) || d.colorAt(at.Minus(pt(0.02, 0))) != chart.Hue(1) {
		t.Error("the dot does not show both classes")
	}
}

func TestBordersLieBetweenClustersAndNowhereElse(t *testing.T) {
	for _, g := range []nnlib.Grid{{Rows: 3, Cols: 4}, {Rows: 4, Cols: 3, Hex: true}, {Rows: 4, Cols: 4, Wrap: true}} {
		clusters := make([]int, g.Len())
		for j := range clusters {
			clusters[j] = j * j / 7 % 3
		}
		values := mat.NewDense(g.Rows, g.Cols, slices.Repeat([]float64{1}, g.Len()))
		d, tiles := drawIt(MapValues(g, values).Borders(clusters)), tiling{Grid: g}
		for j := range g.Len() {
			for k := range j {
				got := d.colorAt(chart.Midpoint(tiles.unit(j), tiles.unit(k))) == chart.Ink
				if tiles.apart(tiles.unit(j), k) < 1.01 && got != (clusters[j] != clusters[k]) {
					t.Errorf("%v: a border between units %d and %d: %v", g, j, k, got)
				}
			}
		}
	}
}

// bareMap has only what Lattice and Codes ask for.
type bareMap struct{ nnlib.Model }

func (bareMap) Grid() nnlib.Grid { return nnlib.Grid{Rows: 1, Cols: 2} }

func (bareMap) ComponentPlanes() []*mat.Dense {
	return []*mat.Dense{mat.NewDense(1, 2, []float64{0, 5}), mat.NewDense(1, 2, []float64{3, 1})}
}

func TestCodesHaveABladeForEachColumn(t *testing.T) {
	ds := data.Square(20, 1)
	m := bareMap{must(nnlib.KMeans{K: 2}.Fit(ctx, ds))}
	must(Lattice(ds, m).SVG())
	// The first blade is on the right. It is long in the second unit, and the other in the first.
	d := drawIt(Codes(m))
	if d.colorAt(pt(2.3, 1)) != chart.Hue(0) || d.colorAt(pt(0.7, 1)) != chart.Hue(1) ||
		d.colorAt(pt(1.3, 1)) != d.colorAt(pt(1.7, 1)) {
		t.Error("the blades do not follow the weights")
	}
}

func TestNamesAndGapsReachTheFigures(t *testing.T) {
	ds := must(data.Iris().Subset(0, 1, 50, 51, 100, 101))
	m := must(nnlib.BatchSOM{Rows: 2, Cols: 3}.Fit(ctx, must(ds.FillMean())))
	ds.Missing = true
	ds.X.Set(2, 3, math.NaN())
	named := func(name string) *Figure {
		ds.Names = slices.Repeat([]string{name}, ds.Len())
		return Row(SampleMap(ds, m), Scatter(ds), Clusters(ds, m))
	}
	if got := glyphs(named("ab")) - glyphs(named("a")); got != 3*ds.Len() {
		t.Errorf("%d names show in three figures of %d samples", got, ds.Len())
	}
	if !says(Scatter(ds), "1 sample has gaps") ||
		!says(Scatter(must(ds.Select(ds.Columns[2:]...))), "1 sample has a gap and is not shown") {
		t.Error("no note speaks of the gap")
	}
	ds.X.SetRow(0, []float64{5, 3, math.NaN(), math.NaN()})
	if !says(Scatter(must(ds.Select(ds.Columns[2:]...))), "2 samples have gaps and are not shown") {
		t.Error("a row that lacks both columns is not left out")
	}
}

func TestPlanesOfACategoryAreThoseOfItsColumns(t *testing.T) {
	ds := must(nnlib.NewDataset([]float64{1, 1, 0}, []float64{2, 0, 1}, []float64{4, 0, 1}))
	ds.Columns = []string{"mass", "sex=f", "sex=m"}
	ds.Categories = []nnlib.Category{{Name: "sex", Values: []string{"f", "m"}}}
	m := must(nnlib.BatchSOM{Rows: 2, Cols: 2}.Fit(ctx, ds))
	for _, draw := range []func(PlanarMap, ...string) *Figure{ComponentPlanes, Codes} {
		if !bytes.Equal(must(draw(m, "mass", "Sex").SVG()), must(draw(m).SVG())) {
			t.Error("the category does not stand for its columns")
		}
	}
}
