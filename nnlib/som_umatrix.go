package nnlib

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// GrayImage returns, for each unit, the largest distance from its weights to those of a neighbour
// that shares a side with it. This is the book's picture, in which bright is far. It has the lattice's shape.
func (m *featureMap) GrayImage() *mat.Dense { return m.overNeighbors(slices.Max) }

// UMatrix is like GrayImage, but takes the mean distance to the neighbours.
func (m *featureMap) UMatrix() *mat.Dense {
	return m.overNeighbors(func(distances []float64) float64 {
		return rows.Sum(distances) / float64(len(distances))
	})
}

func (m *featureMap) overNeighbors(combine func(distances []float64) float64) *mat.Dense {
	image := rows.New(m.grid.Rows, m.grid.Cols)
	var distances []float64
	for j := range image.Data {
		distances = distances[:0]
		for _, k := range m.grid.Neighbors(j) {
			distances = append(distances, m.between(j, k))
		}
		if len(distances) > 0 {
			image.Data[j] = combine(distances)
		}
	}
	return image.Dense()
}

func (m *featureMap) between(j, k int) float64 {
	return rows.Distance(m.weights.Row(j), m.weights.Row(k))
}

// FullUMatrix has 2·Rows − 1 by 2·Cols − 1 cells. The unit in row r and column c
// has cell (2r, 2c), with its UMatrix value, and the cell halfway between two
// neighbours has their distance. On a rectangle, the cell between four units has
// the mean of the two diagonals over √2. Links that wrap round have no cell.
func (m *featureMap) FullUMatrix() *mat.Dense {
	if m.grid.Len() == 0 {
		return &mat.Dense{}
	}
	open, means := m.grid, m.UMatrix()
	open.Wrap = false
	full := mat.NewDense(2*open.Rows-1, 2*open.Cols-1, nil)
	for j := range open.Len() {
		row, col := open.lattice().Cell(j)
		full.Set(2*row, 2*col, means.At(row, col))
		for _, k := range open.Neighbors(j) {
			otherRow, otherCol := open.lattice().Cell(k)
			full.Set(row+otherRow, col+otherCol, m.between(j, k))
		}
		if below := j + open.Cols; !open.Hex && row+1 < open.Rows && col+1 < open.Cols {
			full.Set(2*row+1, 2*col+1, (m.between(j, below+1)+m.between(j+1, below))/(2*math.Sqrt2))
		}
	}
	return full
}

// ComponentPlanes returns a picture for each column of the data: that weight of
// every unit, in the lattice's shape and the data's raw units.
func (m *featureMap) ComponentPlanes() []*mat.Dense {
	raw, planes := m.rawWeights(), make([]*mat.Dense, m.weights.Cols)
	for c := range planes {
		planes[c] = mat.NewDense(m.grid.Rows, m.grid.Cols, mat.Col(nil, c, raw.Dense()))
	}
	return planes
}
