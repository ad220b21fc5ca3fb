// Package lattice is the geometry of a map's units. It counts along a row in half
// columns, so that all distances are exact on hexagons too.
package lattice

// Lattice has the fields of nnlib.Grid.
type Lattice struct {
	Rows, Cols int
	Hex, Wrap  bool
}

// Cell returns the row and the column of unit j.
func (g Lattice) Cell(j int) (row, col int) { return j / max(g.Cols, 1), j % max(g.Cols, 1) }

// Parity is 1 for the rows that are shifted by half a column, which are the odd rows of hexagons, and otherwise 0.
func (g Lattice) Parity(row int) int {
	if g.Hex {
		return row % 2
	}
	return 0
}

// Halves returns a unit's place along its row, in half columns.
func (g Lattice) Halves(row, col int) int { return 2*col + g.Parity(row) }

// RowGapSquared returns the square of the distance from one row to the next.
func (g Lattice) RowGapSquared() float64 {
	if g.Hex {
		return 0.75
	}
	return 1
}

// Gap returns the size of a difference along an axis of the given length.
func (g Lattice) Gap(difference, length int) int {
	size := max(difference, -difference)
	if g.Wrap {
		return min(size, length-size)
	}
	return size
}

// Offset returns how far apart two units are, in rows and in half columns.
func (g Lattice) Offset(j, k int) (rows, halves int) {
	rowJ, colJ := g.Cell(j)
	rowK, colK := g.Cell(k)
	return g.Gap(rowJ-rowK, g.Rows), g.Gap(g.Halves(rowJ, colJ)-g.Halves(rowK, colK), 2*g.Cols)
}

// Ring returns the radius of the smallest square or hexagon that reaches so far.
func (g Lattice) Ring(rows, halves int) int {
	if g.Hex {
		return rows + max(halves-rows, 0)/2
	}
	return max(rows, halves/2)
}

// SquaredDistance returns the square of the Euclidean distance between two units.
func (g Lattice) SquaredDistance(j, k int) float64 {
	rows, halves := g.Offset(j, k)
	return float64(float64(rows*rows)*g.RowGapSquared()) + float64(halves*halves)/4
}
