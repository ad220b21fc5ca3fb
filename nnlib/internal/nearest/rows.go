// Package nearest finds winners and moves weights for every network.
//
// Metric.Cost, a plain loop, defines every result. The rest reaches the same
// bits sooner, on any CPU and with any number of threads.
package nearest

import "unsafe"

// Rows is a view of a row-major matrix.
type Rows struct {
	Data            []float64
	N, Cols, Stride int
}

// NewRows returns n rows of zeros.
func NewRows(n, cols int) Rows {
	return Rows{make([]float64, n*cols), n, cols, cols}
}

// Row returns row i, without copying it.
func (r *Rows) Row(i int) []float64 {
	start := i * r.Stride
	return r.Data[start : start+r.Cols : start+r.Cols]
}

// Clone returns a compact copy.
func (r Rows) Clone() Rows {
	clone := NewRows(r.N, r.Cols)
	for i := range r.N {
		copy(clone.Row(i), r.Row(i))
	}
	return clone
}

// Prefetch hints that the listed rows of a matrix will be read soon.
func Prefetch[T any](matrix []T, stride, cols int, rows []int) {
	// Less than this stays in the cache, and the CPU follows a longer row by itself.
	const cached, longest = 1 << 18, 2048
	if size := int(unsafe.Sizeof(matrix[0])); len(matrix)*size > cached {
		kernel.prefetch((*byte)(unsafe.Pointer(&matrix[0])), stride*size, min(cols*size, longest), rows)
	}
}

// Prefetch hints that the listed rows will be read soon.
func (r Rows) Prefetch(rows []int) { Prefetch(r.Data, r.Stride, r.Cols, rows) }

// MaxAbs returns the largest absolute value, or NaN if any value is NaN.
func (r Rows) MaxAbs() float64 {
	if r.N <= chunkOf(r.Cols) {
		return r.maxAbs(0, r.N)
	}
	return r.Scan(r.Cols, func() func(int, int) { return func(int, int) {} })
}

// Scan is Share over the rows, and also returns MaxAbs. It looks at each range
// just after the worker, while that is in the cache, so the worker may meet NaNs.
func (r Rows) Scan(work int, newWorker func() func(from, to int)) (maxAbs float64) {
	return r.scan(chunkOf(work), newWorker)
}

func (r Rows) scan(chunk int, newWorker func() func(from, to int)) float64 {
	const cached = 1 << 13 // values
	step, parts := tileRows*max(cached/(tileRows*max(r.Cols, 1)), 1), make([]float64, 1+r.N/chunk)
	inChunks(r.N, chunk, func() func(from, to int) {
		do := newWorker()
		return func(from, to int) {
			largest := 0.0
			for i := from; i < to; i += step {
				do(i, min(i+step, to))
				largest = max(largest, r.maxAbs(i, min(i+step, to)))
			}
			parts[from/chunk] = largest
		}
	})
	return kernel.maxAbs(parts)
}

func (r Rows) maxAbs(from, to int) (largest float64) {
	if r.Stride == r.Cols {
		return kernel.maxAbs(r.Data[from*r.Cols : to*r.Cols])
	}
	for i := from; i < to; i++ {
		largest = max(largest, kernel.maxAbs(r.Row(i)))
	}
	return largest
}

// Part returns rows [from, to), without copying them.
func (r Rows) Part(from, to int) Rows {
	return Rows{r.Data[from*r.Stride:], to - from, r.Cols, r.Stride}
}
