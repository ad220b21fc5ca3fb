package nnlib_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func TestRMSE(t *testing.T) {
	and := must(nnlib.Perceptron{}.Fit(ctx, data.AND()))
	near(t, "on AND", must(nnlib.RMSE(and, data.AND())), 0, 0)
	near(t, "on XOR", must(nnlib.RMSE(and, data.XOR())), math.Sqrt(0.75), 1e-15)

	x := data.AND().X
	named := must(nnlib.Perceptron{}.Fit(ctx, &nnlib.Dataset{X: x, Labels: []string{"no", "no", "no", "yes"}}))
	near(t, "on labels", must(nnlib.RMSE(named, &nnlib.Dataset{X: x, Labels: []string{"yes", "no", "no", "yes"}})), 0.5, 0)

	refused(t, errorOf(nnlib.RMSE(named, data.AND())), `"0" is new`)
	refused(t, errorOf(nnlib.RMSE(and, &nnlib.Dataset{X: x})), "no Targets")
	refused(t, errorOf(nnlib.RMSE(and, &nnlib.Dataset{X: x, Targets: mat.NewDense(4, 2, nil)})), "2 columns", "1 output")
	refused(t, errorOf(nnlib.RMSE(nil, data.AND())), "no trained model")
}
