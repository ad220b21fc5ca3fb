package canvas

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/golang/freetype/raster"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/fixed"
)

const (
	// ScreenDPI is the resolution of GIF files, and of PNG files unless another is asked for.
	ScreenDPI = 144
	// PixelsPerPoint is the same resolution.
	PixelsPerPoint = ScreenDPI / 72

	unitsPerInch = 72 * unitsPerPoint
	subpixels    = 64 // FreeType's grid
	shades       = 7  // of an edge pixel; more would hardly show, and would compress badly
	phases       = 4  // places within a pixel, each way, at which a symbol is rendered
)

// Image returns the drawing as pixels.
func (c *Canvas) Image(dpi int) *image.RGBA {
	r := newRaster(c.size, dpi)
	r.img.Pix[0] = 255
	for n := 1; n < len(r.img.Pix); n *= 2 {
		copy(r.img.Pix[n:], r.img.Pix[:n])
	}
	return r.paint(c.ops)
}

// rasterizer paints with FreeType's scan converter, which works in whole numbers and
// visits only the pixels that a shape touches.
type rasterizer struct {
	dpi   int
	img   *image.RGBA
	scan  *raster.Rasterizer
	masks map[maskKey][]raster.Span
}

type maskKey struct {
	symbol *Symbol
	linear [4]int
	phase  image.Point
}

func newRaster(size image.Point, dpi int) *rasterizer {
	size = size.Mul(dpi).Div(unitsPerInch)
	scan := raster.NewRasterizer(size.X, size.Y)
	scan.UseNonZeroWinding = true
	return &rasterizer{dpi: dpi, img: image.NewRGBA(image.Rectangle{Max: size}), scan: scan,
		masks: map[maskKey][]raster.Span{}}
}

func (r *rasterizer) toSubpixels(p image.Point) image.Point {
	return p.Mul(subpixels * r.dpi).Div(unitsPerInch)
}

// nearest rounds a place in parts of a grid unit to one in parts of a pixel.
func (r *rasterizer) nearest(p image.Point, perUnit, perPixel int) image.Point {
	perInch := perUnit * unitsPerInch
	return p.Mul(perPixel * r.dpi).Add(image.Pt(perInch/2, perInch/2)).Div(perInch)
}

func (r *rasterizer) paint(ops []op) *image.RGBA {
	for _, o := range ops {
		painter := raster.PainterFunc(func(spans []raster.Span, _ bool) { r.blend(spans, image.Point{}, o.color) })
		flush := func() {
			r.scan.Rasterize(painter)
			r.scan.Clear()
		}
		switch {
		case o.image != nil:
			box := image.Rectangle{Min: r.nearest(o.box.Min, 1, 1), Max: r.nearest(o.box.Max, 1, 1)}
			scalerFor(o.image, box).Scale(r.img, box, o.image, o.image.Bounds(), draw.Over, nil)
		case o.uses != nil:
			r.stamp(o)
		case o.width == 0:
			o.outline.polylines(r.toSubpixels, func(line []image.Point) { addPolygon(r.scan, line...) })
			flush()
		default:
			r.stroke(o, flush)
		}
	}
	return r.img
}

// scalerFor keeps the pixels of an enlarged image square, and averages those of a reduced photograph.
func scalerFor(img image.Image, box image.Rectangle) draw.Scaler {
	if _, paletted := img.(*image.Paletted); paletted || box.Dx() >= img.Bounds().Dx() {
		return draw.NearestNeighbor
	}
	return draw.BiLinear
}

func addPolygon(scan *raster.Rasterizer, corners ...image.Point) {
	at := func(p image.Point) fixed.Point26_6 {
		return fixed.Point26_6{X: fixed.Int26_6(p.X), Y: fixed.Int26_6(p.Y)}
	}
	scan.Start(at(corners[len(corners)-1]))
	for _, p := range corners {
		scan.Add1(at(p))
	}
}

// stroke covers each piece of a line with a rectangle, and fills the wedge at each bend.
func (r *rasterizer) stroke(o op, flush func()) {
	const piecesAtOnce = 24 // the scan converter slows down as its rows fill
	radius := float64(o.width*subpixels*r.dpi) / unitsPerInch / 2
	var pattern []int
	for _, dash := range o.dashes {
		pattern = append(pattern, r.toSubpixels(image.Pt(dash, 0)).X)
	}
	pieces := 0
	o.outline.polylines(r.toSubpixels, func(whole []image.Point) {
		for _, line := range dashed(whole, pattern) {
			closed := len(line) > 3 && line[0] == line[len(line)-1]
			if closed {
				line = append(slices.Clip(line), line[1]) // go round the last corner too
			}
			var before image.Point
			for i, b := range line[1:] {
				a := line[i]
				if a == b {
					continue
				}
				along := b.Sub(a)
				side := scaled(image.Pt(-along.Y, along.X), radius/length(along))
				if !closed || i+2 < len(line) {
					addPolygon(r.scan, a.Add(side), b.Add(side), b.Sub(side), a.Sub(side))
				}
				if turn := before.X*side.Y - before.Y*side.X; turn > 0 {
					addPolygon(r.scan, a, a.Sub(side), a.Sub(before))
				} else if turn < 0 {
					addPolygon(r.scan, a, a.Add(before), a.Add(side))
				}
				before = side
				pieces++
				if pieces%piecesAtOnce == 0 {
					flush()
				}
			}
		}
	})
	flush()
}

func length(p image.Point) float64 { return math.Sqrt(float64(p.X*p.X + p.Y*p.Y)) }

func scaled(p image.Point, by float64) image.Point {
	return image.Pt(int(math.Round(float64(p.X)*by)), int(math.Round(float64(p.Y)*by)))
}

// dashed cuts a line into the parts that a dash pattern inks.
func dashed(line []image.Point, pattern []int) [][]image.Point {
	if len(pattern) == 0 {
		return [][]image.Point{line}
	}
	var dashes [][]image.Point
	dash := []image.Point{line[0]}
	n, left := 0, pattern[0]
	for i, b := range line[1:] {
		along := b.Sub(line[i])
		total, done := int(length(along)), 0
		for total-done > left {
			done += left
			cut := line[i].Add(along.Mul(done).Div(total))
			if n%2 == 0 {
				dashes = append(dashes, append(dash, cut))
			}
			n++
			dash = []image.Point{cut}
			left = pattern[n%len(pattern)]
		}
		left -= total - done
		dash = append(dash, b)
	}
	if n%2 == 0 {
		dashes = append(dashes, dash)
	}
	return dashes
}

func (r *rasterizer) stamp(o op) {
	for _, u := range o.uses {
		at := r.nearest(o.place.origin.Mul(1000).Add(o.place.thousandths(u.at)), 1000, phases)
		key := maskKey{u.symbol, o.place.linear, image.Pt(at.X%phases, at.Y%phases)}
		mask, ok := r.masks[key]
		if !ok {
			mask = r.mask(key)
			r.masks[key] = mask
		}
		r.blend(mask, at.Div(phases), o.color)
	}
}

// mask renders a symbol in the middle of the page and returns its spans about its own origin.
func (r *rasterizer) mask(key maskKey) (mask []raster.Span) {
	middle := r.img.Rect.Max.Div(2)
	origin := middle.Mul(subpixels).Add(key.phase.Mul(subpixels / phases))
	key.symbol.outline.polylines(func(p image.Point) image.Point {
		return r.toSubpixels(placement{linear: key.linear}.thousandths(p)).Div(1000).Add(origin)
	}, func(line []image.Point) { addPolygon(r.scan, line...) })
	r.scan.Rasterize(raster.PainterFunc(func(spans []raster.Span, _ bool) {
		for _, s := range spans {
			mask = append(mask,
				raster.Span{Y: s.Y - middle.Y, X0: s.X0 - middle.X, X1: s.X1 - middle.X, Alpha: s.Alpha})
		}
	}))
	r.scan.Clear()
	return mask
}

func (r *rasterizer) blend(spans []raster.Span, offset image.Point, ink color.NRGBA) {
	size := r.img.Rect.Max
	for _, s := range spans {
		y, from, to := s.Y+offset.Y, max(s.X0+offset.X, 0), min(s.X1+offset.X, size.X)
		alpha := (s.Alpha*shades + 0x8000) >> 16 * uint32(ink.A) / shades
		if y < 0 || y >= size.Y || from >= to || alpha == 0 {
			continue
		}
		row := r.img.Pix[y*r.img.Stride+4*from : y*r.img.Stride+4*to]
		if alpha == 255 {
			row[0] = ink.R
			row[1] = ink.G
			row[2] = ink.B
			row[3] = 255
			for n := 4; n < len(row); n *= 2 {
				copy(row[n:], row[:n])
			}
			continue
		}
		over := [4]uint32{uint32(ink.R) * alpha, uint32(ink.G) * alpha, uint32(ink.B) * alpha, 255 * alpha}
		for i, under := range row {
			row[i] = uint8((over[i%4] + uint32(under)*(255-alpha) + 127) / 255)
		}
	}
}
