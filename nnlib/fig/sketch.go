package fig

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/nnlab/nnlib/fig/internal/chart"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// sketch draws a diagram on a blank sheet. Its coordinates are points at full size, and its
// lines and type shrink with it in a narrow panel.
type sketch struct{ *chart.Pen }

// addSketch makes the figure a sheet between two corners.
func addSketch(f *chart.Figure, low, high point, paint func(s sketch)) {
	f.Blank()
	f.Size = vg.Point{X: vg.Length(high.X - low.X), Y: vg.Length(high.Y - low.Y)}
	f.Add(func(p *chart.Pen) { paint(sketch{p}) }, low, high)
}

func (s sketch) thin(line chart.Stroke) chart.Stroke {
	line.Width *= s.Unit()
	return line
}

func (s sketch) link(line chart.Stroke, points ...point) { s.Line(s.thin(line), points...) }

func (s sketch) pointer(line chart.Stroke, from, to point) { s.Arrow(s.thin(line), from, to) }

// write puts text at a point, with the given side of it there.
func (s sketch) write(size vg.Length, c chart.Color, side text.XAlignment, at point, words string) {
	s.Text(chart.Aligned(chart.Sans(size*s.Unit(), c), side, text.YCenter), at, words)
}

// tag writes on a white ground, over a line.
func (s sketch) tag(c chart.Color, at point, words string) {
	half := pt(float64(chart.TickText.Width(words))/2+2.5, 5)
	s.Paint(chart.White, chart.Rectangle(at.Minus(half), at.Plus(half)))
	s.write(chart.TickText.Font.Size, c, text.XCenter, at, words)
}

// node draws a unit, with text as large as fits in it.
func (s sketch) node(at point, radius float64, fill chart.Color, words string) {
	s.Marks(chart.Marker{Color: chart.Ink, Radius: vg.Length(radius+0.9) * s.Unit() / s.Zoom()}, at)
	s.Marks(chart.Marker{Color: fill, Radius: vg.Length(radius) * s.Unit() / s.Zoom()}, at)
	if words != "" {
		size := min(vg.Length(radius)*0.8, 9*vg.Length(1.66*radius)/chart.KeyText.Width(words), 14)
		if strings.Contains(words, "\n") {
			size = min(size*0.9, 9)
		}
		s.write(size, chart.ReadableOn(fill), text.XCenter, at, words)
	}
}

// panel draws a box with round corners.
func (s sketch) panel(low, high point, fill chart.Color, edge chart.Stroke) {
	const radius = 7
	var loop []point
	for quarter, corner := range chart.Rectangle(high.Minus(pt(radius, radius)), low.Plus(pt(radius, radius))) {
		for i := range 7 {
			loop = append(loop, corner.Plus(chart.Heading(float64(90*quarter+15*i)).Times(radius)))
		}
	}
	s.Paint(fill, loop)
	s.Outline(s.thin(edge), loop)
}

// rank is a layer of a diagram. A long one shows its first and last units, with a gap between.
type rank struct {
	size   int
	units  []int
	places []point
	gap    []point // the dots that stand for the rest
}

// newRank spaces at most the given number of places by step, round a centre.
func newRank(size, most int, centre, step point) rank {
	r, slots := rank{size: size}, min(size, most)
	for slot := range slots {
		at, unit := centre.Plus(step.Times(float64(slot)-float64(slots-1)/2)), slot
		switch {
		case size > most && slot == slots-2:
			r.gap = []point{at.Minus(step.Times(0.15)), at, at.Plus(step.Times(0.15))}
			continue
		case slot == slots-1:
			unit = size - 1
		}
		r.units = append(r.units, unit)
		r.places = append(r.places, at)
	}
	return r
}

func (s sketch) rank(r rank, radius float64, fill chart.Color, name func(unit int) string) {
	for i, at := range r.places {
		s.node(at, radius, fill, name(r.units[i]))
	}
	s.Marks(chart.Marker{Color: chart.Ink, Radius: 1.1 * s.Unit() / s.Zoom()}, r.gap...)
}

// weightStroke shows a weight's size by thickness, and its sign by colour and dashes.
func weightStroke(w, greatest float64) chart.Stroke {
	switch {
	case w > 0:
		return chart.Line(chart.Blue, vg.Length(0.4+1.6*w/greatest))
	case w < 0:
		return chart.DashedLine(chart.Red, vg.Length(0.4-1.6*w/greatest))
	}
	return chart.Stroke{Color: chart.Silver, Width: 0.5, Dash: chart.Dotted}
}

// explainWeights adds to the legend the kinds of link that the weights need.
func explainWeights(f *chart.Figure, weights []float64) {
	for i, name := range []sheet.Message{"positive weight", "negative weight", "zero weight"} {
		sign := []int{1, -1, 0}[i]
		if slices.ContainsFunc(weights, func(w float64) bool { return cmp.Compare(w, 0) == sign }) {
			f.Explain(chart.Key{Name: sheet.Say(name), Stroke: weightStroke(float64(sign), 2)})
		}
	}
}

func sqrt(n int) float64 { return math.Sqrt(float64(n)) }
