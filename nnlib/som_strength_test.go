package nnlib

import (
	"math"
	"testing"
)

// plainStrength is h as the book writes it.
func plainStrength(shape Neighborhood, g Grid, winner, j int, radius float64) float64 {
	switch d := g.Distance(winner, j); {
	case j == winner:
		return 1
	case shape == Gaussian:
		return math.Exp(-d * d / (2 * radius * radius))
	case float64(g.Ring(winner, j)) <= radius:
		return 1
	}
	return 0
}

func TestStrengthsFollowThePlainFormulas(t *testing.T) {
	grids := []Grid{
		{Rows: 1, Cols: 1}, {Rows: 5, Cols: 7}, {Rows: 7, Cols: 5, Hex: true}, {Rows: 6, Cols: 5, Hex: true, Wrap: true},
		{Rows: 4, Cols: 9, Wrap: true}, {Rows: 1, Cols: 700}, {Rows: 300, Cols: 2, Hex: true},
	}
	for _, g := range grids {
		for _, shape := range []Neighborhood{Gaussian, Bubble} {
			strengths := shape.on(g)
			for _, radius := range []float64{0, 0.01, 0.5, 1, 2.5, 40, 1e145} {
				for _, winner := range []int{0, g.Len() / 3, g.Len() - 1} {
					for j, h := range strengths.around(winner, radius, 1) {
						want := plainStrength(shape, g, winner, j, radius)
						if !(math.Abs(h-want) <= 1e-12*want+1e-99) {
							t.Fatalf("%+v, %v of radius %g: h(%d, %d) = %v, want %v", g, shape, radius, winner, j, h, want)
						}
					}
				}
			}
		}
	}
}
