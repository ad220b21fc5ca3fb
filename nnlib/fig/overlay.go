package fig

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"
)

// Plane is an empty figure with equal aspect and its origin in view, to draw vectors and points on.
func Plane() *Figure {
	return build("the plane", func(f *Figure) error {
		f.x.label, f.y.label, f.aspect = "x₁", "x₂", equal
		f.add(originLines, point{})
		return nil
	})
}

func originLines(p *pen) {
	low, high := p.corners()
	p.line(stroke{color: silver, width: 0.5}, point{low.x, 0}, point{high.x, 0})
	p.line(stroke{color: silver, width: 0.5}, point{0, low.y}, point{0, high.y})
}

// overlay checks and places vectors for something that is drawn on top of each panel.
func (f *Figure) overlay(what string, vectors [][]float64, add func(f *Figure, points []point)) *Figure {
	return f.each(func(f *Figure) {
		points, err := f.place(what, vectors...)
		if f.fail(err); err == nil {
			add(f, points)
		}
	})
}

// Points marks points so that they stand out, and names them in the legend. A point is x and y,
// or a row of the figure's data, however many columns that has.
func (f *Figure) Points(name string, points ...[]float64) *Figure {
	return f.overlay("a point", points, func(f *Figure, points []point) {
		m := f.firstMark
		if f.firstMark = (marker{}); m == f.firstMark {
			m = unitMarker(f.nextStyle())
		}
		f.explain(key{name: name, marker: m})
		shown := make([]point, 0, min(len(points), mostPoints))
		for _, i := range f.thinned(points, nil) {
			shown = append(shown, points[i])
		}
		f.add(func(p *pen) {
			p.dense(len(shown) > mostVectorPoints)
			p.marks(m.among(len(shown)), shown...)
		}, points...)
	})
}

// among returns the marker at a size that suits n of its kind.
func (m marker) among(n int) marker {
	m.radius *= vg.Length(min(max(math.Cbrt(20/float64(n)), 0.35), 1))
	return m
}

// Path joins points by a line.
func (f *Figure) Path(name string, points ...[]float64) *Figure {
	return f.overlay("a point of the path", points, func(f *Figure, points []point) {
		i := f.nextStyle()
		k := key{name: name, stroke: stroke{hue(i), 1.2, solid}}
		if len(points) <= 60 {
			k.marker = classMarker(i, 2)
		}
		f.explain(k)
		f.add(func(p *pen) {
			p.dense(len(points) > 10*mostVectorPoints)
			p.line(k.stroke, points...)
			p.marks(k.marker, points...)
		}, points...)
	})
}

// Text writes beside a point.
func (f *Figure) Text(s string, at ...float64) *Figure {
	return f.overlay("the place of a text", [][]float64{at}, func(f *Figure, points []point) {
		f.add(func(p *pen) { p.label(ink, points[0], northEast, s) }, points...)
	})
}

// Vector draws an arrow from the origin, with a label at its tip.
func (f *Figure) Vector(label string, to ...float64) *Figure {
	return f.Arrow(label, make([]float64, len(to)), to)
}

// Arrow draws an arrow, with a label at its tip.
func (f *Figure) Arrow(label string, from, to []float64) *Figure {
	return f.overlay("an end of an arrow", [][]float64{from, to}, func(f *Figure, ends []point) {
		f.addArrow(stroke{hue(f.nextStyle()), 1.5, solid}, ends[0], ends[1], label)
	})
}

func (f *Figure) addArrow(s stroke, from, to point, label string) {
	f.add(func(p *pen) {
		p.arrow(s, from, to)
		p.label(s.color, to, cmp.Or(p.at(to).Sub(p.at(from)), northEast), label)
	}, from, to)
	if label != "" && !f.x.log && !f.y.log {
		f.include(to.plus(to.minus(from).times(0.08)))
	}
}

// Circle draws a thin circle, such as the unit circle.
func (f *Figure) Circle(radius float64, center ...float64) *Figure {
	if center == nil {
		center = []float64{0, 0}
	}
	f.fail(checkValues("the radius", radius))
	return f.overlay("the centre of a circle", [][]float64{center}, func(f *Figure, points []point) {
		loop := ellipse(points[0], radius, radius)
		f.add(func(p *pen) { p.outline(stroke{gray, 0.7, dashed}, loop) }, loop...)
	})
}

func ellipse(centre point, halfWidth, halfHeight float64) []point {
	loop := make([]point, 72)
	for i := range loop {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(loop)))
		loop[i] = centre.plus(point{halfWidth * cos, halfHeight * sin})
	}
	return loop
}

// HLine draws a level line across the figure, and names it in the legend.
func (f *Figure) HLine(name string, y float64) *Figure {
	return f.rule(name, point{0, 1}, y, func(f *Figure) { f.y.add(y) })
}

// VLine draws an upright line across the figure, and names it in the legend.
func (f *Figure) VLine(name string, x float64) *Figure {
	return f.rule(name, point{1, 0}, x, func(f *Figure) { f.x.add(x) })
}

func (f *Figure) rule(name string, normal point, at float64, widen func(*Figure)) *Figure {
	if err := checkValues("the line's place", at); err != nil {
		return f.fail(err)
	}
	return f.each(func(f *Figure) {
		s := stroke{gray, 0.9, 1 + f.rules%(len(dashes)-1)}
		f.rules++
		widen(f)
		f.explain(key{name: name, stroke: s})
		f.add(func(p *pen) { p.line(s, p.crossing(normal, at)...) })
	})
}

// Boundary draws the line w·x = theta, with an arrow towards the side where a unit with
// those weights fires.
func (f *Figure) Boundary(name string, w []float64, theta float64) *Figure {
	return f.each(func(f *Figure) {
		if len(w) != 2 || f.view.projected() {
			f.fail(fmt.Errorf("a boundary is a line only with 2 weights and 2 columns, not %d and %d", len(w), f.view.width()))
			return
		}
		if f.fail(checkValues("the weights and threshold", w[0], w[1], theta)); w[0] == 0 && w[1] == 0 {
			f.fail(errors.New("weights that are both zero have no boundary"))
		}
		i := f.rules
		f.rules++
		f.addBoundary(key{name: name, stroke: stroke{ink, 1.4, i}}, point{w[0], w[1]}, theta, "", true)
	})
}

// addBoundary draws a unit's line and, at right angles to it, the direction of its weights.
func (f *Figure) addBoundary(k key, w point, theta float64, arrowLabel string, arrow bool) {
	if f.aspect != equal {
		f.aspect = equalOrWarning
	}
	f.explain(k)
	f.add(func(p *pen) {
		ends := p.crossing(w, theta)
		if ends == nil {
			return
		}
		if p.line(k.stroke, ends...); !arrow {
			return
		}
		low, high := p.corners()
		foot, reach := ends[0].plus(ends[1]).times(0.5), high.minus(low)
		direction := w.times(1 / math.Hypot(w.x, w.y))
		length := 0.16 / math.Hypot(direction.x/reach.x, direction.y/reach.y)
		tip := foot.plus(direction.times(length))
		p.arrow(stroke{k.stroke.color, 1.2 * p.zoom(), solid}, foot, tip)
		p.label(k.stroke.color, tip, p.at(tip).Sub(p.at(foot)), arrowLabel)
	})
}

// crossing returns the two places where the line w·x = theta meets the frame, or nil.
func (p *pen) crossing(w point, theta float64) (ends []point) {
	size := math.Hypot(w.x, w.y)
	if size == 0 {
		return nil
	}
	corners := rectangle(p.corners())
	side := func(q point) float64 { return w.x/size*q.x + w.y/size*q.y - theta/size }
	for i, a := range corners {
		if b := corners[(i+1)%4]; side(a) > 0 != (side(b) > 0) {
			ends = append(ends, a.plus(b.minus(a).times(side(a)/(side(a)-side(b)))))
		}
	}
	return ends
}
