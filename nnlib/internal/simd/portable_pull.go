package simd

// pulled is step 4 of a self-organizing map for one weight: w ← w + ηh·(x − w), with ηh as the rate.
func pulled(w, x, rate float64) float64 { return w + float64(rate*(x-w)) }

// pullAll pulls each of the units in blocks towards the target, at its own rate.
func pullAll(blocks, target, rates []float64) {
	for rates, units := range quarters(rates, blocks, len(target)) {
		r := *rates
		if r == (four{}) {
			continue
		}
		for c, x := range target {
			w := units.column(c)
			*w = four{pulled(w.a, x, r.a), pulled(w.b, x, r.b), pulled(w.c, x, r.c), pulled(w.d, x, r.d)}
		}
	}
}
