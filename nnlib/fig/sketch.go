package fig

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// sketch draws a diagram on a blank sheet. Its coordinates are points at full size, and its
// lines and type shrink with it in a narrow panel.
type sketch struct{ *pen }

// addSketch makes the figure a sheet between two corners.
func (f *Figure) addSketch(low, high point, paint func(s sketch)) {
	f.blank()
	f.size = vg.Point{X: vg.Length(high.x - low.x), Y: vg.Length(high.y - low.y)}
	f.add(func(p *pen) { paint(sketch{p}) }, low, high)
}

func (s sketch) thin(line stroke) stroke {
	line.width *= s.unit()
	return line
}

func (s sketch) link(line stroke, points ...point) { s.line(s.thin(line), points...) }

func (s sketch) pointer(line stroke, from, to point) { s.arrow(s.thin(line), from, to) }

// write puts text at a point, with the given side of it there.
func (s sketch) write(size vg.Length, c rgba, side text.XAlignment, at point, words string) {
	s.text(aligned(sans(size*s.unit(), c), side, text.YCenter), at, words)
}

// tag writes on a white ground, over a line.
func (s sketch) tag(c rgba, at point, words string) {
	half := point{float64(tickText.Width(words))/2 + 2.5, 5}
	s.fill(white, rectangle(at.minus(half), at.plus(half)))
	s.write(tickText.Font.Size, c, text.XCenter, at, words)
}

// node draws a unit, with text as large as fits in it.
func (s sketch) node(at point, radius float64, fill rgba, words string) {
	s.marks(marker{color: ink, radius: vg.Length(radius+0.9) * s.unit() / s.zoom()}, at)
	s.marks(marker{color: fill, radius: vg.Length(radius) * s.unit() / s.zoom()}, at)
	if words != "" {
		size := min(vg.Length(radius)*0.8, 9*vg.Length(1.66*radius)/keyText.Width(words), 14)
		if strings.Contains(words, "\n") {
			size = min(size*0.9, 9)
		}
		s.write(size, readableOn(fill), text.XCenter, at, words)
	}
}

// panel draws a box with round corners.
func (s sketch) panel(low, high point, fill rgba, edge stroke) {
	const radius = 7
	var loop []point
	for quarter, corner := range rectangle(high.minus(point{radius, radius}), low.plus(point{radius, radius})) {
		for i := range 7 {
			loop = append(loop, corner.plus(heading(float64(90*quarter+15*i)).times(radius)))
		}
	}
	s.fill(fill, loop)
	s.outline(s.thin(edge), loop)
}

// towards returns the point at the given distance from a, on the way to b.
func towards(a, b point, distance float64) point {
	way := b.minus(a)
	return a.plus(way.times(distance / math.Hypot(way.x, way.y)))
}

// curve returns points along the parabola from a to b that bends towards via.
func curve(a, via, b point) []point {
	const steps = 16
	points := make([]point, steps+1)
	for i := range points {
		t := float64(i) / steps
		points[i] = a.times((1 - t) * (1 - t)).plus(via.times(2 * t * (1 - t))).plus(b.times(t * t))
	}
	return points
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
		at, unit := centre.plus(step.times(float64(slot)-float64(slots-1)/2)), slot
		switch {
		case size > most && slot == slots-2:
			r.gap = []point{at.minus(step.times(0.15)), at, at.plus(step.times(0.15))}
			continue
		case slot == slots-1:
			unit = size - 1
		}
		r.units, r.places = append(r.units, unit), append(r.places, at)
	}
	return r
}

func (s sketch) rank(r rank, radius float64, fill rgba, name func(unit int) string) {
	for i, at := range r.places {
		s.node(at, radius, fill, name(r.units[i]))
	}
	s.marks(marker{color: ink, radius: 1.1 * s.unit() / s.zoom()}, r.gap...)
}

// weightStroke shows a weight's size by thickness, and its sign by colour and dashes.
func weightStroke(w, greatest float64) stroke {
	switch {
	case w > 0:
		return stroke{blue, vg.Length(0.4 + 1.6*w/greatest), solid}
	case w < 0:
		return stroke{red, vg.Length(0.4 - 1.6*w/greatest), dashed}
	}
	return stroke{silver, 0.5, dotted}
}

// explainWeights adds to the legend the kinds of link that the weights need.
func (f *Figure) explainWeights(weights []float64) {
	for i, name := range []string{"positive weight", "negative weight", "zero weight"} {
		sign := []int{1, -1, 0}[i]
		if slices.ContainsFunc(weights, func(w float64) bool { return cmp.Compare(w, 0) == sign }) {
			f.explain(key{name: name, stroke: weightStroke(float64(sign), 2)})
		}
	}
}
