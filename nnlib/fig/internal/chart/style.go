package chart

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Color is the kind of all colours here.
type Color = color.NRGBA

// RGB returns the colour that a number such as 0xff8800 stands for.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// The colours and the dashes.
var (
	Ink    = RGB(0x222222)
	Gray   = RGB(0x666666)
	Silver = RGB(0xaaaaaa)
	faint  = RGB(0xe6e6e6)
	White  = RGB(0xffffff)
	Blue   = RGB(0x0072b2)
	Red    = RGB(0xd55e00)
	Green  = RGB(0x009e73)
	Yellow = RGB(0xf0e442)

	// Hues are Okabe and Ito's colours for colour-blind readers, less their yellow, and four
	// darker ones to make ten.
	Hues = []color.NRGBA{Blue, Red, Green, RGB(0xcc79a7), RGB(0xe69f00), RGB(0x56b4e9), RGB(0x5e3c99), RGB(0x8c5a2b),
		RGB(0x999933), RGB(0x4d4d4d)}

	Dashes = [][]vg.Length{nil, {5, 2.5}, {1.5, 1.8}, {6, 2, 1.5, 2}, {10, 3}}
)

// Hue returns the colour of class or series i.
func Hue(i int) color.NRGBA { return Hues[i%len(Hues)] }

// Mix goes the given share of the way from a to b.
func Mix(a, b color.NRGBA, share float64) color.NRGBA {
	t := int(share*256 + 0.5001)
	part := func(a, b uint8) uint8 { return uint8((int(a)*(256-t) + int(b)*t) / 256) }
	return color.NRGBA{part(a.R, b.R), part(a.G, b.G), part(a.B, b.B), 255}
}

// Tint returns a pale form of c, for a region.
func Tint(c color.NRGBA) color.NRGBA { return Mix(c, White, 0.86) }

// ReadableOn returns the colour for text on the given ground.
func ReadableOn(ground color.NRGBA) color.NRGBA {
	if color.GrayModel.Convert(ground).(color.Gray).Y < 135 {
		return White
	}
	return Ink
}

// Stroke is the style of a line. The zero stroke draws nothing.
type Stroke struct {
	Color color.NRGBA
	Width vg.Length
	Dash  int // an index into dashes
}

// The first of the Dashes.
const (
	Solid = iota
	Dashed
	Dotted
)

// Line returns a solid stroke.
func Line(c color.NRGBA, width vg.Length) Stroke { return Stroke{Color: c, Width: width} }

// DashedLine returns a dashed stroke.
func DashedLine(c color.NRGBA, width vg.Length) Stroke {
	return Stroke{Color: c, Width: width, Dash: Dashed}
}

func (s Stroke) style() draw.LineStyle {
	return draw.LineStyle{Color: s.Color, Width: s.Width, Dashes: Dashes[s.Dash%len(Dashes)]}
}
