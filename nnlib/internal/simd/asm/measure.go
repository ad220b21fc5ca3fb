package main

import (
	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// blockUnits is the constant of the same name in package simd.
const blockUnits = 16

// tally holds the running sums of a vector of units. Only the cosine has squares.
type tally struct{ sum, squares vector }

// metric says how one column adds to a cost, and how the sums become the cost.
// None may fuse a product with a sum: that would change the last bit.
type metric struct {
	name string
	add  func(t tally, x, w, sign vector, s instructionSet)
	end  func(t tally, sign vector, s instructionSet)
}

var metrics = []metric{
	{name: "euclidean", add: func(t tally, x, w, _ vector, s instructionSet) {
		addSquare(s, t.sum, x, w)
	}},
	{name: "cosine", add: func(t tally, x, w, _ vector, s instructionSet) {
		addProduct(s, t.sum, x, w)
		addProduct(s, t.squares, w, w)
	}, end: divideByLengths},
	{name: "innerProduct", add: func(t tally, x, w, _ vector, s instructionSet) {
		addProduct(s, t.sum, x, w)
	}, end: negate},
	{name: "overlap", add: func(t tally, x, w, _ vector, _ instructionSet) {
		x86.VMINPD(w, x, w) // this way round, a NaN in w stays
		x86.VADDPD(w, t.sum, t.sum)
	}, end: negate},
	{name: "manhattan", add: func(t tally, x, w, sign vector, _ instructionSet) {
		x86.VSUBPD(w, x, w)
		x86.VANDNPD(w, sign, w)
		x86.VADDPD(w, t.sum, t.sum)
	}},
}

func addProduct(s instructionSet, sum, a, b vector) {
	product := s.vector()
	x86.VMULPD(a, b, product)
	x86.VADDPD(product, sum, sum)
}

func addSquare(s instructionSet, sum, x, w vector) {
	d := s.vector()
	x86.VSUBPD(w, x, d)
	addProduct(s, sum, d, d)
}

func negate(t tally, sign vector, _ instructionSet) { x86.VXORPD(sign, t.sum, t.sum) }

func divideByLengths(t tally, sign vector, s instructionSet) {
	lengths := t.squares
	x86.VSQRTPD(lengths, lengths)
	x86.VMULPD(s.broadcast(scalar("xLength")), lengths, lengths)
	negate(t, sign, s)
	x86.VDIVPD(lengths, t.sum, t.sum)
	if s.wide() {
		keep := x86.K()
		x86.VCMPPD(notEqual, s.zero(), lengths, keep)
		x86.VMOVAPD_Z(t.sum, keep, t.sum)
	} else {
		x86.VCMPPD(notEqual, s.zero(), lengths, lengths)
		x86.VANDPD(lengths, t.sum, t.sum)
	}
}

func measure(s instructionSet, m metric) {
	s.function(m.name, "func(costs, blocks, x []float64, xLength float64, target, rates []float64)")
	costs, blocks, x, target, rates := base("costs"), base("blocks"), base("x"), base("target"), base("rates")
	units, columns, pulledUnits := length("costs"), length("x"), length("rates")
	vectors, sign, first := 8*blockUnits/s.bytes, s.constant(signBit), counter()

	loop(first, units, blockUnits, func() {
		tallies := repeat(vectors, func(int) tally {
			if m.name == "cosine" {
				return tally{s.zero(), s.zero()}
			}
			return tally{sum: s.zero()}
		})
		rate := func(v int) memory { return rates.Idx(first, 8).Offset(v * s.bytes) }
		eachColumn := func(pull bool) {
			c := counter()
			loop(c, columns, 1, func() {
				input := s.broadcast(x.Idx(c, 8))
				var towards vector
				if pull {
					towards = s.broadcast(target.Idx(c, 8))
				}
				for v, t := range tallies {
					w := s.load(blocks.Offset(v * s.bytes))
					if pull {
						change := s.vector()
						x86.VSUBPD(w, towards, change)
						x86.VMULPD(rate(v), change, change)
						x86.VADDPD(change, w, w)
						x86.VMOVUPD(w, blocks.Offset(v*s.bytes))
					}
					m.add(t, input, w, sign, s)
				}
				advance(blocks, 8*blockUnits)
			})
		}

		still, summed := newLabel("still"), newLabel("summed")
		x86.CMPQ(first, pulledUnits)
		x86.JGE(still)
		anyRate := avx2.load(rate(0))
		for offset := 32; offset < 8*blockUnits; offset += 32 {
			x86.VORPD(rate(0).Offset(offset), anyRate, anyRate)
		}
		x86.VPTEST(anyRate, anyRate)
		x86.JZ(still)
		eachColumn(true)
		x86.JMP(summed)
		place(still)
		eachColumn(false)
		place(summed)

		for v, t := range tallies {
			if m.end != nil {
				m.end(t, sign, s)
			}
			x86.VMOVUPD(t.sum, costs.Idx(first, 8).Offset(v*s.bytes))
		}
	})
	finish()
}

// lowest finds the least cost, and then the first place that holds it. It looks
// from the end and never stops early, which leaves the CPU no branch to guess.
func lowest() {
	avx2.function("lowest", "func(costs []float64) int")
	costs, n, i := base("costs"), length("costs"), counter()
	part := func(v int) memory { return costs.Idx(i, 8).Offset(32 * v) }

	least := repeat(blockUnits/4, func(int) vector { return avx2.constant(infinity64) })
	loop(i, n, blockUnits, func() {
		for v := range least {
			x86.VMINPD(least[v], avx2.load(part(v)), least[v]) // a NaN leaves least as it is
		}
	})
	wanted := fold(x86.VMINPD, least...)

	first, top := counter(), newLabel("block")
	place(top)
	x86.SUBQ(operand.U8(blockUnits), i)
	places := counter()
	for v := range least {
		same, bits := x86.YMM(), x86.GP64()
		x86.VCMPPD(equal, part(v), wanted, same)
		x86.VMOVMSKPD(same, bits.As32())
		x86.SHLQ(operand.U8(4*v), bits)
		x86.ORQ(bits, places)
	}
	x86.TZCNTQ(places, places) // sets the carry if there is no place
	x86.LEAQ(memory{Base: places, Index: i, Scale: 1}, places)
	x86.CMOVQCC(places, first)
	x86.TESTQ(i, i)
	x86.JG(top)
	x86.Store(first, x86.ReturnIndex(0))
	finish()
}
