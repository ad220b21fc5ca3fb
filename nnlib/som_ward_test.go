package nnlib_test

import (
	"fmt"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

// givenUnits is a model that is only its weights.
type givenUnits struct{ weights *mat.Dense }

func (g givenUnits) Weights() *mat.Dense  { return g.weights }
func (givenUnits) Summary() nnlib.Summary { return nnlib.Summary{} }

func TestWardAgreesWithScikitLearn(t *testing.T) {
	o, m := loadOracle(t, "ward_wine"), givenUnits{must(data.Wine().Standardize()).X}
	for _, k := range []int{2, 3, 7, 40} {
		o.expect(fmt.Sprint("clusters", k), must(nnlib.Ward(m, k)))
	}
	o.expect("costs", must(nnlib.WardCosts(m))[:20])
}

func TestWardWithTiesAndBadInput(t *testing.T) {
	m := givenUnits{dataset(column(5, 0, 5, 0, 5, 0)...).X}
	same(t, "two clusters", must(nnlib.Ward(m, 2)), []int{0, 1, 0, 1, 0, 1})
	same(t, "six clusters", must(nnlib.Ward(m, 6)), []int{0, 1, 2, 3, 4, 5})
	same(t, "one unit", must(nnlib.Ward(givenUnits{dataset(column(1)...).X}, 1)), []int{0})
	wantErrorWith(t, errorOf(nnlib.Ward(m, 7)), "k is 7", "6 units")
	wantErrorWith(t, errorOf(nnlib.Ward(nil, 2)), "no trained model")
}
