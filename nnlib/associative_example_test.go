package nnlib_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib"
)

func ExampleHopfield() {
	patterns := &nnlib.Dataset{X: mat.NewDense(2, 8, []float64{
		1, 1, 1, 1, 0, 0, 0, 0,
		1, 0, 1, 0, 1, 0, 1, 0,
	})}
	m, err := nnlib.Hopfield{}.Fit(context.Background(), patterns)
	if err != nil {
		log.Fatal(err)
	}
	recalled, err := m.Recall(&nnlib.Dataset{X: mat.NewDense(1, 8, []float64{0, 1, 1, 1, 0, 0, 0, 0})})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(recalled.X.RawRowView(0))
	// Output:
	// [1 1 1 1 0 0 0 0]
}

func ExampleBAM() {
	pairs := &nnlib.Dataset{
		X:       mat.NewDense(2, 4, []float64{1, 1, 0, 0, 1, 0, 1, 0}),
		Targets: mat.NewDense(2, 2, []float64{1, 0, 1, 1}),
	}
	m, err := nnlib.BAM{}.Fit(context.Background(), pairs)
	if err != nil {
		log.Fatal(err)
	}
	recalled, err := m.RecallBack(mat.NewDense(1, 2, []float64{1, 1}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(recalled.X.RawRowView(0))
	// Output:
	// [1 0 1 0]
}
