package canvas

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"unicode/utf16"
)

// PDF writes the drawing as one page of its own size. Everything but an image stays a vector, and
// text can be searched and copied. The file holds no date, so a drawing always gives the same bytes.
//
// plot's own PDF writer garbles Greek and Chinese, and every cell that draws would have to link it.
func (c *Canvas) PDF(title string) []byte {
	w := pdfWriter{forms: map[*Symbol]int{}, codes: map[*Symbol]int{}, opacities: map[uint8]bool{255: true}}
	width, height := c.size.X/unitsPerPoint, c.size.Y/unitsPerPoint
	fmt.Fprintf(&w.page, "%g 0 0 -%[1]g 0 %d cm 1 j 1 g 0 0 %d %d re f\n", 1.0/unitsPerPoint, height, c.size.X,
		c.size.Y)
	for _, o := range c.ops {
		w.draw(o)
	}
	var fonts, states strings.Builder
	for i, glyphs := range slices.Collect(slices.Chunk(w.glyphs, glyphsPerFont)) {
		fmt.Fprintf(&fonts, "/F%d %d 0 R", i, w.font(glyphs))
	}
	for alpha := range 256 {
		if w.opacities[uint8(alpha)] && alpha < 255 {
			fmt.Fprintf(&states, "/A%d<</ca %.3f/CA %.3[2]f>>", alpha, float64(alpha)/255)
		}
	}
	content := w.stream("", w.page.Bytes())
	pages := w.object("<</Type/Pages/Count 1/Kids[%d 0 R]>>", len(w.objects)+2)
	w.object("<</Type/Page/Parent %d 0 R/MediaBox[0 0 %d %d]/Contents %d 0 R"+
		"/Resources<</Font<<%s>>/ExtGState<<%s>>/XObject<<%s>>>>>>",
		pages, width, height, content, &fonts, &states, &w.external)
	return w.file(w.object("<</Type/Catalog/Pages %d 0 R>>", pages), w.object("<</Title<FEFF%s>>>", utf16Hex(title)))
}

type pdfWriter struct {
	objects   []string // numbered from 1
	page      bytes.Buffer
	external  strings.Builder // the names of the page's markers and images
	forms     map[*Symbol]int // the object of each marker
	glyphs    []*Symbol
	codes     map[*Symbol]int // the place of each glyph
	opacities map[uint8]bool
	zip       *zlib.Writer
}

func (w *pdfWriter) draw(o op) {
	w.page.WriteString("q ")
	defer w.page.WriteString("Q\n")
	if o.image != nil {
		fmt.Fprintf(&w.page, "%d 0 0 %d %d %d cm /X%d Do ", o.box.Dx(), -o.box.Dy(), o.box.Min.X, o.box.Max.Y,
			w.image(o.image))
		return
	}
	w.opacities[o.color.A] = true
	if o.color.A < 255 {
		fmt.Fprintf(&w.page, "/A%d gs ", o.color.A)
	}
	ink := fmt.Sprintf("%.3f %.3f %.3f", float64(o.color.R)/255, float64(o.color.G)/255, float64(o.color.B)/255)
	switch {
	case o.uses != nil:
		fmt.Fprintf(&w.page, "%s rg ", ink)
		w.symbols(o)
	case o.width == 0:
		fmt.Fprintf(&w.page, "%s rg %sf ", ink, o.outline.pdf())
	default:
		fmt.Fprintf(&w.page, "%s RG %d w %v 0 d %sS ", ink, o.width, o.dashes, o.outline.pdf())
	}
}

// symbols draws a line of text, or a run of markers, each of which the file defines once.
func (w *pdfWriter) symbols(o op) {
	for _, v := range o.place.linear {
		fmt.Fprintf(&w.page, "%.3f ", float64(v)/1000)
	}
	fmt.Fprintf(&w.page, "%d %d cm ", o.place.origin.X, o.place.origin.Y)
	isText := o.uses[0].symbol.char != 0
	if isText {
		w.page.WriteString("BT ")
		defer w.page.WriteString("ET ")
	}
	var at image.Point
	for _, u := range o.uses {
		step := u.at.Sub(at)
		at = u.at
		if isText {
			code := w.code(u.symbol)
			fmt.Fprintf(&w.page, "/F%d %d Tf %d %d Td<%02x>Tj ", code/glyphsPerFont, em, step.X, step.Y,
				code%glyphsPerFont)
		} else {
			fmt.Fprintf(&w.page, "1 0 0 1 %d %d cm/X%d Do\n", step.X, step.Y, w.form(u.symbol))
		}
	}
}

func (w *pdfWriter) form(s *Symbol) int {
	if w.forms[s] == 0 {
		w.forms[s] = w.named("/Subtype/Form/BBox["+s.outline.pdfBounds(1)+"]", []byte(s.outline.pdf()+"f"))
	}
	return w.forms[s]
}

func (w *pdfWriter) code(s *Symbol) int {
	if _, known := w.codes[s]; !known {
		w.codes[s] = len(w.glyphs)
		w.glyphs = append(w.glyphs, s)
	}
	return w.codes[s]
}

// glyphsPerFont is the most that one list of a font's map to Unicode may have.
const glyphsPerFont = 100

// font writes a Type 3 font, whose glyphs are drawings, with the character that each stands for.
func (w *pdfWriter) font(glyphs []*Symbol) int {
	const scale = 1000 / em // to the usual units of a font
	var names, drawings, widths, characters strings.Builder
	for code, s := range glyphs {
		drawing := fmt.Appendf(nil, "%d 0 %s d1 %d 0 0 %[3]d 0 0 cm %sf", scale*s.advance, s.outline.pdfBounds(scale),
			scale, s.outline.pdf())
		fmt.Fprintf(&names, "/g%d", code)
		fmt.Fprintf(&drawings, "/g%d %d 0 R", code, w.stream("", drawing))
		fmt.Fprintf(&widths, "%d ", scale*s.advance)
		fmt.Fprintf(&characters, "<%02x> <%s>\n", code, utf16Hex(string(s.char)))
	}
	unicode := w.stream("", fmt.Appendf(nil, "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"+
		"/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def\n"+
		"/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n"+
		"1 begincodespacerange <00> <ff> endcodespacerange\n%d beginbfchar\n%sendbfchar\n"+
		"endcmap CMapName currentdict /CMap defineresource pop end end", len(glyphs), &characters))
	return w.object("<</Type/Font/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]/FontBBox[-1000 -500 2000 1500]"+
		"/FirstChar 0/LastChar %d/Widths[%s]/Encoding<</Differences[0%s]>>/CharProcs<<%s>>/ToUnicode %d 0 R>>",
		len(glyphs)-1, &widths, &names, &drawings, unicode)
}

func (w *pdfWriter) image(img image.Image) int {
	const mostPixels = 4000 // each way
	fitted := fit(img, mostPixels)
	var colors, opacity []byte
	for pixel := range slices.Chunk(fitted.Pix, 4) {
		c := color.NRGBAModel.Convert(color.RGBA{pixel[0], pixel[1], pixel[2], pixel[3]}).(color.NRGBA)
		colors = append(colors, c.R, c.G, c.B)
		opacity = append(opacity, c.A)
	}
	entries := fmt.Sprintf("/Subtype/Image/Width %d/Height %d/BitsPerComponent 8", fitted.Rect.Dx(), fitted.Rect.Dy())
	if !fitted.Opaque() {
		entries += fmt.Sprintf("/SMask %d 0 R", w.stream(entries+"/ColorSpace/DeviceGray", opacity))
	}
	return w.named(entries+"/ColorSpace/DeviceRGB", colors)
}

// named adds a stream that the page draws as /X and its number.
func (w *pdfWriter) named(entries string, data []byte) int {
	n := w.stream(entries, data)
	fmt.Fprintf(&w.external, "/X%d %[1]d 0 R", n)
	return n
}

func (w *pdfWriter) stream(entries string, data []byte) int {
	var packed bytes.Buffer
	if w.zip == nil {
		w.zip = zlib.NewWriter(nil) // one serves them all, since it takes a megabyte
	}
	w.zip.Reset(&packed)
	_, _ = w.zip.Write(data) // a Buffer does not fail
	_ = w.zip.Close()
	return w.object("<<%s/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream", entries, packed.Len(), &packed)
}

// object adds an object, and returns its number.
func (w *pdfWriter) object(format string, args ...any) int {
	w.objects = append(w.objects, fmt.Sprintf(format, args...))
	return len(w.objects)
}

func (w *pdfWriter) file(catalog, info int) []byte {
	out := []byte("%PDF-1.4\n%\xe2\xe3\xcf\xd3\n") // the second line says that the file is not text
	index := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(w.objects)+1)
	for i, object := range w.objects {
		index = fmt.Appendf(index, "%010d 00000 n \n", len(out))
		out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(out, "%strailer\n<</Size %d/Root %d 0 R/Info %d 0 R>>\nstartxref\n%d\n%%%%EOF\n",
		index, len(w.objects)+1, catalog, info, len(out))
}

func utf16Hex(text string) string {
	var digits strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		fmt.Fprintf(&digits, "%04X", unit)
	}
	return digits.String()
}

// pdf writes the outline as a path.
func (o outline) pdf() string {
	var b []byte
	var at, start image.Point
	for _, s := range o {
		points := s.used()
		switch s.verb {
		case 'z':
			b = append(b, "h "...)
			at = start
			continue
		case 'q': // PDF has only cubic curves, whose handles are two thirds as long
			for _, end := range []image.Point{at, points[1]} {
				handle := end.Add(points[0].Mul(2))
				b = fmt.Appendf(b, "%.1f %.1f ", float64(handle.X)/3, float64(handle.Y)/3)
			}
			points = points[1:]
			s.verb = 'c'
		case 'm':
			start = points[0]
		}
		for _, at = range points {
			b = fmt.Appendf(b, "%d %d ", at.X, at.Y)
		}
		b = append(b, s.verb, ' ')
	}
	return string(b)
}

// pdfBounds writes a box that holds the outline once that is scaled.
func (o outline) pdfBounds(scale int) string {
	box := o.bounds()
	return fmt.Sprint(scale*box.Min.X, scale*box.Min.Y, scale*box.Max.X, scale*box.Max.Y)
}
