package chart

import (
	"image/color"
	"math"
	"sync"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"
)

// Marker is the style of a point. The zero marker draws nothing.
type Marker struct {
	Color  color.NRGBA
	Radius vg.Length
	Shape  int  // an index into shapes
	Edged  bool // outlined, to stand out from the samples
}

// The shapes that have a meaning of their own.
const (
	Circle     = 0
	Cross      = 6
	Ring       = 7
	Star       = 13
	ThinRing   = 14
	ThinSquare = 15

	classShapes = 13 // shares no factor with the number of hues, so 130 classes all differ
	shapeRadius = 40 // in a symbol's own units
)

// ClassMarker returns the colour and shape of a class.
func ClassMarker(class int, radius vg.Length) Marker {
	return Marker{Color: Hue(class), Radius: radius, Shape: class % classShapes}
}

// Edged returns an outlined marker.
func Edged(c color.NRGBA, radius vg.Length, shape int) Marker {
	return Marker{Color: c, Radius: radius, Shape: shape, Edged: true}
}

// LargeMarker is the large, outlined form of a class's marker.
func LargeMarker(class int) Marker { return Marker{Hue(class), 5, class % classShapes % Ring, true} }

var shapes = sync.OnceValue(func() (all []*canvas.Symbol) {
	// polygon has a corner at each radius in turn, the first at the given angle in degrees.
	polygon := func(corners int, degrees float64, radii ...vg.Length) (path vg.Path) {
		for i := range corners {
			path.Line(polar(radii[i%len(radii)]*shapeRadius, degrees*math.Pi/180+2*math.Pi*float64(i)/float64(corners)))
		}
		path.Close()
		return path
	}
	plus := func(turn float64) (path vg.Path) {
		for arm := range 4 {
			angle := turn + float64(arm)*math.Pi/2
			path.Line(polar(1.3*shapeRadius, angle-0.28))
			path.Line(polar(1.3*shapeRadius, angle+0.28))
			path.Line(polar(0.51*shapeRadius, angle+math.Pi/4))
		}
		path.Close()
		return path
	}
	// hollow adds a smaller copy that runs the other way, which cuts a hole.
	hollow := func(inner vg.Length, path vg.Path) vg.Path {
		last := len(path) - 2
		path.Move(path[last].Pos.Scale(inner))
		for i := last - 1; i >= 0; i-- {
			path.Line(path[i].Pos.Scale(inner))
		}
		return path
	}
	var disc vg.Path
	disc.Arc(vg.Point{}, shapeRadius, 0, 2*math.Pi)
	disc.Close()
	hoop := func(inner vg.Length) vg.Path {
		path := append(vg.Path{}, disc...)
		path.Move(vg.Point{X: inner * shapeRadius})
		path.Arc(vg.Point{}, inner*shapeRadius, 0, -2*math.Pi)
		return path
	}
	for _, path := range []vg.Path{
		disc, polygon(3, 90, 1.35), polygon(4, 45, 1.25), polygon(4, 0, 1.3), polygon(3, -90, 1.35), plus(0),
		plus(math.Pi / 4),
		hoop(0.62), hollow(0.58, polygon(3, 90, 1.45)), hollow(0.58, polygon(4, 45, 1.3)),
		hollow(0.58, polygon(4, 0, 1.4)), hollow(0.58, polygon(3, -90, 1.45)),
		polygon(3, 0, 1.35), polygon(10, 90, 1.5, 0.62), hoop(0.85), hollow(0.85, polygon(4, 45, 1.4)),
	} {
		all = append(all, canvas.NewSymbol(path))
	}
	return all
})

func polar(radius vg.Length, angle float64) vg.Point {
	sin, cos := math.Sincos(angle)
	return vg.Point{X: radius * vg.Length(cos), Y: radius * vg.Length(sin)}
}

// Draw puts the marker at places on the page.
func (m Marker) Draw(c draw.Canvas, at ...vg.Point) {
	symbol, scale := shapes()[m.Shape], m.Radius/shapeRadius
	if m.Radius <= 0 {
		return
	}
	if !m.Edged {
		c.SetColor(m.Color)
		canvas.Stamp(c, symbol, scale, at...)
		return
	}
	edge, path := min(m.Radius/4, 1.1)/scale, symbol.Path()
	for _, place := range at {
		c.Push()
		c.Translate(place)
		c.Scale(float64(scale), float64(scale))
		c.SetLineStyle(Stroke{Color: White, Width: 2.8 * edge}.style())
		c.Stroke(path)
		c.SetColor(m.Color)
		c.Fill(path)
		c.SetLineStyle(Stroke{Color: Ink, Width: edge}.style())
		c.Stroke(path)
		c.Pop()
	}
}

// Among returns the marker at a size that suits n of its kind.
func (m Marker) Among(n int) Marker {
	m.Radius *= vg.Length(min(max(math.Cbrt(20/float64(n)), 0.35), 1))
	return m
}
