package fig

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"reflect"
	"slices"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"
)

// isNil also sees a nil pointer inside an interface.
func isNil(v any) bool {
	value := reflect.ValueOf(v)
	return !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil()
}

// readMatrix checks a matrix, and returns a copy of its rows and the range of its values.
func readMatrix(m mat.Matrix) (rows [][]float64, values span, err error) {
	if isNil(m) {
		return nil, values, errors.New("the matrix is nil")
	}
	if r, c := m.Dims(); r == 0 || c == 0 {
		return nil, values, errors.New("the matrix is empty")
	}
	rows = rowsOf(m)
	for i, row := range rows {
		if err := checkValues(numbered("row", i), row...); err != nil {
			return nil, values, err
		}
		values.add(row...)
	}
	return rows, values, nil
}

// Heatmap colours each cell of a matrix by its value, with row 1 at the top, and writes the
// values in where they fit. [Figure.XNames] and [Figure.YNames] name the columns and rows.
func Heatmap(m mat.Matrix) *Figure {
	return build("a heat map", func(f *Figure) error { return f.addHeat(m) })
}

func (f *Figure) addHeat(m mat.Matrix) error {
	const mostCells = 1000 // each way
	rows, values, err := readMatrix(m)
	if err != nil {
		return err
	}
	r, c := len(rows), len(rows[0])
	f.scale = &colorScale{span: values, whole: !slices.ContainsFunc(rows, func(row []float64) bool { return !allWhole(row) })}
	if values.low < 0 && values.high > 0 {
		f.scale.ramp = diverging
	} else if f.scale.whole && values.low == 0 {
		f.scale.ramp = blues
	}
	f.x, f.y = axis{label: "column", whole: true, tight: true}, axis{label: "row", whole: true, tight: true, down: true}
	f.size = vg.Point{X: min(max(36*vg.Length(c), 70), 340), Y: min(max(28*vg.Length(r), 60), 260)}
	shownRows, shownCols := thin(r, mostCells), thin(c, mostCells)
	if r > mostCells || c > mostCells {
		f.Note(fmt.Sprintf("Thinned: %d×%d of the %d×%d cells are shown.", len(shownRows), len(shownCols), r, c))
	}
	first, last := point{0.5, 0.5}, point{float64(c) + 0.5, float64(r) + 0.5}
	f.add(func(p *pen) {
		p.image(first, last, p.figure.scale.image(len(shownRows), len(shownCols), func(i, j int) float64 { return rows[shownRows[i]][shownCols[j]] }))
		p.writeCells(rows)
	}, first, last)
	return nil
}

func allWhole(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) })
}

func (p *pen) writeCells(rows [][]float64) {
	size := min(9, p.Size().Y/vg.Length(len(rows))*0.7)
	if size < 6 || p.unit() < 8 {
		return
	}
	for _, row := range rows {
		for _, v := range row {
			size = min(size, 9*(p.unit()-2)/keyText.Width(short(v)))
		}
	}
	for i, row := range rows {
		for j, v := range row {
			if size >= 6 {
				p.text(sans(size, readableOn(p.figure.scale.color(v))), point{float64(j + 1), float64(i + 1)}, short(v))
			}
		}
	}
}

// image fills the rectangle between two corners with the part of img that the frame shows.
func (p *pen) image(a, b point, img image.Image) {
	from, to := p.at(a), p.at(b)
	whole := vg.Rectangle{Min: vg.Point{X: min(from.X, to.X), Y: min(from.Y, to.Y)}, Max: vg.Point{X: max(from.X, to.X), Y: max(from.Y, to.Y)}}
	if p.Contains(whole.Min) && p.Contains(whole.Max) {
		p.DrawImage(whole, img)
		return
	}
	pixel := func(at vg.Point) image.Point {
		return image.Pt(int((at.X-p.Min.X)*canvas.PixelsPerPoint), int((p.Max.Y-at.Y)*canvas.PixelsPerPoint))
	}
	visible := image.NewRGBA(image.Rectangle{Min: pixel(p.Min), Max: pixel(p.Max)}.Canon())
	xdraw.NearestNeighbor.Scale(visible, image.Rectangle{Min: pixel(whole.Min), Max: pixel(whole.Max)}.Canon(), img, img.Bounds(), xdraw.Src, nil)
	p.DrawImage(p.Rectangle, visible)
}

// Image shows a picture, such as a photograph, with its colours exactly as they are.
func Image(img image.Image) *Figure {
	return build("an image", func(f *Figure) error {
		if isNil(img) || img.Bounds().Empty() {
			return errors.New("the image is empty")
		}
		f.blank()
		f.y.down, f.size = true, vg.Point{X: 300, Y: 220}
		corner := point{float64(img.Bounds().Dx()), float64(img.Bounds().Dy())}
		f.add(func(p *pen) { p.image(point{}, corner, img) }, point{}, corner)
		return nil
	})
}

// blank makes the figure a sheet to draw on: no axes, no margin and equal aspect.
func (f *Figure) blank() {
	f.bare, f.aspect, f.x.tight, f.y.tight = true, equal, true, true
}

// Bitmaps draws each row of a matrix as a little picture of the given width, black for the
// highest value and white for the lowest. Where values are negative, those are red and the
// positive ones blue. The pictures are numbered unless labels name them.
func Bitmaps(m mat.Matrix, width int, labels ...string) *Figure {
	return build("patterns as bitmaps", func(f *Figure) error {
		const mostBitmaps, perRow = 120, 10
		rows, values, err := readMatrix(m)
		if err != nil {
			return err
		}
		if err := checkBitmapWidth(len(rows[0]), width); err != nil {
			return err
		}
		if len(labels) > 0 && len(labels) != len(rows) {
			return fmt.Errorf("there are %d labels for %d bitmaps", len(labels), len(rows))
		}
		if len(rows) > mostBitmaps {
			f.Note(fmt.Sprintf("The first %d of %d are shown.", mostBitmaps, len(rows)))
			rows = rows[:mostBitmaps]
		}
		scale := colorScale{span: values, ramp: inks}
		scale.add(0)
		if values.low < 0 {
			scale.ramp = diverging
			f.explain(key{name: "positive", patch: scale.colorAt(levels * 7 / 8)})
			f.explain(key{name: "negative", patch: scale.colorAt(levels / 8)})
		}
		f.columns = min(len(rows), perRow)
		if len(rows) > 4*perRow {
			f.columns = 15
		}
		for i, row := range rows {
			tile := bitmap(row, width, scale).Title(fmt.Sprint(i + 1))
			if len(labels) > 0 {
				tile.title = labels[i]
			}
			f.panels = append(f.panels, tile)
		}
		return nil
	})
}

func checkBitmapWidth(values, width int) error {
	if width < 1 || values%width != 0 {
		return fmt.Errorf("rows of %d values cannot be cut into lines of %d", values, width)
	}
	return nil
}

func bitmap(values []float64, width int, scale colorScale) *Figure {
	height := len(values) / width
	scale.hidden = true
	corner := point{float64(width), float64(height)}
	f := &Figure{scale: &scale, size: vg.Point{X: max(56, 11*vg.Length(min(width/height, 20))), Y: 56}}
	f.blank()
	f.y.down = true
	f.add(func(p *pen) {
		p.image(point{}, corner, p.figure.scale.image(height, width, func(row, col int) float64 { return values[row*width+col] }))
		if rule := (stroke{color: silver, width: 0.4}); p.unit() >= 7.5 {
			for x := 1.0; x < corner.x; x++ {
				p.line(rule, point{x, 0}, point{x, corner.y})
			}
			for y := 1.0; y < corner.y; y++ {
				p.line(rule, point{0, y}, point{corner.x, y})
			}
		}
		p.outline(stroke{color: gray, width: 0.6}, rectangle(point{}, corner))
	}, point{}, corner)
	return f
}

// Columns sets how many panels of a grid, or how many bitmaps, stand in a row.
func (f *Figure) Columns(n int) *Figure {
	if f == nil || f.panels == nil {
		return f
	}
	regrouped := Grid(n, f.panels...)
	f.columns, f.err = regrouped.columns, cmp.Or(f.err, regrouped.err)
	return f
}

// bitmaps reports whether the figure is a grid of little pictures.
func (f *Figure) bitmaps() bool {
	return f != nil && f.panels != nil && f.panels[0].bare && f.panels[0].scale != nil && f.panels[0].scale.hidden
}
