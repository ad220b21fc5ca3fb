package exact

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/stat"
)

func TestAgreesWithMath(t *testing.T) {
	r := Rand(1)
	for range 100_000 {
		x := math.Ldexp(Uniform(r, -708, 709), -r.IntN(3)*r.IntN(30))
		if got, want := Exp(x), math.Exp(x); !scalar.EqualWithinULP(got, want, 3) {
			t.Fatalf("Exp(%v) = %v, want %v", x, got, want)
		}
		for _, y := range []float64{math.Exp(x), Uniform(r, 0.5, 2)} {
			if got, want := Log(y), math.Log(y); !scalar.EqualWithinULP(got, want, 2) {
				t.Fatalf("Log(%v) = %v, want %v", y, got, want)
			}
		}
	}
}

func TestSpecialValues(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for name, c := range map[string]struct{ got, want float64 }{
		"Exp(0)":      {Exp(0), 1},
		"Exp(-709)":   {Exp(-709), 0},
		"Exp(-Inf)":   {Exp(-inf), 0},
		"Exp(709.75)": {math.Round(Exp(709.75) / 1e304), 17398},
		"Exp(709.9)":  {Exp(709.9), inf},
		"Exp(Inf)":    {Exp(inf), inf},
		"Exp(NaN)":    {Exp(nan), nan},
		"Log(1)":      {Log(1), 0},
		"Log(2)":      {Log(2), math.Ln2},
		"Log(5e-324)": {Log(0x1p-1074), -1074 * math.Ln2},
		"Log(0)":      {Log(0), -inf},
		"Log(-1)":     {Log(-1), nan},
		"Log(Inf)":    {Log(inf), inf},
		"Log(NaN)":    {Log(nan), nan},
	} {
		if !scalar.Same(c.got, c.want) {
			t.Errorf("%s = %v, want %v", name, c.got, c.want)
		}
	}
}

func TestNormalHasTheRightMoments(t *testing.T) {
	r, draws := Rand(2), make([]float64, 100_000)
	for i := range draws {
		draws[i] = Normal(r)
	}
	mean, deviation := stat.MeanStdDev(draws, nil)
	if kurtosis := stat.ExKurtosis(draws, nil); math.Abs(mean) > 0.01 || math.Abs(deviation-1) > 0.01 ||
		math.Abs(kurtosis) > 0.05 {
		t.Errorf("mean %v, deviation %v, excess kurtosis %v; want 0, 1, 0", mean, deviation, kurtosis)
	}
}

// The notebooks' stored outputs rest on these bits.
func TestSameBitsEverywhere(t *testing.T) {
	r, hash := Rand(3), sha256.New()
	for range 10_000 {
		values := []float64{Exp(Uniform(r, -50, 50)), Log(Uniform(r, 0, 9)), Normal(r)}
		if err := binary.Write(hash, binary.LittleEndian, values); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "e0fd8279be47a12d"; got != want {
		t.Errorf("the hash is %s, want %s", got, want)
	}
}
