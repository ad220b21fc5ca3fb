package canvas

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/image/font/gofont/goregular"
	_ "gonum.org/v1/plot" // registers the Liberation fonts
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// inkArea returns how much black is on the canvas, in square points.
func inkArea(c *Canvas) (area float64) {
	pixels := c.Image(ScreenDPI).Pix
	for i := 0; i < len(pixels); i += 4 {
		area += float64(255-pixels[i]) / 255 / PixelsPerPoint / PixelsPerPoint
	}
	return area
}

func svgOf(t *testing.T, c *Canvas) string {
	t.Helper()
	svg, err := c.SVG("a<b&c")
	if err != nil {
		t.Fatal(err)
	}
	return string(svg)
}

func TestEveryGlyphShowsInSVGAndPNG(t *testing.T) {
	style := text.Style{Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: 12}}
	written := func(r rune) *Canvas {
		c := New(30, 30)
		Text{}.Draw(c, string(r), style, vg.Point{X: 5, Y: 5})
		return c
	}
	box := svgOf(t, written('\U0010fffd'))
	for _, r := range "ρ=0.7η₀Größe漢字a<b&c警戒參數ΔΣθβσ−×·…≥≤∧→√²⁻ᵢⱼₖ‖℃℉㎡№Ⅳ" {
		c := written(r)
		if svg := svgOf(t, c); svg == box || c.Err() != nil || !strings.Contains(svg, "<use") || inkArea(c) < 0.5 {
			t.Errorf("%c does not show", r)
		}
	}
	if written('\U0010fffd').Err() == nil {
		t.Error("a character with no glyph is no error")
	}
	for _, r := range "\u200d\u00ad\ufe0f" {
		if c := written(r); c.Err() != nil || inkArea(c) > 0 {
			t.Errorf("%U is not invisible", r)
		}
	}
}

func TestShapesCoverTheirAreas(t *testing.T) {
	var disc, slant vg.Path
	disc.Arc(vg.Point{X: 50, Y: 50}, 30, 0, 2*math.Pi)
	slant.Move(vg.Point{X: 10, Y: 10})
	slant.Line(vg.Point{X: 70, Y: 90})
	for name, shape := range map[string]struct {
		draw func(*Canvas)
		area float64
	}{
		"disc":   {func(c *Canvas) { c.Fill(disc) }, math.Pi * 30 * 30},
		"hoop":   {func(c *Canvas) { c.SetLineWidth(4); c.Stroke(disc) }, 2 * math.Pi * 30 * 4},
		"line":   {func(c *Canvas) { c.SetLineWidth(2); c.Stroke(slant) }, 200},
		"dashes": {func(c *Canvas) { c.SetLineWidth(2); c.SetLineDash([]vg.Length{6, 4}, 0); c.Stroke(slant) }, 120},
		"stamps": {func(c *Canvas) {
			Stamp(c, NewSymbol(disc), 0.2, vg.Point{X: 3.3}, vg.Point{X: 40, Y: 50.7})
		}, 2 * math.Pi * 6 * 6},
	} {
		c := New(100, 100)
		shape.draw(c)
		if got := inkArea(c); math.Abs(got/shape.area-1) > 0.02 {
			t.Errorf("the %s covers %.1f square points, want %.1f", name, got, shape.area)
		}
	}
}

func TestSVGDefinesASymbolOnceAndRasterisesWhatIsDense(t *testing.T) {
	square := NewSymbol(vg.Rectangle{Max: vg.Point{X: 10, Y: 10}}.Path())
	c := New(50, 50)
	Stamp(c, square, 1, vg.Point{}, vg.Point{X: 20})
	c.Dense = true
	Stamp(c, square, 1, vg.Point{Y: 20}, vg.Point{X: 20, Y: 20})
	svg := svgOf(t, c)
	if strings.Count(svg, "<path id=") != 1 || strings.Count(svg, "<use") != 2 ||
		strings.Count(svg, "<image x='0' y='200' width='300' height='100'") != 1 {
		t.Error(svg)
	}
}

func TestPhotographKeepsItsColors(t *testing.T) {
	photo, random := image.NewRGBA(image.Rect(0, 0, 40, 40)), rand.New(rand.NewPCG(1, 1))
	for i := range 40 * 40 {
		photo.Set(i%40, i/40, color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255})
	}
	c := New(20, 20)
	c.DrawImage(vg.Rectangle{Max: vg.Point{X: 20, Y: 20}}, photo)
	file, err := c.PNG(ScreenDPI)
	if err != nil {
		t.Fatal(err)
	}
	back, err := png.Decode(bytes.NewReader(file))
	if rgba, ok := back.(*image.RGBA); !ok || !bytes.Equal(rgba.Pix, photo.Pix) {
		t.Errorf("it came back changed, as a %T: %v", back, err)
	}
}

func TestNoCharacterOfTheEmbeddedFacesIsDroppedInSilence(t *testing.T) {
	sans := font.Font{Typeface: "Liberation", Variant: "Sans"}
	for r := rune('!'); r < 0x3400; r++ {
		index, _ := cjkFace().GlyphIndex(nil, r)
		if index == 0 || !unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) {
			continue
		}
		if g := glyphOf(sans, r); len(g.symbol.outline) == 0 && !g.missing {
			t.Errorf("%c (%[1]U) is blank", r)
		}
	}
}

func TestInstalledFontGivesWhatTheEmbeddedOnesLack(t *testing.T) {
	const r = '\uf800' // the Go font's gopher
	folder := t.TempDir()
	for name, content := range map[string][]byte{"a-broken.ttf": []byte("no font"), "go.ttf": goregular.TTF} {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	defer func(real func() []string) { installedFonts = real }(installedFonts)
	face := font.DefaultCache.Lookup(font.Font{Typeface: "Liberation", Variant: "Sans"}, 0).Face
	installedFonts = func() []string { return nil }
	if !findGlyph(face, r).missing {
		t.Fatal("the embedded faces have the character")
	}
	installedFonts = func() []string { return fontFiles(folder) }
	if g := findGlyph(face, r); g.missing || len(g.symbol.outline) == 0 {
		t.Error("the installed font was not used")
	}
}
