package fig

import (
	"fmt"
	"image"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/nnlab/nnlib"
)

// tiling places the cells of a lattice in the plane, with the first at (1, 1) and rows running down.
type tiling struct {
	nnlib.Grid
	fine bool // has a cell between every two units too, as the full U-matrix has
}

var hexRowPitch = math.Sqrt(3) / 2

func (t tiling) dims() (rows, cols int) {
	if t.fine {
		return 2*t.Rows - 1, 2*t.Cols - 1
	}
	return t.Rows, t.Cols
}

// width is the distance between neighbouring cells.
func (t tiling) width() float64 {
	if t.fine {
		return 0.5
	}
	return 1
}

// unit returns the place of unit j.
func (t tiling) unit(j int) point {
	x, y := t.Position(j)
	if t.Hex {
		return point{x + 1, y + hexRowPitch}
	}
	return point{x + 1, y + 1}
}

func (t tiling) centre(row, col int) point {
	if !t.fine {
		return t.unit(row*t.Cols + col)
	}
	return midpoint(t.unit(row/2*t.Cols+col/2), t.unit((row+1)/2*t.Cols+(col+1)/2))
}

// corners returns the outline of a cell, made larger or smaller by the given factor.
func (t tiling) corners(centre point, factor float64) []point {
	half := t.width() / 2 * factor
	if !t.Hex {
		return rectangle(centre.minus(point{half, half}), centre.plus(point{half, half}))
	}
	hexagon := make([]point, 6)
	for i := range hexagon {
		hexagon[i] = centre.plus(heading(30 + 60*float64(i)).times(half / hexRowPitch))
	}
	return hexagon
}

// lay sets a figure's axes to the rows and columns of the lattice.
func (t tiling) lay(f *Figure) error {
	const mostUnits = 1_000_000
	if t.Rows < 1 || t.Cols < 1 || t.Rows > mostUnits/t.Cols {
		return fmt.Errorf("the grid is %d by %d; it needs from 1 to %d units", t.Rows, t.Cols, mostUnits)
	}
	f.x, f.y = axis{label: "column", whole: true, tight: true}, axis{label: "row", whole: true, tight: true, down: true}
	f.aspect, f.size = equal, vg.Point{X: min(60*vg.Length(t.Cols)+20, 380), Y: min(60*vg.Length(t.Rows), 260)}
	if t.Hex {
		f.x.last, f.y.pitch, f.frameless = float64(t.Cols)+0.5, hexRowPitch, true
	}
	for _, j := range []int{0, t.Cols - 1, min(2, t.Rows)*t.Cols - 1, t.Len() - 1} {
		f.include(t.corners(t.unit(j), 1)...)
	}
	if !t.Hex && max(t.Rows, t.Cols) > 20*min(t.Rows, t.Cols) {
		f.aspect = free // square cells would make a long chain a hairline
	}
	return nil
}

// paint fills every cell with its own colour, and rules between them if edge is a line.
func (t tiling) paint(p *pen, edge stroke, colorOf func(row, col int) rgba) {
	rows, cols := t.dims()
	if p.cell() < 1 { // too small for its shape to show, so a cell is a pixel
		img := image.NewNRGBA(image.Rect(0, 0, cols, rows))
		for i := range rows * cols {
			img.SetNRGBA(i%cols, i/cols, colorOf(i/cols, i%cols))
		}
		p.image(point{p.figure.x.low, p.figure.y.low}, point{p.figure.x.high, p.figure.y.high}, img)
		return
	}
	p.dense(rows*cols > mostVectorPoints)
	overlap := 1 + 0.5/float64(p.cell())/t.width() // or the page would show through the seams
	for i := range rows * cols {
		p.fill(colorOf(i/cols, i%cols), t.corners(t.centre(i/cols, i%cols), overlap))
	}
	for i := 0; i < rows*cols && edge.width > 0 && p.cell() > 6; i++ {
		p.outline(edge, t.corners(t.centre(i/cols, i%cols), 1))
	}
	p.dense(false)
}

// shade colours every cell by its value.
func (t tiling) shade(f *Figure, values mat.Matrix, scale colorScale) error {
	if err := t.lay(f); err != nil {
		return err
	}
	cells, span, err := readMatrix(values)
	if err != nil {
		return err
	}
	rows, cols := t.dims()
	if len(cells) != rows || len(cells[0]) != cols {
		return fmt.Errorf("there are %d by %d values for %d by %d cells", len(cells), len(cells[0]), rows, cols)
	}
	scale.join(span)
	f.scale = &scale
	f.add(func(p *pen) {
		scale := p.figure.scale
		if t.Hex {
			t.paint(p, stroke{}, func(row, col int) rgba { return scale.color(cells[row][col]) })
			return
		}
		first, last := t.corners(t.unit(0), 1)[0], t.corners(t.unit(t.Len()-1), 1)[2]
		p.image(first, last, scale.image(rows, cols, func(row, col int) float64 { return cells[row][col] }))
	})
	return nil
}

// write puts a text in the cell of each unit, as large as fits, and reports whether it could.
func (t tiling) write(p *pen, texts []string, ground func(j int) rgba) bool {
	const least, most = 5.5, 10
	size, room := min(most, p.cell()*0.6), p.cell()*0.88
	for _, s := range texts {
		if s != "" {
			size = min(size, keyText.Font.Size*room/max(keyText.Width(s), keyText.Height(s)))
		}
	}
	for j := 0; j < len(texts) && size >= least; j++ {
		p.text(sans(size, readableOn(ground(j))), t.unit(j), texts[j])
	}
	return size >= least
}

// cell returns the shorter side, on the page, of a unit square.
func (p *pen) cell() vg.Length { return min(p.unit(), p.Size().Y/vg.Length(p.plot.Y.Max-p.plot.Y.Min)) }
