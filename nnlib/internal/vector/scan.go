package vector

import (
	"github.com/nnlab-go/nnlab/nnlib/internal/parallel"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/simd"
)

// MaxAbs returns the largest absolute value, or NaN if any value is NaN.
func MaxAbs(x rows.Matrix) float64 {
	if x.N <= parallel.ChunkSize(x.Cols) {
		return maxAbsOf(x, 0, x.N)
	}
	return Scan(x, x.Cols, func() parallel.Worker { return func(int, int) {} })
}

// Scan is parallel.Share over the rows of x, and also returns their MaxAbs, so that large data is read only once.
// It looks at each range just after the worker, while that is in the cache. So the worker may meet NaNs.
func Scan(x rows.Matrix, work int, newWorker func() parallel.Worker) (maxAbs float64) {
	return ScanInChunks(x, parallel.ChunkSize(work), newWorker)
}

// ScanInChunks is Scan by parallel.InChunks. Within a chunk, the worker's ranges are whole tiles.
func ScanInChunks(x rows.Matrix, chunk int, newWorker func() parallel.Worker) (maxAbs float64) {
	const cached = 1 << 13 // values
	step := simd.TileRows * max(cached/(simd.TileRows*max(x.Cols, 1)), 1)
	ofChunks := make([]float64, 1+x.N/chunk)
	parallel.InChunks(x.N, chunk, func() parallel.Worker {
		do := newWorker()
		return func(from, to int) {
			largest := 0.0
			for i := from; i < to; i += step {
				do(i, min(i+step, to))
				largest = max(largest, maxAbsOf(x, i, min(i+step, to)))
			}
			ofChunks[from/chunk] = largest
		}
	})
	return simd.Active.MaxAbs(ofChunks)
}

func maxAbsOf(x rows.Matrix, from, to int) (largest float64) {
	if x.Stride == x.Cols {
		return simd.Active.MaxAbs(x.Data[from*x.Cols : to*x.Cols])
	}
	for i := from; i < to; i++ {
		largest = max(largest, simd.Active.MaxAbs(x.Row(i)))
	}
	return largest
}
