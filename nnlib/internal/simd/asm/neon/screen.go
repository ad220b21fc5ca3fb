package main

const tileLine = 4 * tileRows // bytes

// pack turns one column of four rows at a time. The CPU is left to fetch ahead by itself.
func pack() {
	const parameters = "(tile []float32, data []float64, stride int, rows *[48]int, " +
		"centre []float64, ahead *float64, pace int)"
	function("pack", parameters, func() {
		tile, data, stride, listed := base("tile"), base("data"), copyOf(argument("stride")), copyOf(argument("rows"))
		columns, lineSize := length("centre"), constant(tileLine)
		emit("LSL $3, %s", stride)
		pairs, middle, column, squares := vectors(2), newVector(), newVector(), newVector()

		while(constant(tileRows), 4, func() {
			var rows [4]string
			for r := range rows {
				rows[r] = copyOf("(" + listed + ")")
				emit("ADD $8, %s", listed)
				emit("MADD %s, %s, %s, %[3]s", stride, data, rows[r])
			}
			centre, out := base("centre"), copyOf(tile)
			emit("ADD %s, %s", lineSize, out)
			zero(squares)
			times(columns, func() {
				broadcast(centre, middle)
				for half, pair := range pairs {
					emit("FMOVD.P 8(%s), F%d", rows[2*half], pair)
					emit("VLD1.P 8(%s), %s.D[1]", rows[2*half+1], pair)
					sub(pair, pair, middle)
					narrow[half](column, pair)
				}
				addFused32(squares, column, column)
				emit("VST1.P %s, (%s)(%s)", list(column), out, lineSize)
			})
			store(tile, squares)
		})
	})
}

// rankVectors vectors of samples by groupUnits units keep sixteen sums in registers, enough for four FMA units.
const rankVectors = 4

func rank() {
	const parameters = "(winners *[48]int32, leads *[48]float32, tile, groups []float32, columns int, " +
		"tolerance, reach float32, ahead *float64, pace int)"
	function("rank", parameters, func() {
		outWinners, outLeads, tile := copyOf(argument("winners")), copyOf(argument("leads")), base("tile")
		columns, groupsEnd, infinity := copyOf(argument("columns")), base("groups"), constant(0x7f80<<16)
		emit("ADD %s<<2, %s", length("groups"), groupsEnd)
		restOfLine := constant(tileLine - 32)
		best, second, winners, spare := vectors(rankVectors), vectors(rankVectors), vectors(rankVectors), vectors(4)
		var scores [groupUnits][]vector
		for u := range scores {
			scores[u] = vectors(rankVectors)
		}

		while(constant(tileRows), 4*rankVectors, func() {
			for v := range best {
				emit("VDUP %s, %s.S4", infinity, best[v])
				emit("VDUP %s, %s.S4", infinity, second[v])
			}
			group, nextGroup := base("groups"), newLabel()
			mark(nextGroup)
			x, numbers, w := spare[:2], spare[2], spare[3]
			load(group, numbers, w)
			for u := range scores {
				for _, score := range scores[u] {
					emit("VDUP %s.S[%d], %s.S4", w, u, score)
				}
			}
			line := copyOf(tile)
			emit("ADD $%d, %s", tileLine, line)
			times(columns, func() {
				load(group, w)
				for v := range rankVectors {
					switch v {
					case 0:
						load(line, x...)
					case 2:
						emit("VLD1.P (%s)(%s), %s", line, restOfLine, list(x...))
					}
					for u := range scores {
						addLane32(u)(scores[u][v], x[v%2], w)
					}
				}
			})
			for u := range scores {
				emit("VDUP %s.S[%d], %s.S4", numbers, u, w)
				for v, score := range scores[u] {
					greater32(x[0], best[v], score)
					lesser32(second[v], second[v], x[0])
					exceeds32(x[1], best[v], score)
					lesser32(best[v], best[v], score)
					emit("VBIT %s.B16, %s.B16, %s.B16", x[1], w, winners[v])
				}
			}
			emit("CMP %s, %s", groupsEnd, group)
			emit("BLO %s", nextGroup)

			load(tile, scores[0]...)
			findLeads(scores[0], best, second, spare)
			store(outLeads, second...)
			store(outWinners, winners...)
		})
	})
}

// findLeads turns the second scores into leads.
func findLeads(squares, best, second, spare []vector) {
	tolerance, reach, margin, end := spare[0], spare[1], spare[2], spare[3]
	for v, name := range []string{"tolerance", "reach"} {
		emit("FMOVS %s, F%d", argument(name), spare[v])
		emit("VDUP %s.S[0], %[1]s.S4", spare[v])
	}
	for v, squares := range squares {
		add32(margin, squares, reach)
		mul32(margin, margin, tolerance)
		distance := func(score vector, withMargin operation) {
			withMargin(end, squares, margin)
			add32(score, score, end)
			sqrt32(score, score)
		}
		distance(second[v], sub32)
		distance(best[v], add32)
		sub32(second[v], second[v], best[v])
	}
}
