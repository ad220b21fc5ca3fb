package main

// The routines here take half a block at a time: four vectors of two units.
const (
	halfUnits   = blockUnits / 2
	halfVectors = halfUnits / 2
)

// An adder adds one column's term to a sum. Only fusedSquares may fuse a product with it: that changes the last bit.
type adder func(sum, x, w, spare vector)

func addProduct(sum, x, w, spare vector) {
	mul(spare, x, w)
	add(sum, sum, spare)
}

func addSquare(sum, x, w, spare vector) {
	sub(spare, x, w)
	addProduct(sum, spare, spare, spare)
}

func addFusedSquare(sum, x, w, spare vector) {
	sub(spare, x, w)
	addFused(sum, spare, spare)
}

func addResult(op operation) adder {
	return func(sum, x, w, spare vector) {
		op(spare, x, w)
		add(sum, sum, spare)
	}
}

type metric struct {
	name             string
	add              adder
	negated, lengths bool // whether the sum is then negated, and divided by the lengths
}

var metrics = []metric{
	{name: "euclidean", add: addSquare},
	{name: "cosine", add: addProduct, negated: true, lengths: true},
	{name: "innerProduct", add: addProduct, negated: true},
	{name: "manhattan", add: addResult(absDifference)},
	{name: "overlap", add: addResult(lesser), negated: true},
}

// eachHalf emits body for each half block of so many units. Body gets a pointer to its first column.
func eachHalf(units, columns string, body func(line string)) {
	half, toNext, both := base("blocks"), constant(8*halfUnits), constant(8*blockUnits)
	emit("MUL %s, %s", columns, both) // the steps to the second half and to the next block, which take turns
	emit("ADD $%d, %s", halfUnits-1, units)
	while(units, halfUnits, func() {
		body(copyOf(half))
		emit("ADD %s, %s", toNext, half)
		emit("SUB %s, %s, %[1]s", toNext, both)
	})
}

func measure(m metric) {
	function(m.name, "(costs, blocks, x []float64, xLength float64, target, rates []float64)", func() {
		costs, columns, lineSize := base("costs"), length("x"), constant(8*blockUnits)
		nextRates, anyRates := base("rates"), length("rates")
		sums, squares, w, rates := vectors(halfVectors), vectors(halfVectors), vectors(halfVectors), vectors(halfVectors)
		input, towards, spare := newVector(), newVector(), newVector()

		eachHalf(length("costs"), columns, func(line string) {
			x, target := base("x"), base("target")
			zero(sums...)
			if m.lengths {
				zero(squares...)
			}
			addColumn := func() {
				broadcast(x, input)
				for v := range w {
					m.add(sums[v], input, w[v], spare)
					if m.lengths {
						addProduct(squares[v], w[v], w[v], spare)
					}
				}
			}

			still, summed := newLabel(), newLabel()
			emit("CBZ %s, %s", anyRates, still)
			load(nextRates, rates...)
			emit("CBZ %s, %s", anyBits(rates, w), still)
			times(columns, func() {
				emit("VLD1 (%s), %s", line, list(w...))
				broadcast(target, towards)
				for v := range w {
					sub(spare, towards, w[v])
					addProduct(w[v], rates[v], spare, spare)
				}
				emit("VST1.P %s, (%s)(%s)", list(w...), line, lineSize)
				addColumn()
			})
			emit("B %s", summed)
			mark(still)
			times(columns, func() {
				emit("VLD1.P (%s)(%s), %s", line, lineSize, list(w...))
				addColumn()
			})
			mark(summed)

			for v, sum := range sums {
				if m.negated {
					neg(sum, sum)
				}
				if m.lengths {
					divideByLengths(sum, squares[v])
				}
			}
			store(costs, sums...)
		})
	})
}

// anyBits returns a register that is 0 only if four vectors are. It changes two spare ones.
func anyBits(row, spare []vector) string {
	or(spare[0], row[0], row[1])
	or(spare[1], row[2], row[3])
	bits := constant(0)
	emit("VMOV %s.D[0], %s", fold(or, spare[:2]), bits)
	return bits
}

func divideByLengths(sum, squares vector) {
	sqrt(squares, squares)
	mul(squares, squares, broadcastArgument("xLength"))
	div(sum, sum, squares)
	isZero(squares, squares)
	andNot(sum, sum, squares)
}

func measureFour(name string, addTerm adder) {
	function(name, "(sums, blocks []float64, rows *[4][]float64)", func() {
		out, rowSize, lineSize, rows := base("sums"), length("sums"), constant(8*blockUnits), copyOf(argument("rows"))
		units, columns := copyOf(rowSize), copyOf("8("+rows+")")
		emit("LSR $2, %s", units)
		emit("LSL $1, %s", rowSize)
		w, input, spare := vectors(halfVectors), newVector(), newVector()

		eachHalf(units, columns, func(line string) {
			var x [rowsAtOnce]string
			var sums [rowsAtOnce][]vector
			for r, offset := range []string{"0", "24", "48", "72"} {
				x[r] = copyOf(offset + "(" + rows + ")")
				sums[r] = zero(vectors(halfVectors)...)
			}
			times(columns, func() {
				emit("VLD1.P (%s)(%s), %s", line, lineSize, list(w...))
				for r := range x {
					broadcast(x[r], input)
					for v := range w {
						addTerm(sums[r][v], input, w[v], spare)
					}
				}
			})
			row := copyOf(out)
			for r := range sums {
				emit("VST1.P %s, (%s)(%s)", list(sums[r]...), row, rowSize)
			}
			emit("ADD $%d, %s", 8*halfUnits, out)
		})
	})
}

// lowest finds the least cost, then the first half block that holds it, and then its place there.
func lowest() {
	function("lowest", "(costs []float64) int", func() {
		costs, next := base("costs"), base("costs")
		least, some := vectors(halfVectors), vectors(halfVectors)
		emit("VLD1 (%s), %s", costs, list(least...))
		while(length("costs"), blockUnits, func() {
			for range 2 {
				load(next, some...)
				for v := range some {
					lesserNumber(least[v], least[v], some[v])
				}
			}
		})
		wanted, found, done := fold(lesserNumber, least), newLabel(), newLabel()

		emit("MOVD %s, %s", costs, next)
		while(length("costs"), halfUnits, func() {
			emit("VLD1 (%s), %s", next, list(some...))
			for _, v := range some {
				equal(v, v, wanted)
			}
			emit("CBNZ %s, %s", anyBits(some, some), found)
			emit("ADD $%d, %s", 8*halfUnits, next)
		})
		emit("MOVD ZR, %s", result())
		emit("B %s", done)

		mark(found)
		emit("FMOVD.P 8(%s), F%d", next, some[0])
		emit("FCMPD F%d, F%d", some[0], wanted)
		emit("BNE %s", found)
		emit("SUB %s, %s", costs, next)
		emit("LSR $3, %s", next)
		emit("SUB $1, %s", next)
		emit("MOVD %s, %s", next, result())
		mark(done)
	})
}
