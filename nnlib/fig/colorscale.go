package fig

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// ramp is a sequence of colours for values from low to high.
type ramp int

const (
	viridis       ramp = iota // rises evenly in lightness, so that it survives a grey printer
	grays                     // black to white
	paleGrays                 // grey to white, as a ground for text
	inks                      // white to black
	blues                     // white to blue, for counts
	prototypeBlue             // white to blue, for a pattern that was learnt
	diverging                 // red below zero and blue above

	levels = 64
)

var rampStops = [...][]uint32{
	viridis:       {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725},
	grays:         {0x000000, 0xffffff},
	paleGrays:     {0xbcbcbc, 0xf8f8f8},
	inks:          {0xffffff, 0x111111},
	blues:         {0xffffff, 0x9ecae1, 0x3182bd, 0x08306b},
	prototypeBlue: {0xffffff, 0x0072b2},
	diverging:     {0x9c3a00, 0xeb9a5c, 0xffffff, 0x6badd6, 0x08457e},
}

// colorScale turns values into colours.
type colorScale struct {
	span
	ramp     ramp
	label    string
	whole    bool
	hidden   bool // draws no bar
	inverted bool
}

// ends returns the values that get the first and the last colour.
func (s colorScale) ends() (low, high float64) {
	low, high = s.opened()
	if s.ramp == diverging {
		return -max(-low, high), max(-low, high)
	}
	if s.low == 0 {
		return 0, high
	}
	return low, high
}

func (s colorScale) level(v float64) uint8 {
	low, high := s.ends()
	return uint8(min(max((v-low)/(high-low), 0), 1)*levels + 0.5001)
}

func (s colorScale) colorAt(level uint8) color.NRGBA {
	if s.inverted {
		level = levels - level
	}
	stops := rampStops[s.ramp]
	place := int(level) * (len(stops) - 1)
	i := min(place/levels, len(stops)-2)
	return mix(rgb(stops[i]), rgb(stops[i+1]), float64(place-i*levels)/levels)
}

func (s colorScale) color(v float64) color.NRGBA { return s.colorAt(s.level(v)) }

// image returns a picture with one pixel for each value, white for NaN.
func (s colorScale) image(rows, cols int, value func(row, col int) float64) *image.Paletted {
	img := image.NewPaletted(image.Rect(0, 0, cols, rows), nil)
	for level := range uint8(levels + 1) {
		img.Palette = append(img.Palette, s.colorAt(level))
	}
	img.Palette = append(img.Palette, white)
	for i := range img.Pix {
		img.Pix[i] = levels + 1
		if v := value(i/cols, i%cols); !math.IsNaN(v) {
			img.Pix[i] = s.level(v)
		}
	}
	return img
}

func (b *block) addColorBar(s colorScale) {
	size := vg.Point{X: min(max(b.size.X/22, 5), 9), Y: max(b.size.Y, 60)}
	low, high := s.ends()
	ticks := ticker{axis{whole: s.whole}, size.Y, true}.Ticks(low, high)
	var numbers vg.Length
	for _, tick := range ticks {
		numbers = max(numbers, tickText.Width(tick.Label))
	}
	style := aligned(keyText, text.XCenter, text.YTop)
	style.Rotation = math.Pi / 2
	label := wrap(s.label, style, size.Y+6)

	b.attach(vg.Point{X: b.size.X + b.right + size.X, Y: (b.size.Y - size.Y) / 2}, func(c draw.Canvas, at vg.Point) {
		bar := vg.Rectangle{Min: at, Max: at.Add(size)}
		c.DrawImage(bar, s.image(levels+1, 1, func(row, _ int) float64 { return high - (high-low)/levels*float64(row) }))
		edge := stroke{color: gray, width: 0.5}.style()
		c.SetLineStyle(edge)
		c.Stroke(bar.Path())
		for _, tick := range ticks {
			y := at.Y + size.Y*vg.Length((tick.Value-low)/(high-low))
			c.StrokeLine2(edge, bar.Max.X, y, bar.Max.X+2, y)
			c.FillText(aligned(tickText, text.XLeft, text.YCenter), vg.Point{X: bar.Max.X + 4, Y: y}, tick.Label)
		}
		c.FillText(style, vg.Point{X: bar.Max.X + numbers + 7, Y: at.Y + size.Y/2}, label)
	})
	b.right += 2*size.X + 4 + numbers
	if label != "" {
		b.right += 3 + style.Height(label)
	}
	overhang := (size.Y-b.size.Y)/2 + 4
	b.top, b.bottom = max(b.top, overhang), max(b.bottom, overhang)
}

// ColorLabel names the quantity on the colour bar.
func (f *Figure) ColorLabel(s string) *Figure {
	return f.each(func(f *Figure) {
		if f.scale != nil {
			f.scale.label = s
		}
	})
}

// Invert turns the colour scale round. Bitmaps then have their highest value white, as the
// blocks of a photograph need.
func (f *Figure) Invert() *Figure {
	if f.bitmaps() {
		f.keys = nil // they name the colours as they were
	}
	return f.each(func(f *Figure) {
		if f.scale != nil {
			f.scale.inverted = !f.scale.inverted
		}
	})
}
