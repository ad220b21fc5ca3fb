// Package exact has the functions of package math whose last bits differ
// between CPUs, written so that they do not.
//
// Every product is rounded by float64(…) before it is added. Without that the
// compiler may fuse the two, which rounds once on some CPUs and twice on others.
package exact

import "math"

// ln 2 in two parts. The first is short, so its product with an exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// linear returns a + b·x, with the product rounded first.
func linear(a, b, x float64) float64 { return a + float64(b*x) }

// Exp returns e to the power x. Below x = −708 it returns 0, since many CPUs
// are slow on the subnormal numbers that come next.
func Exp(x float64) float64 {
	switch {
	case x < -708:
		return 0
	case x > 710:
		return math.Inf(1)
	case math.IsNaN(x):
		return x
	}
	// eˣ = 2ᵏ·eʳ with |r| ≤ ½ ln 2. Adding the shift rounds k to a whole number.
	const shift = 0x1.8p52
	k := linear(shift, math.Log2E, x) - shift
	r := linear(linear(x, -ln2High, k), -ln2Low, k)

	// Taylor's series to r¹³, grouped so that the CPU works on several terms at once.
	r2 := float64(r * r)
	r4 := float64(r2 * r2)
	from2 := linear(linear(1./2, 1./6, r), linear(1./24, 1./120, r), r2)
	from6 := linear(linear(1./720, 1./5040, r), linear(1./40320, 1./362880, r), r2)
	from10 := linear(linear(1./3628800, 1./39916800, r), linear(1./479001600, 1./6227020800, r), r2)
	series := 1 + linear(r, linear(from2, linear(from6, from10, r4), r4), r2)

	halfPower := math.Float64frombits(uint64(int64(k)+1022) << 52) // 2ᵏ itself can overflow
	return float64(2 * series * halfPower)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !(x > 0) || math.IsInf(x, 1) {
		return math.Log(x) // infinite or NaN on every CPU
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction *= 2
		exponent--
	}
	// ln(1+f) = 2(s + s³/3 + s⁵/5 + …) with s = f/(2+f), and 2s = f − s·f.
	f := fraction - 1
	s := f / (2 + f)
	s2 := float64(s * s)
	tail := 0.0
	for _, c := range [...]float64{2. / 21, 2. / 19, 2. / 17, 2. / 15, 2. / 13, 2. / 11, 2. / 9, 2. / 7, 2. / 5, 2. / 3} {
		tail = float64((tail + c) * s2)
	}
	k := float64(exponent)
	return linear(linear(linear(f, s, tail-f), ln2Low, k), ln2High, k)
}
