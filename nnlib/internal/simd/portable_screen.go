package simd

import (
	"math"
	"slices"
)

// pack fills a tile with the listed rows of data, less the centre.
// The assembly also fetches memory from ahead, 4·pace bytes for each 8 rows of 4 columns.
func pack(tile []float32, data []float64, stride int, rows *[TileRows]int, centre []float64, _ *float64, _ int) {
	for r, row := range rows {
		var squares float32
		for c, x := range data[row*stride:][:len(centre)] {
			v := float32(x - centre[c])
			tile[(c+1)*TileRows+r] = v
			squares += v * v
		}
		tile[r] = squares
	}
}

// rank gives each sample of a tile its likely winner and that winner's lead.
// The assembly may round differently, which the margin in nearest/screen.go allows for.
// The assembly also fetches memory from ahead, 2·pace bytes for each column of each group.
func rank(
	winners *[TileRows]int32, leads *[TileRows]float32, tile, groups []float32, columns int,
	tolerance, reach float32, _ *float64, _ int,
) {
	// Scores are compared as integers, which takes no branches.
	var best, second [TileRows]int32
	for r := range best {
		best[r] = math.MaxInt32
		second[r] = math.MaxInt32
	}
	x := viewAs[[TileRows / 2][2]float32](tile)[1:][:columns]
	for group := range slices.Chunk(viewAs[[GroupUnits]float32](groups), columns+2) {
		number := int32(math.Float32bits(group[0][0]))
		for r := 0; r < TileRows; r += 2 {
			for k, scores := range scoreTwoRows(x, r/2, group[1:]) {
				first, next, winner := best[r+k], second[r+k], winners[r+k]
				for u := range scores {
					score, unit := ordered(int32(math.Float32bits(scores[u]))), number+int32(u)
					if score < first {
						winner = unit
					}
					next = min(next, max(first, score))
					first = min(first, score)
				}
				best[r+k] = first
				second[r+k] = next
				winners[r+k] = winner
			}
		}
	}
	for r, squares := range tile[:TileRows] {
		distance := func(score int32, margin float32) float64 {
			return math.Sqrt(float64(squares + margin + math.Float32frombits(uint32(ordered(score)))))
		}
		margin := tolerance * (squares + reach)
		leads[r] = float32(distance(second[r], -margin) - distance(best[r], margin))
	}
}

// ordered turns the bits of a float32 into an integer that sorts the same way, and back.
func ordered(bits int32) int32 { return bits ^ (bits >> 31 & math.MaxInt32) }

// scoreTwoRows scores rows 2·pair and 2·pair + 1, from the columns of a tile and the lines of a group after the first.
func scoreTwoRows(x [][TileRows / 2][2]float32, pair int, w [][GroupUnits]float32) [2][GroupUnits]float32 {
	a0, a1, a2, a3 := w[0][0], w[0][1], w[0][2], w[0][3]
	b0, b1, b2, b3 := a0, a1, a2, a3
	w = w[1:][:len(x)]
	for c := range x {
		a, b, w := x[c][pair][0], x[c][pair][1], &w[c]
		a0 += a * w[0]
		b0 += b * w[0]
		a1 += a * w[1]
		b1 += b * w[1]
		a2 += a * w[2]
		b2 += b * w[2]
		a3 += a * w[3]
		b3 += b * w[3]
	}
	return [2][GroupUnits]float32{{a0, a1, a2, a3}, {b0, b1, b2, b3}}
}
