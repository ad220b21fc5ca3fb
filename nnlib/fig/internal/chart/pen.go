package chart

import (
	"image"
	"image/color"
	"math"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"
)

// Layer draws one part of a figure, once the ranges and the size are settled.
type Layer func(p *Pen)

// Add puts a layer on top, and widens the ranges to hold the given points.
func (f *Figure) Add(l Layer, within ...Point) {
	f.Layers = append(f.Layers, l)
	f.Include(within...)
}

// Include widens the ranges to hold the points.
func (f *Figure) Include(points ...Point) {
	f.Included = append(f.Included, points)
	for _, p := range points {
		f.X.Add(p.X)
		f.Y.Add(p.Y)
	}
}

var frameLine = Stroke{Color: Gray, Width: 0.6}

// layers is the plot.Plotter that draws a figure's data.
type layers struct{ figure *Figure }

// Plot implements plot.Plotter.
func (l layers) Plot(c draw.Canvas, plt *plot.Plot) {
	p := &Pen{Canvas: c, plot: plt, Figure: l.figure}
	p.markArea()
	for _, paint := range l.figure.Layers {
		paint(p)
		p.Dense(false)
	}
	for _, write := range p.labels {
		write()
	}
	if !l.figure.Bare && !l.figure.Frameless && l.figure.Own == nil {
		c.SetLineStyle(frameLine.style())
		c.Stroke(c.Path())
	}
}

// Pen draws in the data's coordinates and stays inside the frame.
type Pen struct {
	draw.Canvas
	plot   *plot.Plot
	Figure *Figure
	labels []func()       // written last, when it is known what they must avoid
	taken  []vg.Rectangle // by labels, arrows and markers, unless those are a crowd
}

// At returns the place on the page, which is NaN for a point that a logarithmic axis lacks.
func (p *Pen) At(q Point) vg.Point {
	if p.Figure.X.Log && q.X <= 0 || p.Figure.Y.Log && q.Y <= 0 {
		return vg.Point{X: vg.Length(math.NaN())}
	}
	const far = 1e9 // in frames; nearer than this, clipping keeps its precision
	return vg.Point{X: p.X(min(max(p.plot.X.Norm(q.X), -far), far)), Y: p.Y(min(max(p.plot.Y.Norm(q.Y), -far), far))}
}

// Corners returns the lowest and the highest point that the frame shows.
func (p *Pen) Corners() (low, high Point) {
	return Point{p.plot.X.Min, p.plot.Y.Min}, Point{p.plot.X.Max, p.plot.Y.Max}
}

// Unit returns the length on the page of one unit of the horizontal axis.
func (p *Pen) Unit() vg.Length { return p.Size().X / vg.Length(p.plot.X.Max-p.plot.X.Min) }

// Zoom is 1 in a figure of full size, and less in a small panel, whose marks must be finer.
func (p *Pen) Zoom() vg.Length { return min(max(0.42+max(p.Size().X, p.Size().Y)/400, 0.6), 1) }

// Dense says whether the rest of the layer is to be stored as pixels.
func (p *Pen) Dense(on bool) {
	if c := canvas.Behind(p.Canvas); c != nil {
		c.Dense = on
	}
}

// Line joins the points, with a gap at any that has no place.
func (p *Pen) Line(s Stroke, points ...Point) {
	piece := make([]vg.Point, 0, len(points))
	flush := func() {
		p.StrokeLines(s.style(), p.ClipLinesXY(piece)...)
		piece = piece[:0]
	}
	for _, q := range points {
		if at := p.At(q); math.IsNaN(float64(at.X + at.Y)) {
			flush()
		} else {
			piece = append(piece, at)
		}
	}
	flush()
}

// Paint paints the inside of closed loops. One that runs the other way is a hole.
func (p *Pen) Paint(c color.NRGBA, loops ...[]Point) {
	var path vg.Path
	for _, loop := range loops {
		corners := make([]vg.Point, len(loop))
		for i, q := range loop {
			corners[i] = p.At(q)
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

// Outline draws a closed loop.
func (p *Pen) Outline(s Stroke, loop []Point) {
	p.Line(s, append(loop[:len(loop):len(loop)], loop[0])...)
}

// Marks draws the marker at each point.
func (p *Pen) Marks(m Marker, points ...Point) {
	places := make([]vg.Point, 0, len(points))
	for _, q := range points {
		if at := p.At(q); p.Contains(at) {
			places = append(places, at)
		}
	}
	m.Radius *= p.Zoom()
	m.Draw(p.Canvas, places...)
	for i := 0; i < len(places) && len(places) <= 200; i++ {
		p.take(places[i], m.Radius)
	}
}

// take asks labels to keep clear of a place.
func (p *Pen) take(at vg.Point, radius vg.Length) {
	if half := (vg.Point{X: radius, Y: radius}); len(p.taken) < 2000 {
		p.taken = append(p.taken, vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)})
	}
}

// Arrow draws an arrow, which loses its head if it leaves the frame.
func (p *Pen) Arrow(s Stroke, from, to Point) {
	if a, b := p.At(from), p.At(to); p.Contains(a) && p.Contains(b) {
		drawArrow(p.Canvas, s, a, b)
		for along := vg.Length(0); along < Norm(b.Sub(a)); along += 3 {
			p.take(a.Add(b.Sub(a).Scale(along/Norm(b.Sub(a)))), 1.5)
		}
	} else {
		p.Line(s, from, to)
	}
}

// Norm returns the length of v.
func Norm(v vg.Point) vg.Length { return vg.Length(math.Hypot(float64(v.X), float64(v.Y))) }

func drawArrow(c draw.Canvas, s Stroke, from, to vg.Point) {
	length := Norm(to.Sub(from))
	if length < 0.5 {
		return
	}
	head := to.Sub(from).Scale(min(3.5+2.8*s.Width, length*0.7) / length)
	base, side := to.Sub(head), vg.Point{X: -head.Y, Y: head.X}.Scale(0.38)
	c.StrokeLines(s.style(), []vg.Point{from, base.Add(head.Scale(0.3))})
	c.FillPolygon(s.Color, []vg.Point{to, base.Add(side), base.Add(head.Scale(0.2)), base.Sub(side)})
}

// Text writes at a point, with no regard for what is there.
func (p *Pen) Text(style text.Style, at Point, s string) {
	if place := p.At(at); s != "" && p.Contains(place) {
		p.FillText(style, place, s)
	}
}

// Label writes beside a point, as nearly in the given direction as the frame, markers
// and earlier labels allow. With no direction it writes on the point.
func (p *Pen) Label(c color.NRGBA, at Point, direction vg.Point, s string) {
	if place := p.At(at); s != "" && p.Contains(place) {
		p.labels = append(p.labels, func() { p.writeLabel(c, place, direction, s) })
	}
}

func (p *Pen) writeLabel(c color.NRGBA, place, direction vg.Point, s string) {
	style := Sans(max(9.5*p.Zoom(), 7.5), Mix(c, Ink, 0.25))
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
func (p *Pen) clutter(box vg.Rectangle) vg.Length {
	overlap := func(other vg.Rectangle) vg.Length {
		width := min(box.Max.X, other.Max.X) - max(box.Min.X, other.Min.X)
		height := min(box.Max.Y, other.Max.Y) - max(box.Min.Y, other.Min.Y)
		return max(width, 0) * max(height, 0)
	}
	area := overlap(box) - overlap(p.Rectangle)
	for _, other := range p.taken {
		area += overlap(other)
	}
	return area
}

// NorthEast is where a label goes unless there is a better place.
var NorthEast = vg.Point{X: 1, Y: 1}

// Bar stands on zero or, on a logarithmic axis, on the frame.
func (p *Pen) Bar(c color.NRGBA, left, right, height float64) {
	base := 0.0
	if p.Figure.Y.Log {
		base = p.plot.Y.Min
		height = max(height, base)
	}
	p.Paint(c, Rectangle(Point{left, base}, Point{right, height}))
}

// Image fills the rectangle between two corners with the part of img that the frame shows.
func (p *Pen) Image(a, b Point, img image.Image) {
	from, to := p.At(a), p.At(b)
	whole := vg.Rectangle{Min: vg.Point{X: min(from.X, to.X), Y: min(from.Y, to.Y)},
		Max: vg.Point{X: max(from.X, to.X), Y: max(from.Y, to.Y)}}
	if p.Contains(whole.Min) && p.Contains(whole.Max) {
		p.DrawImage(whole, img)
		return
	}
	pixel := func(at vg.Point) image.Point {
		return image.Pt(int((at.X-p.Min.X)*canvas.PixelsPerPoint), int((p.Max.Y-at.Y)*canvas.PixelsPerPoint))
	}
	visible := image.NewRGBA(image.Rectangle{Min: pixel(p.Min), Max: pixel(p.Max)}.Canon())
	xdraw.NearestNeighbor.Scale(visible, image.Rectangle{Min: pixel(whole.Min), Max: pixel(whole.Max)}.Canon(), img,
		img.Bounds(), xdraw.Src, nil)
	p.DrawImage(p.Rectangle, visible)
}

// Cell returns the shorter side, on the page, of a unit square.
func (p *Pen) Cell() vg.Length { return min(p.Unit(), p.Size().Y/vg.Length(p.plot.Y.Max-p.plot.Y.Min)) }

// MostVectorPoints is how many marks of one layer an SVG keeps as vectors. More are stored as pixels.
const MostVectorPoints = 700
