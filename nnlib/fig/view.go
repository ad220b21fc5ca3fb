package fig

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/internal/exact"
	"github.com/nnlab-go/nnlab/nnlib"
)

// view takes vectors of the data's space to points of the page's plane. A nil view is for two columns.
type view struct {
	columns int
	mean    []float64
	axes    [2][]float64 // principal directions, where there are more than two columns
}

func (v *view) width() int {
	if v == nil {
		return 2
	}
	return v.columns
}

func (v *view) projected() bool { return v.width() > 2 }

func (v *view) point(x []float64) (p point) {
	switch v.width() {
	case 1:
		return point{x[0], 0}
	case 2:
		return point{x[0], x[1]}
	}
	for c, value := range x {
		p.x += (value - v.mean[c]) * v.axes[0][c]
		p.y += (value - v.mean[c]) * v.axes[1][c]
	}
	return p
}

// place checks vectors and returns their points. Two numbers are always a point of the plane itself.
func (f *Figure) place(what string, vectors ...[]float64) ([]point, error) {
	points := make([]point, len(vectors))
	for i, x := range vectors {
		if err := checkValues(what, x...); err != nil {
			return nil, err
		}
		switch len(x) {
		case 2:
			points[i] = point{x[0], x[1]}
		case f.view.width():
			points[i] = f.view.point(x)
		default:
			return nil, fmt.Errorf("%s has %d values, and this figure's points have %d", what, len(x), f.view.width())
		}
	}
	return points, nil
}

// look sets the figure's view and axes to suit the data.
func (f *Figure) look(ds *nnlib.Dataset) error {
	if err := ds.Check(); err != nil {
		return err
	}
	_, cols := ds.X.Dims()
	name := func(c int) string {
		label := ds.ColumnName(c)
		if letter, ok := strings.CutSuffix(label, strconv.Itoa(c+1)); ok && slices.Contains([]string{"x", "y", "h"}, letter) {
			label = indexed(letter, c) // as the library names inputs, outputs and hidden units
		}
		if ds.Scaler != nil {
			label += " (scaled)"
		}
		return label
	}
	f.view, f.firstMark = &view{columns: cols}, marker{yellow, 5, star, true}
	switch cols {
	case 1:
		f.x.label, f.y.hidden = name(0), true
	case 2:
		f.x.label, f.y.label = name(0), name(1)
	default:
		shares, err := f.view.findPlane(ds.X)
		if err != nil {
			return err
		}
		f.x.label, f.y.label = fmt.Sprintf("PC 1 (%.0f%% of variance)", 100*shares[0]), fmt.Sprintf("PC 2 (%.0f%%)", 100*shares[1])
		f.Note(fmt.Sprintf("%d columns, projected on two principal components (PC).", cols))
	}
	return nil
}

// findPlane finds the two directions of most variance, and returns the share of it that each
// has. A plane to look at need not be exact, so a large table is sampled.
func (v *view) findPlane(x *mat.Dense) (shares [2]float64, err error) {
	const wide = 200
	rows, cols := x.Dims()
	chosen := thin(rows, 5000)
	if cols > wide {
		chosen = thin(rows, wide)
	}
	sample := mat.NewDense(max(len(chosen), 2), cols, nil)
	v.mean = make([]float64, cols)
	for _, row := range chosen {
		floats.AddScaled(v.mean, 1/float64(len(chosen)), x.RawRowView(row))
	}
	size := 1 / largest
	for i, row := range chosen {
		centred := floats.SubTo(sample.RawRowView(i), x.RawRowView(row), v.mean)
		size = max(size, floats.Norm(centred, math.Inf(1)))
	}
	sample.Scale(1/size, sample) // so that squares neither overflow nor vanish

	// The smaller of the two products of the sample with itself has the same leading eigenvalues.
	var product mat.SymDense
	if cols > wide {
		product.SymOuterK(1, sample)
	} else {
		product.SymOuterK(1, sample.T())
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(&product, true) {
		return shares, errors.New("the data's principal components could not be found")
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	values := eigen.Values(nil)
	for k := range v.axes {
		j := len(values) - 1 - k
		direction := mat.VecDenseCopyOf(vectors.ColView(j))
		if cols > wide {
			direction = mat.NewVecDense(cols, nil)
			direction.MulVec(sample.T(), vectors.ColView(j))
		}
		v.axes[k] = make([]float64, cols)
		if total := floats.Sum(values); values[j] > total*1e-14 {
			shares[k] = values[j] / total
			floats.ScaleTo(v.axes[k], 1/direction.Norm(2), direction.RawVector().Data)
		}
		if floats.Max(v.axes[k]) < -floats.Min(v.axes[k])-1e-9 { // the sign is arbitrary, so fix it
			floats.Scale(-1, v.axes[k])
		}
	}
	return shares, nil
}

// thin returns the indices below n or, if they are more than most, one drawn from each of
// that many equal stretches.
func thin(n, most int) []int {
	chosen := make([]int, min(n, most))
	random := exact.Rand(1)
	for i := range chosen {
		from, to := i*n/len(chosen), (i+1)*n/len(chosen)
		chosen[i] = from + random.IntN(to-from)
	}
	return chosen
}

// rowsOf returns copies of a matrix's rows.
func rowsOf(m mat.Matrix) [][]float64 {
	n, _ := m.Dims()
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = mat.Row(nil, i, m)
	}
	return rows
}

// indicesIn returns the place of each label among names, or -1.
func indicesIn(names, labels []string) []int {
	places := make(map[string]int, len(names))
	for i, name := range slices.Backward(names) {
		places[name] = i + 1
	}
	indices := make([]int, len(labels))
	for i, label := range labels {
		indices[i] = places[label] - 1
	}
	return indices
}
