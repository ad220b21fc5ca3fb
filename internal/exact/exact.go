// Package exact has the functions of package math whose last bits differ
// between CPUs, written so that they do not.
package exact

import "math"

// Exp returns e to the power x.
func Exp(x float64) float64 {
	if x < -708 {
		return 0
	}
	if x > 709 {
		return math.Inf(1)
	}
	k := math.Round(x / math.Ln2)
	r := x - float64(k*6.93147180369123816490e-01) - float64(k*1.90821492927058770002e-10)
	sum := 1.0
	for n := 13.0; n > 0; n-- {
		sum = 1 + float64(sum*r)/n
	}
	return math.Ldexp(sum, int(k))
}

// Log returns the natural logarithm of a positive x.
func Log(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = 2*fraction, exponent-1
	}
	s := (fraction - 1) / (fraction + 1)
	sum := 0.0
	for n := 25.0; n > 0; n -= 2 {
		sum = 1/n + float64(sum*float64(s*s))
	}
	return float64(2*s*sum) + float64(float64(exponent)*math.Ln2)
}
