package nearest

import (
	"math"
	"slices"
)

// four holds a value for each of four units. The compiler keeps a struct in
// registers, and four independent sums keep the CPU busy.
type four struct{ a, b, c, d float64 }

// byFours makes a measurer from the costs of four units, whose weights for column c start at w[c·blockUnits].
func byFours(costsOf func(w, x []float64, xLength float64) four) measurer {
	return func(costs, blocks, x []float64, xLength float64, target, rates []float64) {
		for first := 0; first < len(costs); first += blockUnits {
			block, units := blocks[first*len(x):], min(blockUnits, len(costs)-first)
			pull := len(rates) > 0 && slices.ContainsFunc(rates[first:first+blockUnits], isSet)
			for j := 0; j < units; j += 4 {
				if pull {
					pullFour(block[j:], target, rates[first+j:])
				}
				f, out := costsOf(block[j:], x, xLength), costs[first+j:first+j+4]
				out[0], out[1], out[2], out[3] = f.a, f.b, f.c, f.d
			}
		}
	}
}

// rowByRow makes a fourMeasurer from the sums of four units, as byFours takes them.
func rowByRow(sumsOf func(w, x []float64) four) fourMeasurer {
	return func(sums, blocks []float64, rows *[rowsAtOnce][]float64) {
		units := len(sums) / rowsAtOnce
		for j := 0; j < units; j += 4 {
			for r, x := range rows {
				f, out := sumsOf(blocks[j/blockUnits*blockUnits*len(x)+j%blockUnits:], x), sums[r*units+j:]
				out[0], out[1], out[2], out[3] = f.a, f.b, f.c, f.d
			}
		}
	}
}

func isSet(rate float64) bool { return math.Float64bits(rate) != 0 }

func column(w []float64, c int) *[4]float64 { return (*[4]float64)(w[c*blockUnits : c*blockUnits+4]) }

func pulled(w, x, rate float64) float64 { return w + float64(rate*(x-w)) }

func square(v float64) float64 { return float64(v * v) }

func pullFour(w, target, rates []float64) {
	r := four{rates[0], rates[1], rates[2], rates[3]}
	for c, x := range target {
		w := column(w, c)
		w[0], w[1], w[2], w[3] = pulled(w[0], x, r.a), pulled(w[1], x, r.b), pulled(w[2], x, r.c), pulled(w[3], x, r.d)
	}
}

func (f four) plus(a, b, c, d float64) four { return four{f.a + a, f.b + b, f.c + c, f.d + d} }

func (f four) negated() four { return four{-f.a, -f.b, -f.c, -f.d} }

func euclidean(w, x []float64, _ float64) four { return squares(w, x) }

func squares(w, x []float64) (sums four) {
	for c, x := range x {
		w := column(w, c)
		sums = sums.plus(square(x-w[0]), square(x-w[1]), square(x-w[2]), square(x-w[3]))
	}
	return sums
}

func manhattan(w, x []float64, _ float64) (sums four) {
	for c, x := range x {
		w := column(w, c)
		sums = sums.plus(math.Abs(x-w[0]), math.Abs(x-w[1]), math.Abs(x-w[2]), math.Abs(x-w[3]))
	}
	return sums
}

func fusedSquares(w, x []float64) (sums four) {
	for c, x := range x {
		w := column(w, c)
		d := four{x - w[0], x - w[1], x - w[2], x - w[3]}
		sums = four{math.FMA(d.a, d.a, sums.a), math.FMA(d.b, d.b, sums.b), math.FMA(d.c, d.c, sums.c), math.FMA(d.d, d.d, sums.d)}
	}
	return sums
}

func dots(w, x []float64) (sums four) {
	for c, x := range x {
		w := column(w, c)
		sums = sums.plus(float64(x*w[0]), float64(x*w[1]), float64(x*w[2]), float64(x*w[3]))
	}
	return sums
}

func innerProduct(w, x []float64, _ float64) four { return dots(w, x).negated() }

func overlap(w, x []float64, _ float64) (sums four) {
	for c, x := range x {
		w := column(w, c)
		sums = sums.plus(min(x, w[0]), min(x, w[1]), min(x, w[2]), min(x, w[3]))
	}
	return sums.negated()
}

func cosine(w, x []float64, xLength float64) four {
	var squares four
	for c := range x {
		w := column(w, c)
		squares = squares.plus(square(w[0]), square(w[1]), square(w[2]), square(w[3]))
	}
	over := func(cost, squares float64) float64 { return overLengths(cost, xLength*math.Sqrt(squares)) }
	costs := innerProduct(w, x, 0)
	return four{over(costs.a, squares.a), over(costs.b, squares.b), over(costs.c, squares.c), over(costs.d, squares.d)}
}

// lowest returns the first place of the least value in whole blocks of costs.
// It passes over NaNs, and returns 0 if there is nothing else.
func lowest(costs []float64) int {
	place, least := 0, math.NaN()
	for j, cost := range costs {
		if !(cost >= least) && !math.IsNaN(cost) {
			place, least = j, cost
		}
	}
	return place
}

// pack fills a tile with the listed rows of data, less the centre.
// The assembly also fetches memory from ahead, 4·pace bytes for each 8 rows of 4 columns.
func pack(tile []float32, data []float64, stride int, rows *[tileRows]int, centre []float64, _ *float64, _ int) {
	for r, row := range rows {
		var squares float32
		for c, x := range data[row*stride:][:len(centre)] {
			v := float32(x - centre[c])
			tile[(c+1)*tileRows+r] = v
			squares += v * v
		}
		tile[r] = squares
	}
}

// rank gives each sample of a tile its likely winner and that winner's lead.
// The twins may round differently: the screen's margin allows for either.
// The assembly also fetches memory from ahead, 2·pace bytes for each column of each group.
func rank(winners *[tileRows]int32, leads *[tileRows]float32, tile, groups []float32, columns int, tolerance, reach float32, _ *float64, _ int) {
	// Scores are compared as integers, which takes no branches.
	var best, second [tileRows]int32
	for r := range best {
		best[r], second[r] = math.MaxInt32, math.MaxInt32
	}
	for group := range slices.Chunk(groups, (columns+2)*groupUnits) {
		number := int32(math.Float32bits(group[0]))
		for r := 0; r < tileRows; r += 2 {
			for k, scores := range scoreTwoRows(tile[tileRows+r:], group[groupUnits:]) {
				first, next, winner := best[r+k], second[r+k], winners[r+k]
				for u := range scores {
					score, unit := ordered(int32(math.Float32bits(scores[u]))), number+int32(u)
					if score < first {
						winner = unit
					}
					first, next = min(first, score), min(next, max(first, score))
				}
				best[r+k], second[r+k], winners[r+k] = first, next, winner
			}
		}
	}
	for r, squares := range tile[:tileRows] {
		distance := func(score int32, margin float32) float64 {
			return math.Sqrt(float64(squares + margin + math.Float32frombits(uint32(ordered(score)))))
		}
		margin := tolerance * (squares + reach)
		leads[r] = float32(distance(second[r], -margin) - distance(best[r], margin))
	}
}

// ordered turns the bits of a float32 into an integer that sorts the same way, and back.
func ordered(bits int32) int32 { return bits ^ (bits >> 31 & math.MaxInt32) }

func scoreTwoRows(x, w []float32) [2][groupUnits]float32 {
	a0, a1, a2, a3 := w[0], w[1], w[2], w[3]
	b0, b1, b2, b3 := a0, a1, a2, a3
	for at, c := 0, groupUnits; c < len(w)-3; at, c = at+tileRows, c+groupUnits {
		b, a, w := x[at+1], x[at], w[c:c+4:c+4]
		a0, b0 = a0+a*w[0], b0+b*w[0]
		a1, b1 = a1+a*w[1], b1+b*w[1]
		a2, b2 = a2+a*w[2], b2+b*w[2]
		a3, b3 = a3+a*w[3], b3+b*w[3]
	}
	return [2][groupUnits]float32{{a0, a1, a2, a3}, {b0, b1, b2, b3}}
}

func addScaled(w []float64, a float64, x []float64) {
	for i, v := range x[:len(w)] {
		w[i] += float64(a * v)
	}
}

func combine(w []float64, a float64, x []float64, b float64, y []float64) {
	for i := range w {
		w[i] = float64(a*x[i]) + float64(b*y[i])
	}
}

func divide(w []float64, by float64) {
	for i := range w {
		w[i] /= by
	}
}

// addExactly adds sign·x to sums, and what that rounds away to lost (Knuth's two-sum).
func addExactly(sums, lost []float64, sign float64, x []float64) {
	for i, before := range sums {
		term := float64(sign * x[i])
		sums[i] = before + term
		added := sums[i] - before
		lost[i] += (before - (sums[i] - added)) + (term - added)
	}
}

// addRoots adds the roots of squares to sums, and returns their total, added up as a vector of four would.
func addRoots(sums, squares []float64) float64 {
	var totals [4]float64
	for i, v := range squares[:len(sums)] {
		root, lane := math.Sqrt(v), i%4
		if i >= len(sums)&^3 {
			lane = 0
		}
		sums[i] += root
		totals[lane] += root
	}
	return (totals[0] + totals[2]) + (totals[1] + totals[3])
}

// roughDots sets each sum to that of the rounded products of x and a row of w, in any order.
// It returns the sum of the absolute values of all the products.
func roughDots(sums, x []float64, w [][]float64) (size float64) {
	for j := range sums {
		sum, w := 0.0, w[j][:len(x)]
		for i := 1; i < len(x); i += 2 {
			p, q := float64(x[i-1]*w[i-1]), float64(x[i]*w[i])
			sum, size = sum+(p+q), size+(math.Abs(p)+math.Abs(q))
		}
		if last := len(x) - 1; last%2 == 0 {
			p := float64(x[last] * w[last])
			sum, size = sum+p, size+math.Abs(p)
		}
		sums[j] = sum
	}
	return size
}

// sketchDots is roughDots for a row of a Sketch.
func sketchDots(sums []float64, x []uint16, w [][]float64) (size float64) {
	for j := range sums {
		sum := 0.0
		for i, w := range w[j][:len(x)] {
			p := float64(math.Float32frombits(uint32(x[i])<<16)) * w
			sum, size = sum+p, size+math.Abs(p)
		}
		sums[j] = sum
	}
	return size
}

// maxAbs returns the largest absolute value, or NaN if any value is NaN.
func maxAbs(x []float64) float64 {
	// Without their signs the values sort as their bits do, with NaN last.
	var largest uint64
	for _, v := range x {
		largest = max(largest, math.Float64bits(v)<<1)
	}
	return math.Float64frombits(largest >> 1)
}
