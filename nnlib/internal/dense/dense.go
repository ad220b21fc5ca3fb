// Package dense multiplies matrices quickly. Each entry has the bits of the plain loop, which starts
// at 0 and adds rounded products in order.
package dense

import (
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/simd"
	"github.com/nnlab-go/nnlab/nnlib/internal/vector"
)

const lanes = simd.BlockUnits

// Multiplier keeps the room that products need, so that it allocates only when they grow. It serves one goroutine.
// Each method takes the size of the product from c, and leaves out any further rows and columns of b.
type Multiplier struct {
	blocks     []float64 // the right factor, in the layout of simd.Loops.Dots
	transposed []float64 // the left factor of ATB
	sums       []float64
	four       [simd.RowsAtOnce][]float64
}

// ABT sets c = a·bᵀ.
func (m *Multiplier) ABT(c, a, b *rows.Matrix) {
	if a.N < simd.RowsAtOnce {
		for i := range a.N {
			dots(c.Row(i), a.Row(i), b)
		}
		return
	}
	m.packTransposed(b, c.Cols)
	m.multiply(c, a)
}

// AB sets c = a·b.
func (m *Multiplier) AB(c, a, b *rows.Matrix) {
	if a.N < simd.RowsAtOnce {
		for i := range a.N {
			sum := c.Row(i)
			clear(sum)
			for k, factor := range a.Row(i) {
				vector.AddScaled(sum, factor, b.Row(k))
			}
		}
		return
	}
	m.pack(b, c.Cols)
	m.multiply(c, a)
}

// ATB sets c = aᵀ·b.
func (m *Multiplier) ATB(c, a, b *rows.Matrix) {
	if a.N < simd.RowsAtOnce {
		for i := range c.N {
			clear(c.Row(i))
		}
		for k := range a.N {
			x := b.Row(k)
			for i, factor := range a.Row(k) {
				vector.AddScaled(c.Row(i), factor, x)
			}
		}
		return
	}
	m.transposed = resized(m.transposed, a.N*a.Cols)
	for k := range a.N {
		for i, v := range a.Row(k) {
			m.transposed[i*a.N+k] = v
		}
	}
	m.pack(b, c.Cols)
	m.multiply(c, &rows.Matrix{Data: m.transposed, N: a.Cols, Cols: a.N, Stride: a.N})
}

// dots sets each sum to the product of x and a row of w. Four sums at a time keep the CPU busy.
func dots(sums, x []float64, w *rows.Matrix) {
	j := 0
	for ; j+4 <= len(sums); j += 4 {
		w0, w1, w2, w3 := w.Row(j)[:len(x)], w.Row(j + 1)[:len(x)], w.Row(j + 2)[:len(x)], w.Row(j + 3)[:len(x)]
		var s0, s1, s2, s3 float64
		for k, v := range x {
			s0 += float64(v * w0[k])
			s1 += float64(v * w1[k])
			s2 += float64(v * w2[k])
			s3 += float64(v * w3[k])
		}
		*(*[4]float64)(sums[j:]) = [4]float64{s0, s1, s2, s3}
	}
	for ; j < len(sums); j++ {
		sums[j] = rows.Dot(x, w.Row(j))
	}
}

// pack lays the first columns of b side by side, a lane each. Spare lanes keep old values, whose sums nobody reads.
func (m *Multiplier) pack(b *rows.Matrix, columns int) {
	m.blocks = resized(m.blocks, roundUp(columns, lanes)*b.N)
	for k := range b.N {
		row := b.Row(k)[:columns]
		for j := 0; j < columns; j += lanes {
			copy(m.blocks[j*b.N+k*lanes:][:lanes], row[j:])
		}
	}
}

// packTransposed lays the first rows of b side by side, a lane each.
func (m *Multiplier) packTransposed(b *rows.Matrix, count int) {
	m.blocks = resized(m.blocks, roundUp(count, lanes)*b.Cols)
	for j := 0; j < count; j += 4 {
		lines := m.blocks[j/lanes*lanes*b.Cols+j%lanes:]
		w0 := b.Row(j)
		w1, w2, w3 := b.Row(min(j+1, count-1)), b.Row(min(j+2, count-1)), b.Row(min(j+3, count-1))
		for k, v := range w0 {
			line := (*[4]float64)(lines[k*lanes:])
			line[0] = v
			line[1] = w1[k]
			line[2] = w2[k]
			line[3] = w3[k]
		}
	}
}

// multiply sets c to the product of a and the packed factor.
func (m *Multiplier) multiply(c, a *rows.Matrix) {
	width := roundUp(c.Cols, lanes/2)
	m.sums = resized(m.sums, simd.RowsAtOnce*width)
	for i := 0; i < a.N; i += simd.RowsAtOnce {
		for r := range m.four {
			m.four[r] = a.Row(min(i+r, a.N-1))
		}
		simd.Active.Dots(m.sums, m.blocks, &m.four)
		for r := range min(simd.RowsAtOnce, a.N-i) {
			copy(c.Row(i+r), m.sums[r*width:])
		}
	}
}

func resized(room []float64, size int) []float64 { return slices.Grow(room[:0], size)[:size] }

func roundUp(n, step int) int { return (n + step - 1) / step * step }
