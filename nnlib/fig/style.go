package fig

import (
	"image/color"
	"math"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"
)

type rgba = color.NRGBA

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

var (
	ink, gray, silver, faint, white = rgb(0x222222), rgb(0x666666), rgb(0xaaaaaa), rgb(0xe6e6e6), rgb(0xffffff)

	blue, red, green, yellow = rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xf0e442)

	// hues are Okabe and Ito's colours for colour-blind readers, less their yellow, and four
	// darker ones to make ten.
	hues = []color.NRGBA{blue, red, green, rgb(0xcc79a7), rgb(0xe69f00), rgb(0x56b4e9), rgb(0x5e3c99), rgb(0x8c5a2b), rgb(0x999933), rgb(0x4d4d4d)}

	dashes = [][]vg.Length{nil, {5, 2.5}, {1.5, 1.8}, {6, 2, 1.5, 2}, {10, 3}}
)

func hue(i int) color.NRGBA { return hues[i%len(hues)] }

// mix goes the given share of the way from a to b.
func mix(a, b color.NRGBA, share float64) color.NRGBA {
	t := int(share*256 + 0.5001)
	part := func(a, b uint8) uint8 { return uint8((int(a)*(256-t) + int(b)*t) / 256) }
	return color.NRGBA{part(a.R, b.R), part(a.G, b.G), part(a.B, b.B), 255}
}

func tint(c color.NRGBA) color.NRGBA { return mix(c, white, 0.86) }

// readableOn returns the colour for text on the given ground.
func readableOn(ground color.NRGBA) color.NRGBA {
	if color.GrayModel.Convert(ground).(color.Gray).Y < 135 {
		return white
	}
	return ink
}

// stroke is the style of a line. The zero stroke draws nothing.
type stroke struct {
	color color.NRGBA
	width vg.Length
	dash  int // an index into dashes
}

const (
	solid = iota
	dashed
	dotted
)

func (s stroke) style() draw.LineStyle {
	return draw.LineStyle{Color: s.color, Width: s.width, Dashes: dashes[s.dash%len(dashes)]}
}

// marker is the style of a point. The zero marker draws nothing.
type marker struct {
	color  color.NRGBA
	radius vg.Length
	shape  int  // an index into shapes
	edged  bool // outlined, to stand out from the samples
}

const (
	circle     = 0
	cross      = 6
	ring       = 7
	star       = 13
	thinRing   = 14
	thinSquare = 15

	classShapes = 13 // shares no factor with the number of hues, so 130 classes all differ
	shapeRadius = 40 // in a symbol's own units
)

func classMarker(class int, radius vg.Length) marker {
	return marker{color: hue(class), radius: radius, shape: class % classShapes}
}

// unitMarker is the large, outlined form of a class's marker.
func unitMarker(class int) marker { return marker{hue(class), 5, class % classShapes % ring, true} }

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
		disc, polygon(3, 90, 1.35), polygon(4, 45, 1.25), polygon(4, 0, 1.3), polygon(3, -90, 1.35), plus(0), plus(math.Pi / 4),
		hoop(0.62), hollow(0.58, polygon(3, 90, 1.45)), hollow(0.58, polygon(4, 45, 1.3)), hollow(0.58, polygon(4, 0, 1.4)), hollow(0.58, polygon(3, -90, 1.45)),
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

func (m marker) draw(c draw.Canvas, at ...vg.Point) {
	symbol, scale := shapes()[m.shape], m.radius/shapeRadius
	if m.radius <= 0 {
		return
	}
	if !m.edged {
		c.SetColor(m.color)
		canvas.Stamp(c, symbol, scale, at...)
		return
	}
	edge, path := min(m.radius/4, 1.1)/scale, symbol.Path()
	for _, place := range at {
		c.Push()
		c.Translate(place)
		c.Scale(float64(scale), float64(scale))
		c.SetLineStyle(stroke{color: white, width: 2.8 * edge}.style())
		c.Stroke(path)
		c.SetColor(m.color)
		c.Fill(path)
		c.SetLineStyle(stroke{color: ink, width: edge}.style())
		c.Stroke(path)
		c.Pop()
	}
}

func sans(size vg.Length, c color.NRGBA) text.Style {
	return text.Style{
		Color: c, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		XAlign: text.XCenter, YAlign: text.YCenter, Handler: canvas.Text{},
	}
}

func bold(s text.Style) text.Style {
	s.Font.Weight = xfont.WeightBold
	return s
}

func aligned(s text.Style, x text.XAlignment, y text.YAlignment) text.Style {
	s.XAlign, s.YAlign = x, y
	return s
}

var (
	titleText = bold(sans(11, ink))
	labelText = sans(10, ink)
	keyText   = sans(9, ink)
	tickText  = sans(8.5, ink)
	noteText  = sans(8.5, gray)
)

// shorten cuts text to one line of at most the given width.
func shorten(s string, style text.Style, width vg.Length) string {
	const mostRunes = 200
	runes := []rune(strings.ReplaceAll(s, "\n", " "))
	if len(runes) <= mostRunes && style.Width(string(runes)) <= width {
		return string(runes)
	}
	runes = runes[:min(len(runes), mostRunes)]
	fit := sort.Search(len(runes), func(n int) bool { return style.Width(string(runes[:n+1])+"…") > width })
	return string(runes[:fit]) + "…"
}

// wrap breaks text into lines of at most the given width: at spaces, between Chinese
// characters, or where a word is wider than a line.
func wrap(s string, style text.Style, width vg.Length) string {
	const mostLines = 12
	var lines []string
	for paragraph := range strings.SplitSeq(s, "\n") {
		for runes := []rune(paragraph); len(runes) > 0; {
			if len(lines) == mostLines {
				return strings.Join(lines, "\n") + "…"
			}
			end, lastBreak := 0, 0
			for used := vg.Length(0); end < len(runes); end++ {
				if runes[end] == ' ' || unicode.Is(unicode.Han, runes[end]) {
					lastBreak = end
				}
				if used += style.Width(string(runes[end])); used > width+1e-6 && end > 0 {
					break
				}
			}
			if end < len(runes) && lastBreak > 0 {
				end = lastBreak
			}
			lines = append(lines, strings.TrimSpace(string(runes[:end])))
			runes = runes[end:]
		}
	}
	return strings.Join(lines, "\n")
}

var subscript = strings.NewReplacer("0", "₀", "1", "₁", "2", "₂", "3", "₃", "4", "₄", "5", "₅", "6", "₆", "7", "₇", "8", "₈", "9", "₉")

// indexed writes the symbol for the thing with index i: w₁ for 0.
func indexed(symbol string, i int) string { return symbol + subscript.Replace(strconv.Itoa(i+1)) }

func sqrt(n int) float64 { return math.Sqrt(float64(n)) }
