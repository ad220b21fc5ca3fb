package nnlib_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func ExampleAdaline() {
	recipe := nnlib.Adaline{Init: nnlib.Given([]float64{0, 0}), Rate: nnlib.Const(0.1), Order: nnlib.InOrder}
	run, err := recipe.Trace(context.Background(), data.BipolarAND(), nnlib.Watch{Steps: nnlib.At(2)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Steps[0].Explain())
	// Output:
	// Step 2: epoch 1, sample 2 (label -1)
	//   The input is (-1, 1). An output is the weighted sum less the threshold.
	//       Y = 0.1 · (-1) + 0.1 · 1 - 0.1 = -0.1
	//   Compare with the target.
	//       δ = T - Y = -1 - (-0.1) = -0.9
	//   Correct the weights by ηδX, and the threshold by −ηδ.
	//       w ← (0.1, 0.1) + 0.1 · (-0.9) · (-1, 1) = (0.19, 0.01)
	//       θ ← 0.1 - 0.1 · (-0.9) = 0.19
}

func ExampleMLP() {
	model, err := nnlib.MLP{Hidden: []int{4}, StopAt: nnlib.Goal{RMSE: 0.1}}.Fit(context.Background(), data.XOR())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Summary().Stop)
	fmt.Println(model.Classify(data.XOR()))
	// Output:
	// it met the goal in StopAt
	// [0 1 1 0] <nil>
}
