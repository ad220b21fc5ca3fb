// Package canvas records a drawing once and writes it as SVG, PDF, PNG or GIF.
//
// gonum/plot's own back ends spell out every mark in full and depend on the reader's fonts.
// Here a glyph or marker is defined once and reused, and every coordinate is rounded to a whole
// number as it is recorded, so that files are small and have the same bytes on every CPU.
package canvas

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// unitsPerPoint is the grid on which a drawing is recorded.
const unitsPerPoint = 10

// Canvas is a vg.Canvas that keeps what is drawn on it.
type Canvas struct {
	// Dense says that what is drawn next has too many parts to be worth keeping as vectors.
	Dense bool
	// TitleShare is how much of the height, from the top, holds only the title.
	TitleShare float64
	// Area is that of the first plot on which points can be dragged, or nil.
	Area *Area

	size  image.Point
	ops   []op
	state state
	saved []state
	err   error
}

type state struct {
	color  color.NRGBA
	width  vg.Length
	dashes []vg.Length
	matrix matrix
}

// op is one step of a drawing: an outline, a run of symbols or an image.
type op struct {
	color color.NRGBA
	dense bool

	outline outline
	width   int // of the stroke; 0 fills the outline
	dashes  []int

	uses  []use
	place placement

	image image.Image
	box   image.Rectangle
}

// New returns a white canvas.
func New(width, height vg.Length) *Canvas {
	size := image.Pt(int(math.Ceil(width.Points()-1e-6)), int(math.Ceil(height.Points()-1e-6)))
	return &Canvas{
		size: size.Mul(unitsPerPoint),
		state: state{
			color: color.NRGBA{A: 255}, width: 1,
			// plot's y runs up the page, and an image's runs down.
			matrix: matrix{a: unitsPerPoint, d: -unitsPerPoint, y: float64(size.Y * unitsPerPoint)},
		},
	}
}

// Behind returns the Canvas that c draws on, or nil if it draws on something else.
func Behind(c vg.Canvas) *Canvas {
	for {
		switch inner := c.(type) {
		case *Canvas:
			return inner
		case draw.Canvas:
			c = inner.Canvas
		case *draw.Canvas:
			c = inner.Canvas
		default:
			return nil
		}
	}
}

// Err names the first character that no font could draw.
func (c *Canvas) Err() error { return c.err }

// Size implements vg.CanvasSizer.
func (c *Canvas) Size() (width, height vg.Length) {
	return vg.Length(c.size.X / unitsPerPoint), vg.Length(c.size.Y / unitsPerPoint)
}

// SetLineWidth implements vg.Canvas.
func (c *Canvas) SetLineWidth(w vg.Length) { c.state.width = w }

// SetLineDash implements vg.Canvas. Every pattern starts at the start of its line.
func (c *Canvas) SetLineDash(pattern []vg.Length, _ vg.Length) { c.state.dashes = pattern }

// SetColor implements vg.Canvas.
func (c *Canvas) SetColor(ink color.Color) {
	if ink == nil {
		ink = color.Black
	}
	c.state.color = color.NRGBAModel.Convert(ink).(color.NRGBA)
}

// Rotate implements vg.Canvas.
func (c *Canvas) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	c.state.matrix = c.state.matrix.times(matrix{a: cos, b: sin, c: -sin, d: cos})
}

// Translate implements vg.Canvas.
func (c *Canvas) Translate(by vg.Point) {
	c.state.matrix = c.state.matrix.times(matrix{a: 1, d: 1, x: by.X.Points(), y: by.Y.Points()})
}

// Scale implements vg.Canvas.
func (c *Canvas) Scale(x, y float64) { c.state.matrix = c.state.matrix.times(matrix{a: x, d: y}) }

// Push implements vg.Canvas.
func (c *Canvas) Push() { c.saved = append(c.saved, c.state) }

// Pop implements vg.Canvas.
func (c *Canvas) Pop() {
	c.state = c.saved[len(c.saved)-1]
	c.saved = c.saved[:len(c.saved)-1]
}

// Stroke implements vg.Canvas.
func (c *Canvas) Stroke(path vg.Path) {
	if c.state.width <= 0 {
		return
	}
	length := func(l vg.Length) int { return max(1, round(l.Points()*c.state.matrix.scale())) }
	o := op{outline: trace(path, c.state.matrix), width: length(c.state.width)}
	for _, dash := range c.state.dashes {
		o.dashes = append(o.dashes, length(dash))
	}
	c.add(o)
}

// Fill implements vg.Canvas.
func (c *Canvas) Fill(path vg.Path) { c.add(op{outline: trace(path, c.state.matrix)}) }

// FillString implements vg.Canvas.
func (c *Canvas) FillString(face font.Face, at vg.Point, text string) {
	write(c, face.Font, at, text)
}

// DrawImage implements vg.Canvas. The pixels of an image that is not paletted are kept exactly,
// as a photograph's must be.
func (c *Canvas) DrawImage(box vg.Rectangle, img image.Image) {
	a, b := c.state.matrix.apply(box.Min), c.state.matrix.apply(box.Max)
	if onPage := image.Rect(a.X, a.Y, b.X, b.Y); !onPage.Empty() && !img.Bounds().Empty() {
		c.add(op{image: img, box: onPage})
	}
}

func (c *Canvas) add(o op) {
	o.color = c.state.color
	o.dense = c.Dense
	if o.image != nil || o.color.A > 0 && len(o.outline)+len(o.uses) > 0 {
		c.ops = append(c.ops, o)
	}
}

// matrix is an affine map, with its parts named as in SVG.
type matrix struct{ a, b, c, d, x, y float64 }

func (m matrix) times(n matrix) matrix {
	return matrix{
		a: m.a*n.a + m.c*n.b, b: m.b*n.a + m.d*n.b,
		c: m.a*n.c + m.c*n.d, d: m.b*n.c + m.d*n.d,
		x: m.a*n.x + m.c*n.y + m.x, y: m.b*n.x + m.d*n.y + m.y,
	}
}

func (m matrix) apply(p vg.Point) image.Point {
	x, y := p.X.Points(), p.Y.Points()
	return image.Pt(round(m.a*x+m.c*y+m.x), round(m.b*x+m.d*y+m.y))
}

func (m matrix) scale() float64 { return math.Sqrt(math.Abs(m.a*m.d - m.b*m.c)) }

// round breaks ties a little off the half, where layouts often land and the last bit, which
// differs between CPUs, would decide. It also bounds what a stray coordinate can cost.
func round(v float64) int {
	const farthest = 200_000
	if math.IsNaN(v) {
		return 0
	}
	return int(math.Floor(min(max(v, -farthest), farthest) + 0.5001))
}
