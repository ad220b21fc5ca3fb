package nearest

import (
	"iter"
	"math/bits"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// Shared is what a unit of an ART network has in common with the input x.
type Shared struct {
	Unit int
	// Overlap is |x ∧ w|, and Size is |w|.
	Overlap, Size float64
}

// Bits holds prototypes of 0 and 1 and the current pattern, 64 bits to a word.
type Bits struct {
	columns             int
	prototypes, pattern []uint64
	sizes               []int // |w| of each unit
}

// NewBits copies the prototypes.
func NewBits(w rows.Matrix) *Bits {
	b := &Bits{columns: w.Cols, pattern: make([]uint64, rows.CeilDiv(w.Cols, 64))}
	for j := range w.N {
		b.Present(w.Row(j))
		b.Append()
	}
	return b
}

// Present makes x the current pattern, and returns |x|.
func (b *Bits) Present(x []float64) float64 {
	for k := range b.pattern {
		var word uint64
		for c, v := range x[64*k : min(64*k+64, len(x))] {
			word |= uint64(int(v)) << (c & 63)
		}
		b.pattern[k] = word
	}
	return float64(countShared(b.pattern, b.pattern))
}

// Overlaps lists the units in order, with what each shares with the current pattern.
func (b *Bits) Overlaps() iter.Seq[Shared] {
	return func(yield func(Shared) bool) {
		for j, size := range b.sizes {
			overlap := float64(countShared(b.pattern, b.prototype(j)))
			if !yield(Shared{Unit: j, Overlap: overlap, Size: float64(size)}) {
				return
			}
		}
	}
}

// Append adds a unit whose prototype is the current pattern.
func (b *Bits) Append() {
	b.prototypes = append(b.prototypes, b.pattern...)
	b.sizes = append(b.sizes, countShared(b.pattern, b.pattern))
}

// And does w ← w ∧ x for unit j.
func (b *Bits) And(j int) {
	w := b.prototype(j)
	b.sizes[j] = countShared(b.pattern, w)
	for k, word := range b.pattern {
		w[k] &= word
	}
}

// Unit returns a copy of the prototype of unit j.
func (b *Bits) Unit(j int) []float64 {
	w, words := make([]float64, b.columns), b.prototype(j)
	for c := range w {
		w[c] = float64(words[c/64] >> (c % 64) & 1)
	}
	return w
}

// Rows returns a copy of the prototypes.
func (b *Bits) Rows() rows.Matrix {
	w := rows.New(len(b.sizes), b.columns)
	for j := range w.N {
		copy(w.Row(j), b.Unit(j))
	}
	return w
}

func (b *Bits) prototype(j int) []uint64 { return b.prototypes[j*len(b.pattern):][:len(b.pattern)] }

func countShared(a, b []uint64) (n int) {
	for k := range a {
		n += bits.OnesCount64(a[k] & b[k])
	}
	return n
}

// Fuzzy holds prototypes with values from 0 to 1, and keeps their sizes.
type Fuzzy struct {
	units *Units
	sizes []float64
}

// NewFuzzy copies the prototypes.
func NewFuzzy(w rows.Matrix) *Fuzzy {
	f := &Fuzzy{units: NewUnits(w, Overlap)}
	for j := range w.N {
		f.sizes = append(f.sizes, rows.Sum(w.Row(j)))
	}
	return f
}

// Overlaps lists, in order, the units whose overlap with x is above the given one.
func (f *Fuzzy) Overlaps(x []float64, above float64) iter.Seq[Shared] {
	return func(yield func(Shared) bool) {
		for j, cost := range f.units.search(x)[:f.units.n] {
			if -cost > above && !yield(Shared{Unit: j, Overlap: -cost, Size: f.sizes[j]}) {
				return
			}
		}
	}
}

// Append adds a unit.
func (f *Fuzzy) Append(w []float64) {
	f.units.Append(w)
	f.sizes = append(f.sizes, rows.Sum(w))
}

// Set replaces the prototype of unit j.
func (f *Fuzzy) Set(j int, w []float64) {
	f.units.Set(j, w)
	f.sizes[j] = rows.Sum(w)
}

// Unit appends the prototype of unit j to dst[:0].
func (f *Fuzzy) Unit(dst []float64, j int) []float64 { return f.units.Unit(dst, j) }

// Rows returns the prototypes, to be read before they next change.
func (f *Fuzzy) Rows() rows.Matrix { return f.units.Rows() }
