// Package nearest finds the winners of a competitive layer, and moves its weights.
//
// Plain loops, such as Metric.Cost, define every result. The rest reaches the same
// bits sooner, on any CPU and with any number of threads.
package nearest

import "github.com/nnlab-go/nnlab/nnlib/internal/simd"

// The layouts of package simd.
const (
	blockUnits = simd.BlockUnits
	rowsAtOnce = simd.RowsAtOnce
	tileRows   = simd.TileRows
	groupUnits = simd.GroupUnits
)
