package exact

import (
	"math"
	"math/rand/v2"
)

// Rand returns the random source for a seed.
func Rand(seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, 0x6e6e6c6162))
}

// Uniform draws from [low, high).
func Uniform(r *rand.Rand, low, high float64) float64 {
	return low + float64((high-low)*r.Float64())
}

// Normal draws from the standard normal distribution, by Marsaglia's polar method.
func Normal(r *rand.Rand) float64 {
	for {
		u, v := Uniform(r, -1, 1), Uniform(r, -1, 1)
		if s := float64(u*u) + float64(v*v); s > 0 && s < 1 {
			return float64(u * math.Sqrt(-2*Log(s)/s))
		}
	}
}
