package main

import (
	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The routines here wait on memory, so AVX-512 has nothing to add.

// unrolled is how many vectors a loop handles at once. A sum keeps that many partial sums.
const unrolled = 4

// elements is the part of the slices that a loop has reached.
type elements struct {
	index  reg.Register
	which  int  // of the unrolled vectors
	single bool // one value, in a vector whose other lanes are zero
}

// eachElement emits body for unrolled vectors, then for one vector at a time, then for single values.
func eachElement(slice string, body func(e elements)) {
	i, n := counter(), length(slice)
	for _, step := range []int{4 * unrolled, 4, 1} {
		loop(i, roundedDown(n, step), step, func() {
			for which := range max(step/4, 1) {
				body(elements{i, which, step == 1})
			}
		})
	}
}

func (e elements) in(slice memory, size uint8) memory {
	return slice.Idx(e.index, size).Offset(4 * int(size) * e.which)
}

func (e elements) load(slice memory) vector {
	if !e.single {
		return avx2.load(e.in(slice, 8))
	}
	v := x86.YMM()
	x86.VMOVSD(e.in(slice, 8), v.AsX())
	return v
}

func (e elements) store(v vector, slice memory) {
	if e.single {
		x86.VMOVSD(v.AsX(), e.in(slice, 8))
	} else {
		x86.VMOVUPD(v, e.in(slice, 8))
	}
}

// widen loads from a sketch.
func (e elements) widen(slice memory) vector {
	v := x86.YMM()
	if e.single {
		value := x86.GP32()
		x86.MOVWLZX(e.in(slice, 2), value)
		x86.VMOVD(value, v.AsX())
	} else {
		x86.VPMOVZXWD(e.in(slice, 2), v.AsX())
	}
	x86.VPSLLD(operand.U8(16), v.AsX(), v.AsX())
	x86.VCVTPS2PD(v.AsX(), v)
	return v
}

func partialSums() []vector { return repeat(unrolled, func(int) vector { return avx2.zero() }) }

func result(v vector, index int) {
	place, err := x86.ReturnIndex(index).Resolve()
	if err != nil {
		panic(err)
	}
	x86.VMOVSD(v.AsX(), place.Addr)
}

func addScaled() {
	avx2.function("addScaled", "func(w []float64, a float64, x []float64)")
	w, a, x := base("w"), avx2.broadcast(scalar("a")), base("x")
	eachElement("w", func(e elements) {
		v := e.load(x)
		x86.VMULPD(a, v, v)
		x86.VADDPD(e.load(w), v, v)
		e.store(v, w)
	})
	finish()
}

func combine() {
	avx2.function("combine", "func(w []float64, a float64, x []float64, b float64, y []float64)")
	w, a, x, b, y := base("w"), avx2.broadcast(scalar("a")), base("x"), avx2.broadcast(scalar("b")), base("y")
	eachElement("w", func(e elements) {
		v := e.load(x)
		x86.VMULPD(a, v, v)
		addProduct(avx2, v, b, e.load(y))
		e.store(v, w)
	})
	finish()
}

func divide() {
	avx2.function("divide", "func(w []float64, by float64)")
	w, by := base("w"), avx2.broadcast(scalar("by"))
	eachElement("w", func(e elements) {
		v := e.load(w)
		x86.VDIVPD(by, v, v)
		e.store(v, w)
	})
	finish()
}

func addExactly() {
	avx2.function("addExactly", "func(sums, lost []float64, sign float64, x []float64)")
	sums, lost, sign, x := base("sums"), base("lost"), avx2.broadcast(scalar("sign")), base("x")
	eachElement("sums", func(e elements) {
		before, term, after, added := e.load(sums), e.load(x), x86.YMM(), x86.YMM()
		x86.VMULPD(sign, term, term)
		x86.VADDPD(term, before, after)
		e.store(after, sums)
		x86.VSUBPD(before, after, added)
		x86.VSUBPD(added, after, after)
		x86.VSUBPD(after, before, before)
		x86.VSUBPD(added, term, term)
		x86.VADDPD(term, before, term)
		x86.VADDPD(e.load(lost), term, term)
		e.store(term, lost)
	})
	finish()
}

func addRoots() {
	avx2.function("addRoots", "func(sums, squares []float64) float64")
	sums, squares, total := base("sums"), base("squares"), avx2.zero()
	eachElement("sums", func(e elements) {
		v := e.load(squares)
		x86.VSQRTPD(v, v)
		x86.VADDPD(v, total, total)
		x86.VADDPD(e.load(sums), v, v)
		e.store(v, sums)
	})
	result(fold(x86.VADDPD, total), 0)
	finish()
}

func roughDot(name, element string, load func(elements, memory) vector) {
	avx2.function(name, "func(x []"+element+", w []float64) (sum, size float64)")
	x, w, sign := base("x"), base("w"), avx2.constant(signBit)
	sums, sizes := partialSums(), partialSums()
	eachElement("x", func(e elements) {
		v := load(e, x)
		x86.VMULPD(e.load(w), v, v)
		x86.VADDPD(v, sums[e.which], sums[e.which])
		x86.VANDNPD(v, sign, v)
		x86.VADDPD(v, sizes[e.which], sizes[e.which])
	})
	result(fold(x86.VADDPD, sums...), 0)
	result(fold(x86.VADDPD, sizes...), 1)
	finish()
}

func maxAbs() {
	avx2.function("maxAbs", "func(x []float64) float64")
	x, sign := base("x"), avx2.constant(signBit)
	largest, anyNaN := partialSums(), avx2.zero()
	eachElement("x", func(e elements) {
		v := e.load(x)
		x86.VANDNPD(v, sign, v)
		x86.VMAXPD(v, largest[e.which], largest[e.which])
		x86.VCMPPD(unordered, v, v, v)
		x86.VORPD(v, anyNaN, anyNaN)
	})
	x86.VORPD(fold(x86.VMAXPD, largest...), anyNaN, anyNaN) // a lane of all ones is a NaN
	result(fold(x86.VORPD, anyNaN), 0)
	finish()
}

func prefetch() {
	avx2.function("prefetch", "func(matrix *byte, stride, size int, rows []int)")
	matrix, stride, size, rows, k := integer("matrix"), integer("stride"), integer("size"), base("rows"), counter()
	loop(k, length("rows"), 1, func() {
		row, i := memory{Base: copyOf(rows.Idx(k, 8))}, counter()
		x86.IMULQ(stride, row.Base)
		x86.ADDQ(matrix, row.Base)
		loop(i, size, 64, func() { x86.PREFETCHT1(row.Idx(i, 1)) })
		x86.PREFETCHT1(row.Idx(size, 1).Offset(-1))
	})
	x86.RET()
}
