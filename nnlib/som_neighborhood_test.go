package nnlib

import (
	"math"
	"testing"
)

// Training takes its neighbourhoods from tables, which must agree with the formulas.
func TestTrainingFollowsTheFormulasForStrength(t *testing.T) {
	for _, g := range []Grid{{1, 1, false, false}, {5, 7, false, false}, {7, 5, true, false}, {6, 5, true, true}, {4, 9, false, true}, {1, 700, false, false}, {300, 2, true, false}} {
		for _, radius := range []float64{0, 0.01, 0.5, 1, 2.5, 40, 1e145} {
			for _, winner := range []int{0, g.Len() / 3, g.Len() - 1} {
				for _, shape := range []Neighborhood{Gaussian, Bubble} {
					formula, err := shape.Strengths(g, winner, radius)
					if err != nil {
						t.Fatal(err)
					}
					for j, h := range shape.on(g).Around(winner, radius, 1) {
						if !(math.Abs(h-formula[j]) <= 1e-12*formula[j]+1e-99) {
							t.Fatalf("%+v, %v of radius %g: h(%d, %d) = %v, want %v", g, shape, radius, winner, j, h, formula[j])
						}
					}
				}
			}
		}
	}
}
