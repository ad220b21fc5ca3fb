package main

import (
	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The constants of the same names in package simd.
const (
	tileRows   = 48
	groupUnits = 4
)

const tileLine = 4 * tileRows // bytes

// pack turns 8 rows by 4 columns at a time.
func pack() {
	avx2.function("pack", "func(tile []float32, data []float64, stride int, rows *[48]int, "+
		"centre []float64, ahead *float64, pace int)")
	masks := x86.GLOBL("masks", x86.RODATA|x86.NOPTR)
	for i := range 8 {
		x86.DATA(8*i, operand.U64(signBit*uint64(1-i/4)))
	}
	// mask selects the columns that are left over after the last four.
	mask, spare, table := x86.YMM(), length("centre"), x86.GP64()
	x86.ANDQ(operand.U8(3), spare)
	x86.NEGQ(spare)
	x86.LEAQ(masks, table)
	x86.VMOVUPD(memory{Base: table, Index: spare, Scale: 8, Disp: 32}, mask)

	first, top, ahead := counter(), newLabel("rows"), memory{Base: integer("ahead")}
	place(top)
	list, data, stride := memory{Base: integer("rows")}, base("data"), integer("stride")
	rows := repeat(8, func(r int) memory {
		row := copyOf(list.Idx(first, 8).Offset(8 * r))
		x86.IMULQ(stride, row)
		x86.LEAQ(data.Idx(row, 8), row)
		return memory{Base: row}
	})
	out, centre, c, squares := base("tile"), base("centre"), counter(), avx2.zero()
	x86.LEAQ(out.Idx(first, 4).Offset(tileLine), out.Base)

	fourColumns := func(load func(memory) vector) {
		middle := load(centre.Idx(c, 8))
		narrowed := func(r int) vector {
			v := load(rows[r].Idx(c, 8))
			x86.VSUBPD(middle, v, v)
			x86.VCVTPD2PSY(v, v.AsX())
			return v
		}
		pairs := repeat(4, func(r int) vector {
			x86.PREFETCHT1(ahead)
			x86.ADDQ(scalar("pace"), ahead.Base)
			v := narrowed(r)
			x86.VINSERTF128(operand.U8(1), narrowed(r+4).AsX(), v, v)
			return v
		})
		for k, column := range transposed(pairs) {
			x86.VMOVUPS(column, out.Offset(k*tileLine))
			x86.VFMADD231PS(column, column, squares)
		}
		advance(out, 4*tileLine)
	}
	loop(c, roundedDown(length("centre"), 4), 4, func() { fourColumns(avx2.load) })
	loop(c, length("centre"), 4, func() {
		fourColumns(func(from memory) vector {
			v := x86.YMM()
			x86.VMASKMOVPD(from, mask, v)
			return v
		})
	})
	x86.VMOVUPS(squares, base("tile").Idx(first, 4))

	x86.ADDQ(operand.U8(8), first)
	x86.CMPQ(first, operand.U8(tileRows))
	x86.JL(top)
	finish()
}

// transposed transposes the 4×4 float32 values in each half of four vectors.
func transposed(v []vector) []vector {
	mix := func(op func(...operand.Op), a, b vector) vector {
		mixed := x86.YMM()
		op(b, a, mixed)
		return mixed
	}
	low01, low23 := mix(x86.VUNPCKLPS, v[0], v[1]), mix(x86.VUNPCKLPS, v[2], v[3])
	high01, high23 := mix(x86.VUNPCKHPS, v[0], v[1]), mix(x86.VUNPCKHPS, v[2], v[3])
	return []vector{
		mix(x86.VUNPCKLPD, low01, low23), mix(x86.VUNPCKHPD, low01, low23),
		mix(x86.VUNPCKLPD, high01, high23), mix(x86.VUNPCKHPD, high01, high23),
	}
}

// rankVectors vectors of samples by groupUnits units keep twelve sums in
// registers, which is enough to keep two FMA units busy.
const rankVectors = 3

func rank(s instructionSet) {
	s.function("rank", "func(winners *[48]int32, leads *[48]float32, tile, groups []float32, columns int, "+
		"tolerance, reach float32, ahead *float64, pace int)")
	best, second := x86.AllocLocal(tileLine), x86.AllocLocal(tileLine)
	winners, leads, tile := memory{Base: integer("winners")}, memory{Base: integer("leads")}, base("tile")
	columns, groupsEnd := integer("columns"), length("groups")
	x86.LEAQ(base("groups").Idx(groupsEnd, 4), groupsEnd)

	// Fetching the next samples during the sums keeps the memory and the FMA units busy together.
	ahead, pace := memory{Base: integer("ahead")}, integer("pace")
	fetch := func() {
		for range 2 * s.bytes / 64 { // AVX2 goes through the columns twice
			x86.PREFETCHT1(ahead)
			x86.ADDQ(pace, ahead.Base)
		}
	}

	infinite := s.constant(infinity32<<32 | infinity32)
	for at := 0; at < tileLine; at += s.bytes {
		x86.VMOVUPS(infinite, best.Offset(at))
		x86.VMOVUPS(infinite, second.Offset(at))
	}
	for start := 0; start < tileLine; start += rankVectors * s.bytes {
		group := base("groups")
		loop(group.Base, groupsEnd, 0, func() {
			head := memory{Base: copyOf(group.Base)}
			for v, scores := range scoreGroup(s, tile.Offset(start), group, columns, fetch) {
				at := start + v*s.bytes
				keepBestTwo(s, scores, head, best.Offset(at), second.Offset(at), winners.Offset(at))
			}
		})
	}

	tolerance, reach := s.broadcast32(scalar("tolerance")), s.broadcast32(scalar("reach"))
	for at := 0; at < tileLine; at += s.bytes {
		squares, margin, far, near := s.load(tile.Offset(at)), s.vector(), s.vector(), s.vector()
		x86.VADDPS(reach, squares, margin)
		x86.VMULPS(tolerance, margin, margin)
		x86.VSUBPS(margin, squares, far)
		x86.VADDPS(second.Offset(at), far, far)
		x86.VSQRTPS(far, far)
		x86.VADDPS(margin, squares, near)
		x86.VADDPS(best.Offset(at), near, near)
		x86.VSQRTPS(near, near)
		x86.VSUBPS(near, far, far)
		x86.VMOVUPS(far, leads.Offset(at))
	}
	finish()
}

// scoreGroup returns scores[vector of samples][unit], and moves on to the next group.
func scoreGroup(s instructionSet, tile, group memory, columns reg.Register, fetch func()) [][]vector {
	scores := repeat(rankVectors, func(int) []vector {
		return repeat(groupUnits, func(u int) vector { return s.broadcast32(group.Offset(4 * (groupUnits + u))) })
	})
	advance(group, 2*4*groupUnits)
	line, c := memory{Base: copyOf(tile.Base), Disp: tile.Disp}, counter()
	loop(c, columns, 1, func() {
		fetch()
		advance(line, tileLine)
		x := repeat(rankVectors, func(v int) vector { return s.load(line.Offset(v * s.bytes)) })
		for u := range groupUnits {
			w := s.broadcast32(group.Offset(4 * u))
			for v := range x {
				x86.VFMADD231PS(x[v], w, scores[v][u])
			}
		}
		advance(group, 4*groupUnits)
	})
	return scores
}

func keepBestTwo(s instructionSet, scores []vector, numbers, bestAt, secondAt, winnersAt memory) {
	best, second, winners := s.load(bestAt), s.load(secondAt), s.load(winnersAt)
	for u, score := range scores {
		scratch := s.vector()
		x86.VMAXPS(score, best, scratch)
		x86.VMINPS(scratch, second, second)
		if s.wide() {
			wins := x86.K()
			x86.VCMPPS(less, best, score, wins)
			x86.VMINPS(score, best, best)
			x86.VBROADCASTSS(numbers.Offset(4*u), wins, winners)
		} else {
			x86.VCMPPS(less, best, score, scratch)
			x86.VMINPS(score, best, best)
			x86.VBLENDVPS(scratch, s.broadcast32(numbers.Offset(4*u)), winners, winners)
		}
	}
	x86.VMOVUPS(best, bestAt)
	x86.VMOVUPS(second, secondAt)
	x86.VMOVUPS(winners, winnersAt)
}
