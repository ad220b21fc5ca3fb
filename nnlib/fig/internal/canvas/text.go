package canvas

import (
	"fmt"
	"image"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	cjk "github.com/nnlab-go/nnlab/internal/font"
)

const (
	em = 250 // symbol units in the font size

	// LineHeight is the height of a line of text, in font sizes.
	LineHeight = 1.2
	descent    = 0.25
)

// Text is a text.Handler that draws outlines and picks a face for each character, where
// plot's own handler leaves out whatever its one face lacks.
type Text struct{}

// Cache implements text.Handler.
func (Text) Cache() *font.Cache { return font.DefaultCache }

// Extents implements text.Handler. It reports no descent, because plot shifts labels by it
// to make up for a handler that does not align them as Draw does.
func (Text) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: f.Size * LineHeight, Height: f.Size * LineHeight}
}

// Lines implements text.Handler.
func (Text) Lines(s string) []string { return strings.Split(strings.TrimRight(s, "\n"), "\n") }

// Box implements text.Handler.
func (Text) Box(line string, f font.Font) (width, height, depth vg.Length) {
	advance := 0
	for _, r := range norm.NFC.String(line) {
		advance += glyphOf(f, r).advance
	}
	return f.Size * vg.Length(advance) / em, f.Size * (LineHeight - descent), f.Size * descent
}

// Draw implements text.Handler.
func (t Text) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	c.Push()
	defer c.Pop()
	c.SetColor(style.Color)
	c.Translate(at)
	c.Rotate(style.Rotation)
	lines, size := t.Lines(s), style.Font.Size
	top := vg.Length(len(lines)) * size * LineHeight * vg.Length(1+style.YAlign)
	for i, line := range lines {
		width, height, _ := t.Box(line, style.Font)
		write(c, style.Font, vg.Point{X: width * vg.Length(style.XAlign), Y: top - height - vg.Length(i)*size*LineHeight}, line)
	}
}

// write draws one line, starting from a point on its baseline.
func write(c vg.Canvas, f font.Font, at vg.Point, line string) {
	var uses []use
	x := 0
	for _, r := range norm.NFC.String(line) {
		g := glyphOf(f, r)
		if own := Behind(c); g.missing && own != nil && own.err == nil {
			own.err = fmt.Errorf("the fonts have no character %q (%[1]U), which is in %q: write that text without it", r, line)
		}
		if len(g.symbol.outline) > 0 {
			uses = append(uses, use{g.symbol, image.Pt(x, 0)})
		}
		x += g.advance
	}
	stampAll(c, uses, at, f.Size/em)
}

type glyph struct {
	symbol  *Symbol
	advance int
	missing bool // from both faces
}

type glyphKey struct {
	font font.Font
	r    rune
}

var (
	glyphs  sync.Map // glyphKey to *glyph
	cjkFace = sync.OnceValue(func() *sfnt.Font {
		face, err := sfnt.Parse(cjk.Face())
		if err != nil {
			panic(err) // the file is embedded, and a test parses it
		}
		return face
	})
)

func glyphOf(f font.Font, r rune) *glyph {
	f.Size = 0
	key := glyphKey{f, r}
	g, ok := glyphs.Load(key)
	if !ok {
		g, _ = glyphs.LoadOrStore(key, findGlyph(font.DefaultCache.Lookup(f, 0).Face, r))
	}
	return g.(*glyph)
}

// Neither face has all the subscripts and superscripts, so they are made from the plain characters.
const (
	subscripts   = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼᵣᵤᵥ"
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀᵏᴾ"
)

func findGlyph(face *sfnt.Font, r rune) *glyph {
	size, rise := em, vg.Length(0)
	switch {
	case unicode.IsSpace(r) || unicode.IsControl(r):
		r = ' '
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector): // joiners and the like are meant to be invisible
		return &glyph{symbol: NewSymbol(nil)}
	case strings.ContainsRune(subscripts, r):
		size, rise = em*7/10, -0.16*em
	case strings.ContainsRune(superscripts, r):
		size, rise = em*7/10, 0.34*em
	}
	if size != em {
		r = []rune(norm.NFKC.String(string(r)))[0]
	}
	// A failed look-up gives glyph 0, the box that stands for a missing character.
	index, _ := face.GlyphIndex(nil, r)
	if index == 0 {
		if other, _ := cjkFace().GlyphIndex(nil, r); other != 0 {
			face, index = cjkFace(), other
		}
	}
	segments, _ := face.LoadGlyph(nil, index, fixed.I(size), nil)
	advance, _ := face.GlyphAdvance(nil, index, fixed.I(size), 0)
	at := func(p fixed.Point26_6) vg.Point {
		return vg.Point{X: vg.Length(p.X) / 64, Y: rise - vg.Length(p.Y)/64}
	}
	var path vg.Path
	for _, s := range segments {
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			path.Move(at(s.Args[0]))
		case sfnt.SegmentOpLineTo:
			path.Line(at(s.Args[0]))
		case sfnt.SegmentOpQuadTo:
			path.QuadTo(at(s.Args[0]), at(s.Args[1]))
		case sfnt.SegmentOpCubeTo:
			path.CubeTo(at(s.Args[0]), at(s.Args[1]), at(s.Args[2]))
		}
	}
	return &glyph{NewSymbol(path), advance.Round(), index == 0}
}
