package exercise_test

import (
	"fmt"

	"github.com/nnlab-go/nnlab/nnlib/exercise"
)

func Example() {
	problem := exercise.Competitive(1)
	fmt.Println(problem)
	fmt.Println(problem.Check(exercise.Answer{{1, 4, 4}}))
	// Output:
	// One epoch of competitive learning
	//   Two units compete by Euclidean distance, and learn at the rate η = 0.5. They start from
	//       w_1 = (5, 4),  w_2 = (7, 5)
	//   Present these samples in order:
	//       x_1 = (5, 2),  x_2 = (1, 1),  x_3 = (5, 5),  x_4 = (8, 8)
	//   For each step give the winner and its new weights.
	// The first mistake is in step 1: look again at its new weights. They are w + η(x − w).
}
