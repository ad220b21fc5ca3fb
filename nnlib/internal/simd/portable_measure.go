package simd

import (
	"iter"
	"math"
	"unsafe"
)

// Calls and bounds checks are slow in a browser, so each of these loops takes a whole layer and has neither inside.

// four holds a value for each of four units. The compiler keeps a struct in
// registers, and four independent sums keep the CPU busy.
type four struct{ a, b, c, d float64 }

// A line is one column of a block.
type line [BlockUnits / 4]four

// viewAs returns the same memory, up to its capacity, as values of another type.
func viewAs[Other, T any](values []T) []Other {
	count := uintptr(cap(values)) * unsafe.Sizeof(*new(T)) / unsafe.Sizeof(*new(Other))
	return unsafe.Slice((*Other)(unsafe.Pointer(unsafe.SliceData(values))), count)
}

// A quarter is four units of a block.
type quarter struct {
	lines []line
	place uint
}

func (q quarter) column(c int) *four { return &q.lines[c][q.place%4] }

// quarters goes through the units in blocks, four at a time, together with their four entries of perUnit.
func quarters(perUnit, blocks []float64, columns int) iter.Seq2[*four, quarter] {
	return func(yield func(*four, quarter) bool) {
		fours, lines := viewAs[four](perUnit), viewAs[line](blocks)
		for k := range uint(len(perUnit)+3) / 4 {
			if !yield(&fours[k], quarter{lines[int(k/4)*columns:][:columns], k}) {
				return
			}
		}
	}
}

// A summer sets a sum over the columns for each unit.
type summer func(sums, blocks, x []float64)

// afterPull makes a Measurer whose costs are the sums, or those negated.
func afterPull(sum summer, negated bool) Measurer {
	return func(costs, blocks, x []float64, _ float64, target, rates []float64) {
		if len(rates) > 0 {
			pullAll(blocks, target, rates[:len(costs)])
		}
		sum(costs, blocks, x)
		if negated {
			for j := range costs {
				costs[j] = -costs[j]
			}
		}
	}
}

func rowByRow(sum summer) FourMeasurer {
	return func(sums, blocks []float64, rows *[RowsAtOnce][]float64) {
		units := len(sums) / RowsAtOnce
		for r, x := range rows {
			sum(sums[r*units:][:units], blocks, x)
		}
	}
}

func square(v float64) float64 { return float64(v * v) }

func (f four) plus(a, b, c, d float64) four { return four{f.a + a, f.b + b, f.c + c, f.d + d} }

func squares(sums, blocks, x []float64) {
	for out, units := range quarters(sums, blocks, len(x)) {
		var sum four
		for c, x := range x {
			w := units.column(c)
			sum = sum.plus(square(x-w.a), square(x-w.b), square(x-w.c), square(x-w.d))
		}
		*out = sum
	}
}

func fusedSquares(sums, blocks, x []float64) {
	add := func(sum, d float64) float64 { return math.FMA(d, d, sum) }
	for out, units := range quarters(sums, blocks, len(x)) {
		var sum four
		for c, x := range x {
			w := units.column(c)
			sum = four{add(sum.a, x-w.a), add(sum.b, x-w.b), add(sum.c, x-w.c), add(sum.d, x-w.d)}
		}
		*out = sum
	}
}

func manhattan(sums, blocks, x []float64) {
	for out, units := range quarters(sums, blocks, len(x)) {
		var sum four
		for c, x := range x {
			w := units.column(c)
			sum = sum.plus(math.Abs(x-w.a), math.Abs(x-w.b), math.Abs(x-w.c), math.Abs(x-w.d))
		}
		*out = sum
	}
}

func dots(sums, blocks, x []float64) {
	for out, units := range quarters(sums, blocks, len(x)) {
		var sum four
		for c, x := range x {
			w := units.column(c)
			sum = sum.plus(float64(x*w.a), float64(x*w.b), float64(x*w.c), float64(x*w.d))
		}
		*out = sum
	}
}

func overlap(sums, blocks, x []float64) {
	for out, units := range quarters(sums, blocks, len(x)) {
		var sum four
		for c, x := range x {
			w := units.column(c)
			sum = sum.plus(min(x, w.a), min(x, w.b), min(x, w.c), min(x, w.d))
		}
		*out = sum
	}
}

var innerProduct = afterPull(dots, true)

func cosine(costs, blocks, x []float64, xLength float64, target, rates []float64) {
	innerProduct(costs, blocks, x, 0, target, rates)
	over := func(cost, squares float64) float64 { return OverLengths(cost, xLength*math.Sqrt(squares)) }
	for out, units := range quarters(costs, blocks, len(x)) {
		var sum four
		for c := range x {
			w := units.column(c)
			sum = sum.plus(square(w.a), square(w.b), square(w.c), square(w.d))
		}
		*out = four{over(out.a, sum.a), over(out.b, sum.b), over(out.c, sum.c), over(out.d, sum.d)}
	}
}

// OverLengths returns v/lengths, or 0 if one of the vectors is zero.
func OverLengths(v, lengths float64) float64 {
	if lengths == 0 {
		return 0
	}
	return v / lengths
}

// lowest returns the first place of the least value in whole blocks of costs.
// It passes over NaNs, and returns 0 if there is nothing else.
func lowest(costs []float64) (place int) {
	least := math.Inf(1)
	for j := len(costs) - 4; j >= 0; j -= 4 {
		some := (*[4]float64)(costs[j : j+4])
		if some[3] <= least {
			place = j + 3
			least = some[3]
		}
		if some[2] <= least {
			place = j + 2
			least = some[2]
		}
		if some[1] <= least {
			place = j + 1
			least = some[1]
		}
		if some[0] <= least {
			place = j
			least = some[0]
		}
	}
	return place
}
