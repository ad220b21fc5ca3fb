package main

import (
	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// rowsAtOnce is the constant of the same name in package nearest.
const rowsAtOnce = 4

func addFusedSquare(s instructionSet, sum, x, w vector) {
	d := s.vector()
	x86.VSUBPD(w, x, d)
	x86.VFMADD231PD(d, d, sum)
}

// measureFour keeps eight sums in registers: two vectors of units for each row.
func measureFour(s instructionSet, name string, add func(s instructionSet, sum, x, w vector)) {
	s.function(name, "func(sums, blocks []float64, rows *[4][]float64)")
	const sliceSize = 24
	list := memory{Base: integer("rows")}
	rows := repeat(rowsAtOnce, func(r int) memory { return memory{Base: copyOf(list.Offset(r * sliceSize))} })
	columns, blocks, units, first := copyOf(list.Offset(8)), base("blocks"), length("sums"), counter()
	x86.SHRQ(operand.U8(2), units)

	// The rows that follow the last are likely to come next.
	ahead := memory{Base: x86.GP64()}
	x86.LEAQ(rows[rowsAtOnce-1].Idx(columns, 8), ahead.Base)
	loop(first, units, blockUnits, func() {
		var line memory
		for start := 0; start < 8*blockUnits; start += 2 * s.bytes {
			sums := repeat(rowsAtOnce, func(int) []vector { return []vector{s.zero(), s.zero()} })
			line = memory{Base: copyOf(blocks.Base), Disp: start}
			c := counter()
			loop(c, columns, 1, func() {
				w := []vector{s.load(line), s.load(line.Offset(s.bytes))}
				for r, row := range rows {
					x := s.broadcast(row.Idx(c, 8))
					add(s, sums[r][0], x, w[0])
					add(s, sums[r][1], x, w[1])
				}
				advance(line, 8*blockUnits)
				if name == "dots" {
					x86.PREFETCHT1(ahead)
					advance(ahead, 8*rowsAtOnce*2*s.bytes/(8*blockUnits))
				}
			})
			out := base("sums")
			for _, pair := range sums {
				x86.VMOVUPD(pair[0], out.Idx(first, 8).Offset(start))
				x86.VMOVUPD(pair[1], out.Idx(first, 8).Offset(start+s.bytes))
				x86.LEAQ(out.Idx(units, 8), out.Base)
			}
		}
		x86.MOVQ(line.Base, blocks.Base)
	})
	finish()
}
