package exact

import (
	"math"
	"testing"
)

func TestSinCos(t *testing.T) {
	for degrees := -400.0; degrees < 400; degrees += 0.37 {
		sin, cos := SinCos(degrees)
		wantSin, wantCos := math.Sincos(degrees * math.Pi / 180)
		if math.Abs(sin-wantSin) > 2e-15 || math.Abs(cos-wantCos) > 2e-15 {
			t.Fatalf("SinCos(%v) = %v, %v; want %v, %v", degrees, sin, cos, wantSin, wantCos)
		}
	}
	if sin, cos := SinCos(180); math.Float64bits(sin) != 0 || cos != -1 {
		t.Errorf("SinCos(180) = %v, %v; want 0, -1", sin, cos)
	}
}
