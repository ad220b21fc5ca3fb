package canvas

import (
	"hash/crc32"
	"image"
	"strconv"

	"gonum.org/v1/plot/vg"
)

// Symbol is a filled shape that is drawn many times: a glyph or a marker.
type Symbol struct {
	path    vg.Path
	outline outline
	data    []byte // the outline as SVG path data
	id      string
	char    rune // that a glyph stands for; 0 for a marker
	advance int  // from a glyph to the next
}

// NewSymbol returns the symbol with the given path, whose points are rounded to whole numbers.
func NewSymbol(path vg.Path) *Symbol {
	s := &Symbol{path: path, outline: trace(path, matrix{a: 1, d: 1})}
	s.data = s.outline.appendSVG(nil)
	// Named after its shape, it keeps its meaning when several figures share one HTML page.
	s.id = "s" + strconv.FormatUint(uint64(crc32.ChecksumIEEE(s.data)), 36)
	return s
}

// Path returns the symbol's own path.
func (s *Symbol) Path() vg.Path { return s.path }

// use is a symbol at an offset, in the symbol's own units.
type use struct {
	symbol *Symbol
	at     image.Point
}

// placement maps symbol units onto the recording grid.
type placement struct {
	linear [4]int // SVG's a, b, c and d, in thousandths
	origin image.Point
}

// thousandths returns where the linear part takes p, in thousandths of a grid unit.
func (m placement) thousandths(p image.Point) image.Point {
	return image.Pt(m.linear[0]*p.X+m.linear[2]*p.Y, m.linear[1]*p.X+m.linear[3]*p.Y)
}

// Stamp fills s at each point in the current colour, with one unit of s drawn scale long.
func Stamp(c vg.Canvas, s *Symbol, scale vg.Length, at ...vg.Point) {
	if len(at) == 0 {
		return
	}
	// A scale that the placement holds exactly keeps far points from drifting.
	scale = vg.Length(max(1, round(scale.Points()*1000))) / 1000
	uses := make([]use, len(at))
	for i, p := range at {
		offset := p.Sub(at[0]).Scale(1 / scale)
		uses[i] = use{s, image.Pt(round(offset.X.Points()), round(offset.Y.Points()))}
	}
	stampAll(c, uses, at[0], scale)
}

func stampAll(c vg.Canvas, uses []use, origin vg.Point, scale vg.Length) {
	c.Push()
	defer c.Pop()
	c.Translate(origin)
	c.Scale(scale.Points(), scale.Points())
	if own := Behind(c); own != nil {
		m := own.state.matrix
		linear := [4]int{round(m.a * 1000), round(m.b * 1000), round(m.c * 1000), round(m.d * 1000)}
		own.add(op{uses: uses, place: placement{linear, m.apply(vg.Point{})}})
		return
	}
	for _, u := range uses {
		c.Push()
		c.Translate(vg.Point{X: vg.Length(u.at.X), Y: vg.Length(u.at.Y)})
		c.Fill(u.symbol.path)
		c.Pop()
	}
}
