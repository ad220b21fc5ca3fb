package main

import (
	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// rowsAtOnce is the constant of the same name in package simd.
const rowsAtOnce = 4

func addFusedSquare(s instructionSet, sum, x, w vector) {
	d := s.vector()
	x86.VSUBPD(w, x, d)
	x86.VFMADD231PD(d, d, sum)
}

// measureFour keeps eight sums in registers: two vectors of units for each row.
func measureFour(s instructionSet, name string, add func(s instructionSet, sum, x, w vector)) {
	s.function(name, "func(sums, blocks []float64, rows *[4][]float64)")
	list := memory{Base: integer("rows")}
	rows := repeat(rowsAtOnce, func(r int) memory { return memory{Base: copyOf(list.Offset(r * sliceSize))} })
	columns, blocks, units, first := copyOf(list.Offset(8)), base("blocks"), length("sums"), counter()
	x86.SHRQ(operand.U8(2), units)

	// The rows that follow the last are likely to come next.
	ahead := memory{Base: x86.GP64()}
	x86.LEAQ(rows[rowsAtOnce-1].Idx(columns, 8), ahead.Base)
	somePart := func(start, vectors int) {
		sums := repeat(rowsAtOnce, func(int) []vector { return repeat(vectors, func(int) vector { return s.zero() }) })
		line, c := memory{Base: copyOf(blocks.Base), Disp: start}, counter()
		loop(c, columns, 1, func() {
			w := repeat(vectors, func(v int) vector { return s.load(line.Offset(v * s.bytes)) })
			for r, row := range rows {
				x := s.broadcast(row.Idx(c, 8))
				for v := range w {
					add(s, sums[r][v], x, w[v])
				}
			}
			advance(line, 8*blockUnits)
			if name != "fusedSquares" && start == 0 {
				x86.PREFETCHT1(ahead)
				advance(ahead, 8*rowsAtOnce)
			}
		})
		out := base("sums")
		for _, sums := range sums {
			for v, sum := range sums {
				x86.VMOVUPD(sum, out.Idx(first, 8).Offset(v*s.bytes))
			}
			x86.LEAQ(out.Idx(units, 8), out.Base)
		}
		x86.ADDQ(operand.U8(vectors*s.bytes/8), first)
		if start+vectors*s.bytes == 8*blockUnits {
			x86.MOVQ(line.Base, blocks.Base)
		}
	}
	loop(first, roundedDown(units, blockUnits), 0, func() {
		for start := 0; start < 8*blockUnits; start += 2 * s.bytes {
			somePart(start, 2)
		}
	})
	loop(first, units, 0, func() { somePart(0, 4*blockUnits/s.bytes) }) // a last half block
	finish()
}
