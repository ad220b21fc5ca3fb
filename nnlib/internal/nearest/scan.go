// Package nearest finds winners and moves weights for every network, and holds all of nnlib's speed tricks.
//
// Plain loops, such as Metric.Cost, define every result. The rest reaches the same
// bits sooner, on any CPU and with any number of threads.
package nearest

import (
	"unsafe"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// prefetchRows hints that the listed rows of a matrix will be read soon.
func prefetchRows[T any](matrix []T, stride, cols int, rows []int) {
	// Less than this stays in the cache, and the CPU follows a longer row by itself.
	const cached, longest = 1 << 18, 2048
	if size := int(unsafe.Sizeof(matrix[0])); len(matrix)*size > cached {
		kernel.prefetch((*byte)(unsafe.Pointer(&matrix[0])), stride*size, min(cols*size, longest), rows)
	}
}

// MaxAbs returns the largest absolute value, or NaN if any value is NaN.
func MaxAbs(r rows.Matrix) float64 {
	if r.N <= chunkOf(r.Cols) {
		return maxAbsOf(r, 0, r.N)
	}
	return Scan(r, r.Cols, func() func(int, int) { return func(int, int) {} })
}

// Scan is Share over the rows, and also returns MaxAbs. It looks at each range
// just after the worker, while that is in the cache, so the worker may meet NaNs.
func Scan(r rows.Matrix, work int, newWorker func() func(from, to int)) (maxAbs float64) {
	return scan(r, chunkOf(work), newWorker)
}

func scan(r rows.Matrix, chunk int, newWorker func() func(from, to int)) float64 {
	const cached = 1 << 13 // values
	step, parts := tileRows*max(cached/(tileRows*max(r.Cols, 1)), 1), make([]float64, 1+r.N/chunk)
	inChunks(r.N, chunk, func() func(from, to int) {
		do := newWorker()
		return func(from, to int) {
			largest := 0.0
			for i := from; i < to; i += step {
				do(i, min(i+step, to))
				largest = max(largest, maxAbsOf(r, i, min(i+step, to)))
			}
			parts[from/chunk] = largest
		}
	})
	return kernel.maxAbs(parts)
}

func maxAbsOf(r rows.Matrix, from, to int) (largest float64) {
	if r.Stride == r.Cols {
		return kernel.maxAbs(r.Data[from*r.Cols : to*r.Cols])
	}
	for i := from; i < to; i++ {
		largest = max(largest, kernel.maxAbs(r.Row(i)))
	}
	return largest
}
