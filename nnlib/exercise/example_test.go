package exercise_test

import (
	"fmt"

	"github.com/nnlab-go/nnlab/nnlib/exercise"
)

func Example() {
	problem := exercise.Competitive(1)
	fmt.Println(problem)
	fmt.Println(problem.Check("1, (4, 4)"))
	// Output:
	// One epoch of competitive learning
	//   The units compete by Euclidean distance, and learn at the rate η = 0.5. They start from
	//       w_1 = (5, 4),  w_2 = (7, 5)
	//   Present these samples in order:
	//       x_1 = (5, 2),  x_2 = (1, 1),  x_3 = (5, 5),  x_4 = (8, 8)
	//   For each step give the winner and its new weights.
	// The first mistake is in step 1: look again at its new weights. They are w + η(x - w).
}

func ExampleNew() {
	problem := exercise.New(1, func(d *exercise.Draft) bool {
		w, x := d.Vector(2, 1, 3), d.Vector(2, -3, 3)
		y := w[0]*x[0] + w[1]*x[1]
		d.Title("A linear unit")
		d.Ask(`What does a unit with $\mathbf{w} = %v$ give for $\mathbf{x} = %v$?`, w, x)
		d.Want("the output", y, `It is $\mathbf{w} \cdot \mathbf{x}$.`)
		d.Explain(`Multiply and add: $y = %v$.`, y)
		return y != 0
	})
	fmt.Println(problem.Check("99"))
	// Output: The first mistake is in step 1: look again at the output. It is w · x.
}
