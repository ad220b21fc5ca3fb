package canvas

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"

	"golang.org/x/image/draw"
)

// mostVectorParts is the number of segments and symbols above which all but the text is rasterised.
const mostVectorParts = 40_000

// SVG writes the drawing with the given description for screen readers. It quotes with
// apostrophes, which a notebook's JSON need not escape.
func (c *Canvas) SVG(description string) ([]byte, error) {
	w := svgWriter{defined: map[string]bool{}}
	ops := slices.Clone(c.ops)
	parts := 0
	for _, o := range ops {
		if !o.dense {
			parts += len(o.outline) + len(o.uses)
		}
	}
	for i := range ops {
		ops[i].dense = ops[i].dense || parts > mostVectorParts && ops[i].outline != nil
	}
	for len(ops) > 0 {
		n := 1
		for n < len(ops) && joins(ops[0], ops[n]) {
			n++
		}
		if err := w.write(ops[:n], c.size); err != nil {
			return nil, err
		}
		ops = ops[n:]
	}

	var out bytes.Buffer
	fmt.Fprintf(&out, "<svg xmlns='http://www.w3.org/2000/svg' width='%dpt' height='%dpt' viewBox='0 0 %d %d' "+
		"role='img' stroke-linejoin='round'><desc>",
		c.size.X/unitsPerPoint, c.size.Y/unitsPerPoint, c.size.X, c.size.Y)
	if err := xml.EscapeText(&out, []byte(description)); err != nil {
		return nil, err
	}
	fmt.Fprintf(&out, "</desc><defs>%s</defs><path fill='#fff' d='M0 0h%dv%dH0z'/>%s</svg>", w.defs, c.size.X, c.size.Y,
		w.body)
	return out.Bytes(), nil
}

// joins reports whether two steps can be written as one element.
func joins(a, b op) bool {
	if a.dense || b.dense {
		return a.dense && b.dense
	}
	return a.width > 0 && a.width == b.width && a.color == b.color && a.color.A == 255 &&
		slices.Equal(a.dashes, b.dashes)
}

type svgWriter struct {
	defs, body []byte
	defined    map[string]bool
}

func (w *svgWriter) write(ops []op, size image.Point) error {
	switch o := ops[0]; {
	case o.dense:
		const unitsPerPixel = unitsPerInch / ScreenDPI
		img := newRaster(size, ScreenDPI).paint(ops)
		inked := inkedBounds(img)
		if inked.Empty() {
			return nil
		}
		box := image.Rectangle{Min: inked.Min.Mul(unitsPerPixel), Max: inked.Max.Mul(unitsPerPixel)}
		return w.image(reduce(img.SubImage(inked).(*image.RGBA)), box, "")
	case o.image != nil:
		const mostPixels = 1200 // each way
		return w.image(reduceExactly(fit(o.image, mostPixels)), o.box,
			" image-rendering='optimizeSpeed' style='image-rendering:pixelated'")
	case o.uses != nil:
		w.symbols(o)
	default:
		w.path(ops)
	}
	return nil
}

func (w *svgWriter) path(ops []op) {
	o := ops[0]
	if o.width == 0 {
		w.body = fmt.Appendf(w.body, "<path %s d='", paint("fill", o.color))
	} else {
		w.body = fmt.Appendf(w.body, "<path fill='none' %s stroke-width='%d'", paint("stroke", o.color), o.width)
		if o.dashes != nil {
			w.body = append(w.body, " stroke-dasharray='"...)
			for _, dash := range o.dashes {
				w.body = appendNumber(w.body, dash)
			}
			w.body = append(w.body, '\'')
		}
		w.body = append(w.body, " d='"...)
	}
	for _, o := range ops {
		w.body = o.outline.appendSVG(w.body)
	}
	w.body = append(w.body, "'/>"...)
}

func (w *svgWriter) symbols(o op) {
	w.body = fmt.Appendf(w.body, "<g %s transform='matrix(", paint("fill", o.color))
	for _, v := range o.place.linear {
		w.body = append(strconv.AppendFloat(w.body, float64(v)/1000, 'f', -1, 64), ' ')
	}
	w.body = fmt.Appendf(w.body, "%d %d)'>", o.place.origin.X, o.place.origin.Y)
	for _, u := range o.uses {
		if !w.defined[u.symbol.id] {
			w.defined[u.symbol.id] = true
			w.defs = fmt.Appendf(w.defs, "<path id='%s' d='%s'/>", u.symbol.id, u.symbol.data)
		}
		w.body = fmt.Appendf(w.body, "<use href='#%s'", u.symbol.id)
		if u.at.X != 0 {
			w.body = fmt.Appendf(w.body, " x='%d'", u.at.X)
		}
		if u.at.Y != 0 {
			w.body = fmt.Appendf(w.body, " y='%d'", u.at.Y)
		}
		w.body = append(w.body, "/>"...)
	}
	w.body = append(w.body, "</g>"...)
}

func (w *svgWriter) image(img image.Image, box image.Rectangle, attributes string) error {
	data, err := encodePNG(img)
	w.body = fmt.Appendf(w.body,
		"<image x='%d' y='%d' width='%d' height='%d' preserveAspectRatio='none'%s href='data:image/png;base64,%s'/>",
		box.Min.X, box.Min.Y, box.Dx(), box.Dy(), attributes, base64.StdEncoding.EncodeToString(data))
	return err
}

// fit shrinks a very large image. It enlarges a very small one, which some viewers
// would blur whatever they are told.
func fit(img image.Image, most int) *image.RGBA {
	const least = 128
	size := img.Bounds().Size()
	if longest := max(size.X, size.Y); longest > most {
		size = image.Pt(max(1, size.X*most/longest), max(1, size.Y*most/longest))
	}
	size = image.Pt(size.X*max(1, least/size.X), size.Y*max(1, least/size.Y))
	fitted := image.NewRGBA(image.Rectangle{Max: size})
	scalerFor(img, fitted.Rect).Scale(fitted, fitted.Rect, img, img.Bounds(), draw.Src, nil)
	return fitted
}

func paint(property string, c color.NRGBA) string {
	s := fmt.Sprintf("%s='#%02x%02x%02x'", property, c.R, c.G, c.B)
	if c.A < 255 {
		s += fmt.Sprintf(" %s-opacity='%.2f'", property, float64(c.A)/255)
	}
	return s
}
