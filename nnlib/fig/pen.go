package fig

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"
)

// point is a place in the data's coordinates. A vg.Point is a place on the page.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }

// layer draws one part of a figure, once the ranges and the size are settled.
type layer func(p *pen)

// add puts a layer on top, and widens the ranges to hold the given points.
func (f *Figure) add(l layer, within ...point) {
	f.layers = append(f.layers, l)
	f.include(within...)
}

func (f *Figure) include(points ...point) {
	for _, p := range points {
		f.x.add(p.x)
		f.y.add(p.y)
	}
}

var frameLine = stroke{color: gray, width: 0.6}

// layers is the plot.Plotter that draws a figure's data.
type layers struct{ figure *Figure }

// Plot implements plot.Plotter.
func (l layers) Plot(c draw.Canvas, plt *plot.Plot) {
	p := &pen{Canvas: c, plot: plt, figure: l.figure}
	for _, paint := range l.figure.layers {
		paint(p)
		p.dense(false)
	}
	for _, write := range p.labels {
		write()
	}
	if !l.figure.bare && !l.figure.frameless && l.figure.own == nil {
		c.SetLineStyle(frameLine.style())
		c.Stroke(c.Path())
	}
}

// pen draws in the data's coordinates and stays inside the frame.
type pen struct {
	draw.Canvas
	plot   *plot.Plot
	figure *Figure
	labels []func()       // written last, when it is known what they must avoid
	taken  []vg.Rectangle // by labels, arrows and markers, unless those are a crowd
}

// at returns the place on the page, which is NaN for a point that a logarithmic axis lacks.
func (p *pen) at(q point) vg.Point {
	if p.figure.x.log && q.x <= 0 || p.figure.y.log && q.y <= 0 {
		return vg.Point{X: vg.Length(math.NaN())}
	}
	const far = 1e9 // in frames; nearer than this, clipping keeps its precision
	return vg.Point{X: p.X(min(max(p.plot.X.Norm(q.x), -far), far)), Y: p.Y(min(max(p.plot.Y.Norm(q.y), -far), far))}
}

// corners returns the lowest and the highest point that the frame shows.
func (p *pen) corners() (low, high point) {
	return point{p.plot.X.Min, p.plot.Y.Min}, point{p.plot.X.Max, p.plot.Y.Max}
}

// unit returns the length on the page of one unit of the horizontal axis.
func (p *pen) unit() vg.Length { return p.Size().X / vg.Length(p.plot.X.Max-p.plot.X.Min) }

// zoom is 1 in a figure of full size, and less in a small panel, whose marks must be finer.
func (p *pen) zoom() vg.Length { return min(max(0.42+max(p.Size().X, p.Size().Y)/400, 0.6), 1) }

// dense says whether the rest of the layer is to be stored as pixels.
func (p *pen) dense(on bool) {
	if c := canvas.Behind(p.Canvas); c != nil {
		c.Dense = on
	}
}

func (p *pen) line(s stroke, points ...point) {
	piece := make([]vg.Point, 0, len(points))
	flush := func() {
		p.StrokeLines(s.style(), p.ClipLinesXY(piece)...)
		piece = piece[:0]
	}
	for _, q := range points {
		if at := p.at(q); math.IsNaN(float64(at.X + at.Y)) {
			flush()
		} else {
			piece = append(piece, at)
		}
	}
	flush()
}

// fill paints the inside of closed loops. One that runs the other way is a hole.
func (p *pen) fill(c color.NRGBA, loops ...[]point) {
	var path vg.Path
	for _, loop := range loops {
		corners := make([]vg.Point, len(loop))
		for i, q := range loop {
			corners[i] = p.at(q)
		}
		for i, corner := range p.ClipPolygonXY(corners) {
			if i == 0 {
				path.Move(corner)
			} else {
				path.Line(corner)
			}
		}
	}
	p.SetColor(c)
	p.Fill(path)
}

func (p *pen) outline(s stroke, loop []point) {
	p.line(s, append(loop[:len(loop):len(loop)], loop[0])...)
}

func rectangle(a, b point) []point { return []point{a, {b.x, a.y}, b, {a.x, b.y}} }

func (p *pen) marks(m marker, points ...point) {
	places := make([]vg.Point, 0, len(points))
	for _, q := range points {
		if at := p.at(q); p.Contains(at) {
			places = append(places, at)
		}
	}
	m.radius *= p.zoom()
	m.draw(p.Canvas, places...)
	for i := 0; i < len(places) && len(places) <= 200; i++ {
		p.take(places[i], m.radius)
	}
}

// take asks labels to keep clear of a place.
func (p *pen) take(at vg.Point, radius vg.Length) {
	if half := (vg.Point{X: radius, Y: radius}); len(p.taken) < 2000 {
		p.taken = append(p.taken, vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)})
	}
}

func (p *pen) arrow(s stroke, from, to point) {
	if a, b := p.at(from), p.at(to); p.Contains(a) && p.Contains(b) {
		drawArrow(p.Canvas, s, a, b)
		for along := vg.Length(0); along < norm(b.Sub(a)); along += 3 {
			p.take(a.Add(b.Sub(a).Scale(along/norm(b.Sub(a)))), 1.5)
		}
	} else {
		p.line(s, from, to)
	}
}

func norm(v vg.Point) vg.Length { return vg.Length(math.Hypot(float64(v.X), float64(v.Y))) }

func drawArrow(c draw.Canvas, s stroke, from, to vg.Point) {
	length := norm(to.Sub(from))
	if length < 0.5 {
		return
	}
	head := to.Sub(from).Scale(min(3.5+2.8*s.width, length*0.7) / length)
	base, side := to.Sub(head), vg.Point{X: -head.Y, Y: head.X}.Scale(0.38)
	c.StrokeLines(s.style(), []vg.Point{from, base.Add(head.Scale(0.3))})
	c.FillPolygon(s.color, []vg.Point{to, base.Add(side), base.Add(head.Scale(0.2)), base.Sub(side)})
}

// text writes at a point, with no regard for what is there.
func (p *pen) text(style text.Style, at point, s string) {
	if place := p.at(at); s != "" && p.Contains(place) {
		p.FillText(style, place, s)
	}
}

// label writes beside a point, as nearly in the given direction as the frame, markers
// and earlier labels allow. With no direction it writes on the point.
func (p *pen) label(c color.NRGBA, at point, direction vg.Point, s string) {
	if place := p.at(at); s != "" && p.Contains(place) {
		p.labels = append(p.labels, func() { p.writeLabel(c, place, direction, s) })
	}
}

func (p *pen) writeLabel(c color.NRGBA, place, direction vg.Point, s string) {
	style := sans(max(9.5*p.zoom(), 7.5), mix(c, ink, 0.25))
	s = wrap(s, style, p.Size().X-4)
	half := vg.Point{X: style.Width(s)/2 + 1, Y: style.Height(s)/2 - 0.5}
	around := func(turn float64) vg.Rectangle {
		centre := place
		if direction != (vg.Point{}) {
			d := polar(1, math.Atan2(float64(direction.Y), float64(direction.X))+turn)
			centre = place.Add(vg.Point{X: d.X * (half.X + 7), Y: d.Y * (half.Y + 7)})
		}
		return vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
	}
	box := around(0)
	for _, eighths := range []float64{1, -1, 2, -2, 3, -3, 4} {
		if try := around(eighths * math.Pi / 4); p.clutter(try) < p.clutter(box)-1 {
			box = try
		}
	}
	box = box.Add(vg.Point{
		X: max(p.Min.X+1-box.Min.X, 0) + min(p.Max.X-1-box.Max.X, 0),
		Y: max(p.Min.Y+1-box.Min.Y, 0) + min(p.Max.Y-1-box.Max.Y, 0),
	})
	p.taken = append(p.taken, box)
	p.SetColor(color.NRGBA{255, 255, 255, 130})
	p.Fill(box.Path())
	p.FillText(style, box.Min.Add(half), s)
}

// clutter returns the area of a box that is taken or outside the frame.
func (p *pen) clutter(box vg.Rectangle) vg.Length {
	overlap := func(other vg.Rectangle) vg.Length {
		return max(min(box.Max.X, other.Max.X)-max(box.Min.X, other.Min.X), 0) * max(min(box.Max.Y, other.Max.Y)-max(box.Min.Y, other.Min.Y), 0)
	}
	area := overlap(box) - overlap(p.Rectangle)
	for _, other := range p.taken {
		area += overlap(other)
	}
	return area
}

// northEast is where a label goes unless there is a better place.
var northEast = vg.Point{X: 1, Y: 1}

// bar stands on zero or, on a logarithmic axis, on the frame.
func (p *pen) bar(c color.NRGBA, left, right, height float64) {
	base := 0.0
	if p.figure.y.log {
		base = p.plot.Y.Min
		height = max(height, base)
	}
	p.fill(c, rectangle(point{left, base}, point{right, height}))
}
