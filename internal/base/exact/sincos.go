package exact

import "math"

// SinCos returns the sine and cosine of an angle in degrees. Degrees let it
// remove the quarter turns without rounding, so that the sine of 180 is 0.
func SinCos(degrees float64) (sin, cos float64) {
	degrees = math.Mod(degrees, 360)
	quarters := math.Round(degrees / 90)
	x := (degrees - float64(90*quarters)) * (math.Pi / 180)
	sin = 1
	cos = 1
	for n := 18.0; n > 0; n -= 2 {
		sin = 1 - float64(sin*float64(x*x))/(n*(n+1))
		cos = 1 - float64(cos*float64(x*x))/(n*(n-1))
	}
	sin = float64(sin * x)
	for range int(quarters) & 3 {
		sin, cos = cos, 0-sin // not -sin, which would turn 0 into -0
	}
	return sin, cos
}
