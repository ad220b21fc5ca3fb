package fig

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/fig/internal/chart"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// ofMap makes a figure on a map's own lattice.
func ofMap(about sheet.Message, m Map, fill func(f *chart.Figure, t tiling) error) *Figure {
	return build(about, func(f *chart.Figure) error {
		if err := checkModel(m); err != nil {
			return err
		}
		return fill(f, tiling{Grid: m.Grid()})
	})
}

// GrayImage is the book's picture of a map: each unit is as bright as the largest distance from
// its weights to a neighbour's. A dark patch with a bright rim is a cluster.
func GrayImage(m interface {
	Map
	GrayImage() *mat.Dense
}) *Figure {
	return ofMap("the map's grey image", m, func(f *chart.Figure, t tiling) error {
		return t.shade(f, m.GrayImage(), chart.ColorScale{Ramp: chart.Grays, Label: sheet.Say("largest distance to a neighbour")})
	})
}

// UMatrix is like [GrayImage], but shows the mean distance to the neighbours.
func UMatrix(m interface {
	Map
	UMatrix() *mat.Dense
}) *Figure {
	return ofMap("the map's U-matrix", m, func(f *chart.Figure, t tiling) error {
		return t.shade(f, m.UMatrix(), chart.ColorScale{Ramp: chart.Grays, Label: sheet.Say("mean distance to neighbours")})
	})
}

// FullUMatrix has a cell for each unit, marked by a dot, and one for each link between neighbours.
func FullUMatrix(m interface {
	Map
	FullUMatrix() *mat.Dense
}) *Figure {
	return ofMap("the map's full U-matrix", m, func(f *chart.Figure, t tiling) error {
		t.fine = true
		err := t.shade(f, m.FullUMatrix(), chart.ColorScale{Ramp: chart.Grays, Label: sheet.Say("distance between neighbours")})
		f.Add(func(p *chart.Pen) {
			if p.Cell() > 8 {
				units := make([]point, t.Len())
				for j := range units {
					units[j] = t.unit(j)
				}
				p.Marks(chart.Marker{Color: chart.Hue(4), Radius: 1.3}, units...)
			}
		})
		return err
	})
}

// PlanarMap is a map that gives each of its weights as a matrix, in the data's raw units.
type PlanarMap interface {
	Map
	ComponentPlanes() []*mat.Dense
}

// ComponentPlanes draws one weight of every unit in each panel, in the data's raw units: for the
// named columns or, with none named, for the first 16.
func ComponentPlanes(m PlanarMap, columns ...string) *Figure {
	return ofMap("the map's component planes", m, func(f *chart.Figure, t tiling) error {
		const mostPlanes = 16
		planes, named := m.ComponentPlanes(), &nnlib.Dataset{}
		if trained, ok := m.(interface{ Columns() []string }); ok {
			named.Columns = trained.Columns()
		}
		names := make([]string, len(planes))
		for c := range names {
			names[c] = named.ColumnName(c)
		}
		if len(columns) == 0 {
			columns = names[:min(len(names), mostPlanes)]
			if len(names) > mostPlanes {
				f.Note(sheet.Say("The first %d of %d columns are shown.", mostPlanes, len(names)))
			}
		}
		for _, name := range columns {
			c, err := sheet.FindColumn(names, name)
			if err != nil {
				return err
			}
			plane := &MapValues(t.Grid, planes[c]).Title(names[c]).inner
			plane.Bare, plane.Size = true, plane.Size.Scale(0.7)
			f.Panels = append(f.Panels, plane)
		}
		f.Columns = min(len(f.Panels), 4)
		if n := len(f.Panels); n == 4 && t.Cols > t.Rows {
			f.Columns = 2
		} else if n > 4 && n <= 9 {
			f.Columns = 3
		}
		return nil
	})
}

// MapValues colours the cells of a lattice by a matrix with its rows and columns.
func MapValues(g nnlib.Grid, values mat.Matrix) *Figure {
	return build("a value for each unit of the map", func(f *chart.Figure) error {
		return tiling{Grid: g}.shade(f, values, chart.ColorScale{})
	})
}

// Hits shows how many samples each unit of a map wins.
func Hits(ds *nnlib.Dataset, m interface {
	Map
	nnlib.Clusterer
}) *Figure {
	return ofMap("the samples that each unit wins", m, func(f *chart.Figure, t tiling) error {
		counted, err := tallyOf(ds, m)
		if err != nil {
			return err
		}
		texts := make([]string, t.Len())
		f.Scale = &chart.ColorScale{Ramp: chart.Blues, Label: sheet.Say("samples won"), Whole: true}
		f.Scale.Add(0, float64(slices.Max(counted.hits)))
		for j, n := range counted.hits {
			if n > 0 {
				texts[j] = strconv.Itoa(n)
			}
		}
		f.Add(func(p *chart.Pen) {
			ground := func(j int) chart.Color { return p.Figure.Scale.Color(float64(counted.hits[j])) }
			t.paint(p, cellEdge, func(row, col int) chart.Color { return ground(row*t.Cols + col) })
			t.write(p, texts, ground)
		})
		return t.lay(f)
	})
}

var cellEdge = chart.Stroke{Color: chart.RGB(0xcccccc), Width: 0.5}

// LabeledMap shows the class of each unit of a labelled map.
func LabeledMap(m interface {
	Map
	Classes() []string
}) *Figure {
	return ofMap("the class of each unit", m, func(f *chart.Figure, t tiling) error {
		labels := m.Classes()
		classes := (&nnlib.Dataset{Labels: labels}).Classes()
		classOf := rows.Places(labels, classes)
		ground := func(j int) chart.Color {
			return chart.Mix(chart.Hue(classOf[j]), chart.White, 0.7-0.25*float64(classOf[j]/len(chart.Hues)%2))
		}
		// Short names go in the cells. Longer ones leave that to markers, which a legend explains.
		inCells := max(t.Rows, t.Cols) <= 20 && !slices.ContainsFunc(classes, func(s string) bool { return chart.KeyText.Width(s) > vg.Length(330/max(t.Cols, t.Rows*3/2)) })
		for class := 0; class < len(classes) && !inCells; class++ {
			f.Explain(chart.Key{Name: classes[class], Marker: chart.ClassMarker(class, 3)})
		}
		f.Add(func(p *chart.Pen) {
			t.paint(p, chart.Stroke{Color: chart.White, Width: 0.8}, func(row, col int) chart.Color { return ground(row*t.Cols + col) })
			if inCells && t.write(p, labels, ground) {
				return
			}
			p.Dense(t.Len() > chart.MostVectorPoints)
			for j, class := range classOf {
				p.Marks(chart.ClassMarker(class, min(p.Cell()/5/p.Zoom(), 4)), t.unit(j))
			}
		})
		return t.lay(f)
	})
}

// SampleMap writes the labels of the samples in the cells of their winners, over a pale U-matrix.
// Where there is no room for them, it draws each sample as its class's marker.
func SampleMap(ds *nnlib.Dataset, m interface {
	Map
	nnlib.Clusterer
	UMatrix() *mat.Dense
}) *Figure {
	return ofMap("where the samples fall on the map", m, func(f *chart.Figure, t tiling) error {
		const mostLines = 4
		counted, err := tallyOf(ds, m)
		if err != nil {
			return err
		}
		if len(counted.classes) == 0 {
			return errors.New("the data has no Labels to put on the map: Hits counts samples without them")
		}
		if err := t.shade(f, m.UMatrix(), chart.ColorScale{Ramp: chart.PaleGrays, Label: sheet.Say("mean distance to neighbours")}); err != nil {
			return err
		}
		if len(counted.classes) <= ds.Len()/2 || ds.Len() > 200 {
			addSwarms(f, t, counted)
			return nil
		}
		f.Size = vg.Point{X: 420, Y: 330}
		f.Add(func(p *chart.Pen) {
			style := chart.Sans(min(max(p.Cell()/4, 7), 9.5), chart.Ink)
			for j, byClass := range counted.byClass {
				var names []string
				for _, class := range slices.Sorted(maps.Keys(byClass)) {
					names = append(names, chart.Shorten(counted.classes[class], style, max(p.Cell()*1.4, 40)))
				}
				if len(names) > mostLines {
					names = append(names[:mostLines-1], sheet.Say("+%d more", len(names)-mostLines+1))
				}
				p.Text(style, t.unit(j), strings.Join(names, "\n"))
			}
		})
		return nil
	})
}

// addSwarms draws each unit's samples in its cell, packed as the seeds of a sunflower are.
func addSwarms(f *chart.Figure, t tiling, counted tally) {
	const goldenAngle, mostInCell = 137.508, 40
	most := slices.Max(counted.hits)
	each := 1 + (most-1)/mostInCell
	if each > 1 {
		f.Note(sheet.Say("Thinned: a marker stands for up to %v samples.", each))
	}
	pitch := 0.4 / max(sqrt(most/each+1), 2)
	swarms := make([][]point, len(counted.classes))
	for j, byClass := range counted.byClass {
		n := 0
		for _, class := range slices.Sorted(maps.Keys(byClass)) {
			for range (byClass[class] + each - 1) / each {
				swarms[class] = append(swarms[class], t.unit(j).Plus(chart.Heading(goldenAngle*float64(n)).Times(min(1.15*pitch*sqrt(n), 0.42))))
				n++
			}
		}
	}
	for class, name := range counted.classes {
		f.Explain(chart.Key{Name: name, Marker: chart.ClassMarker(class, 3)})
	}
	f.Add(func(p *chart.Pen) {
		p.Dense(len(slices.Concat(swarms...)) > chart.MostVectorPoints)
		for class, swarm := range swarms {
			p.Marks(chart.ClassMarker(class, min(max(p.Cell()*vg.Length(pitch)*0.8, 0.8), 3.5)/p.Zoom()), swarm...)
		}
	})
}

// MapBitmaps draws each unit's weights as a little picture of the given width, in its place on the lattice.
func MapBitmaps(m PlanarMap, width int) *Figure {
	return ofMap("the weights of each unit as a picture", m, func(f *chart.Figure, t tiling) error {
		const mostUnits = 2500
		planes := m.ComponentPlanes()
		if err := checkBitmapWidth(len(planes), width); err != nil {
			return err
		}
		if t.Len() > mostUnits {
			return fmt.Errorf("the map has %d units, and the figure has room for %d", t.Len(), mostUnits)
		}
		f.Scale = &chart.ColorScale{Ramp: chart.Inks, Hidden: true}
		for _, plane := range planes {
			f.Scale.Add(mat.Min(plane), mat.Max(plane))
		}
		// One image holds them all, with a blank pixel between neighbours and hexagons' rows shifted.
		w, h, shift := width+1, len(planes)/width+1, 0
		if t.Hex {
			shift = w / 2
		}
		rows, cols := t.Rows*h+1, t.Cols*w+shift+1
		pixel := func(y, x int) float64 {
			y--
			if x -= 1 + y/h%2*shift; y < 0 || x < 0 || y%h == h-1 || x%w == w-1 || x/w >= t.Cols {
				return math.NaN()
			}
			return planes[y%h*width+x%w].At(y/h, x/w)
		}
		f.Blank()
		f.Y.Down, f.Size = true, vg.Point{X: 380, Y: 300}
		corner := pt(float64(cols), float64(rows))
		f.Add(func(p *chart.Pen) { p.Image(point{}, corner, p.Figure.Scale.Image(rows, cols, pixel)) }, point{}, corner)
		return nil
	})
}

// Neighborhood shows how strongly a winner, counted from 0, draws each unit of a lattice along.
func Neighborhood(g nnlib.Grid, kind nnlib.Neighborhood, winner int, radius float64) *Figure {
	return build("the neighbourhood of a winner", func(f *chart.Figure) error {
		t := tiling{Grid: g}
		if err := t.lay(f); err != nil {
			return err
		}
		strengths, err := kind.Strengths(g, winner, radius)
		if err != nil {
			return err
		}
		f.Scale = &chart.ColorScale{Ramp: chart.Blues, Label: sheet.Say("strength h")}
		f.Scale.Add(0, 1)
		rings := make([]string, len(strengths))
		for j, h := range strengths {
			if kind == nnlib.Bubble && h > 0 && j != winner {
				rings[j] = strconv.Itoa(g.Ring(winner, j))
			}
		}
		mark := chart.Edged(chart.Yellow, 5.5, chart.Star)
		f.Explain(chart.Key{Name: sheet.Say("winner"), Marker: mark})
		f.Add(func(p *chart.Pen) {
			ground := func(j int) chart.Color { return p.Figure.Scale.Color(strengths[j]) }
			t.paint(p, cellEdge, func(row, col int) chart.Color { return ground(row*t.Cols + col) })
			t.write(p, rings, ground)
			p.Marks(mark, t.unit(winner))
		})
		return nil
	})
}
