package nnlib

import (
	"math/bits"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// binaryUnits holds the prototypes and the current pattern, 64 bits to a word.
type binaryUnits struct {
	recipe              ART1
	columns             int
	prototypes, pattern []uint64
	sizes               []int // |w| of each unit
}

func newBinaryUnits(w nearest.Rows, r ART1) *binaryUnits {
	u := &binaryUnits{recipe: r, columns: w.Cols, pattern: make([]uint64, (w.Cols+63)/64)}
	for j := range w.N {
		u.present(w.Row(j))
		u.addPattern()
	}
	return u
}

// present makes x the current pattern.
func (u *binaryUnits) present(x []float64) {
	for k := range u.pattern {
		var word uint64
		for c, v := range x[64*k : min(64*k+64, len(x))] {
			word |= uint64(int(v)) << (c & 63)
		}
		u.pattern[k] = word
	}
}

func (u *binaryUnits) prototype(j int) []uint64 {
	return u.prototypes[j*len(u.pattern):][:len(u.pattern)]
}

// shared returns |x ∧ w| for unit j.
func (u *binaryUnits) shared(j int) int { return countShared(u.pattern, u.prototype(j)) }

func countShared(a, b []uint64) (n int) {
	for k := range a {
		n += bits.OnesCount64(a[k] & b[k])
	}
	return n
}

func (u *binaryUnits) score(x []float64, to *searcher) {
	u.present(x)
	ones := countShared(u.pattern, u.pattern)
	least := to.leastOverlap(float64(ones))
	for j, size := range u.sizes {
		if shared := u.shared(j); u.recipe.Hamming {
			distance := ones + size - 2*shared
			to.add(j, float64(-distance), float64(u.columns-distance)/float64(u.columns))
		} else if float64(shared) >= least {
			s1, s2 := artScores(float64(shared), float64(ones), float64(size), u.recipe.Beta)
			to.add(j, s1, s2)
		}
	}
}

func (u *binaryUnits) addPattern() {
	u.prototypes, u.sizes = append(u.prototypes, u.pattern...), append(u.sizes, countShared(u.pattern, u.pattern))
}

func (u *binaryUnits) intersect(j int) {
	u.sizes[j] = u.shared(j)
	for k, word := range u.pattern {
		u.prototype(j)[k] &= word
	}
}

func (u *binaryUnits) unpack(j int) []float64 {
	w, words := make([]float64, u.columns), u.prototype(j)
	for c := range w {
		w[c] = float64(words[c/64] >> (c % 64) & 1)
	}
	return w
}

func (u *binaryUnits) Weights() nearest.Rows {
	w := nearest.NewRows(len(u.sizes), u.columns)
	for j := range w.N {
		copy(w.Row(j), u.unpack(j))
	}
	return w
}
