package nnlib

import (
	"math"
	"testing"
)

func TestStrengthsFollowTheirFormulas(t *testing.T) {
	for _, g := range []Grid{{1, 1, false, false}, {5, 7, false, false}, {7, 5, true, false}, {6, 5, true, true}, {4, 9, false, true}, {1, 700, false, false}, {300, 2, true, false}} {
		for _, radius := range []float64{0, 0.01, 0.5, 1, 2.5, 40, 1e145} {
			for _, winner := range []int{0, g.Len() / 3, g.Len() - 1} {
				gaussian, _ := Gaussian.Strengths(g, winner, radius)
				bubble, _ := Bubble.Strengths(g, winner, radius)
				for j := range g.Len() {
					want := math.Exp(-math.Pow(g.Distance(winner, j)/radius, 2) / 2)
					if j == winner {
						want = 1
					}
					if !(math.Abs(gaussian[j]-want) <= 1e-12*want+1e-99) {
						t.Fatalf("%+v, σ %g: h(%d, %d) = %v, want %v", g, radius, winner, j, gaussian[j], want)
					}
					if inside := float64(g.Ring(winner, j)) <= radius; (bubble[j] == 1) != inside || (bubble[j] == 0) == inside {
						t.Fatalf("%+v, radius %g: the bubble's h(%d, %d) = %v", g, radius, winner, j, bubble[j])
					}
				}
			}
		}
	}
}
