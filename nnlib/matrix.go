package nnlib

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// view and dense convert between gonum's matrices and the search's, without copying.

func view(m *mat.Dense) nearest.Rows {
	raw := m.RawMatrix()
	return nearest.Rows{Data: raw.Data, N: raw.Rows, Cols: raw.Cols, Stride: raw.Stride}
}

// dense takes compact rows, such as a Clone.
func dense(r nearest.Rows) *mat.Dense {
	if r.N == 0 || r.Cols == 0 {
		return &mat.Dense{}
	}
	return mat.NewDense(r.N, r.Cols, r.Data)
}

// gather copies rows, which must have one length, into a matrix.
func gather(what string, rows [][]float64) (nearest.Rows, error) {
	if len(rows) == 0 || len(rows[0]) == 0 {
		return nearest.Rows{}, fmt.Errorf("%s must have at least one row and one column", what)
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return nearest.Rows{}, fmt.Errorf("row %d of %s has %s, but row 1 has %d", i+1, what, sheet.Count(len(row), "value"), len(rows[0]))
		}
	}
	return nearest.Rows{Data: slices.Concat(rows...), N: len(rows), Cols: len(rows[0]), Stride: len(rows[0])}, nil
}

// split returns a copy of each row.
func split(r nearest.Rows) [][]float64 {
	r = r.Clone()
	rows := make([][]float64, r.N)
	for i := range rows {
		rows[i] = r.Row(i)
	}
	return rows
}

func cloneRows(rows [][]float64) [][]float64 {
	clone := slices.Clone(rows)
	for i, row := range clone {
		clone[i] = slices.Clone(row)
	}
	return clone
}

// pick copies the listed rows.
func pick(x nearest.Rows, rows []int) nearest.Rows {
	picked := nearest.NewRows(len(rows), x.Cols)
	for to, from := range rows {
		copy(picked.Row(to), x.Row(from))
	}
	return picked
}

// thin returns x or, if it has more than most rows, that many from all through it.
func thin(x nearest.Rows, most int) nearest.Rows {
	if x.N <= most {
		return x
	}
	rows := make([]int, most)
	for i := range rows {
		rows[i] = thinnedRow(i, most, x.N)
	}
	return pick(x, rows)
}

// thinnedRow returns the ith of count rows from all through n.
func thinnedRow(i, count, n int) int {
	// The offset keeps data that repeats at a fixed period from being sampled in step.
	return i*n/count + i*i/3%(n/count)
}

// The column statistics add in row order: gonum's sums differ from CPU to CPU in the last bit.

func columnMeans(x nearest.Rows) []float64 {
	// Summing the offsets from the first row gives a constant column its exact mean.
	first, means := x.Row(0), make([]float64, x.Cols)
	for i := range x.N {
		for c, v := range x.Row(i) {
			means[c] += v - first[c]
		}
	}
	for c := range means {
		means[c] = first[c] + means[c]/float64(x.N)
	}
	return means
}

func columnVariances(x nearest.Rows) []float64 {
	means, variances := columnMeans(x), make([]float64, x.Cols)
	for i := range x.N {
		for c, v := range x.Row(i) {
			variances[c] += float64((v - means[c]) * (v - means[c]))
		}
	}
	nearest.Divide(variances, float64(x.N))
	return variances
}

// columnRanges looks at the rows that thin would take, without copying them.
func columnRanges(x nearest.Rows, most int) (low, high []float64) {
	low, high = slices.Clone(x.Row(0)), slices.Clone(x.Row(0))
	count := min(most, x.N)
	for i := range count {
		for c, v := range x.Row(thinnedRow(i, count, x.N)) {
			low[c], high[c] = min(low[c], v), max(high[c], v)
		}
	}
	return low, high
}

func sum(v []float64) float64 {
	total := 0.0
	for _, term := range v {
		total += term
	}
	return total
}

// argmax returns the first index of the largest value.
func argmax[T int | float64](v []T) int {
	best := 0
	for i := range v {
		if v[i] > v[best] {
			best = i
		}
	}
	return best
}

func numberOrVector(v []float64) any {
	if len(v) == 1 {
		return v[0]
	}
	return v
}

func oneRow(v []float64) nearest.Rows {
	return nearest.Rows{Data: v, N: 1, Cols: len(v), Stride: len(v)}
}
