package nnlib_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func ExampleMcCullochPitts() {
	xor := nnlib.McCullochPitts{Layers: []nnlib.Layer{
		{Weights: [][]float64{{1, 1}, {1, 1}}, Theta: []float64{0.5, 1.5}}, // OR and AND
		{Weights: [][]float64{{1, -1}}, Theta: []float64{0.5}},
	}}
	m, err := xor.Fit(context.Background(), data.XOR())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Classify(data.XOR()))
	// Output:
	// [0 1 1 0] <nil>
}

func ExampleSupervisedHebb() {
	m, err := nnlib.SupervisedHebb{}.Fit(context.Background(), data.BipolarAND())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Table())
	// Output:
	// Weights
	// unit  x1  x2  θ
	//    1   2   2  2
}

func ExamplePerceptron() {
	recipe := nnlib.Perceptron{Rate: nnlib.Const(0.5), Init: nnlib.Given([]float64{0.25, -0.5}), Theta: []float64{0.25},
		Order: nnlib.InOrder}
	run, err := recipe.Trace(context.Background(), data.AND(), nnlib.Watch{Steps: nnlib.At(4)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Steps[0].Explain())
	fmt.Println(run.Model)
	// Output:
	// Step 4: epoch 1, sample 4 (label 1)
	//   The output unit gets (1, 1). Its net input is the weighted sum less the threshold.
	//       net = 0.25 · 1 + (-0.5) · 1 - 0.25 = -0.5 ≤ 0  ⇒ Y = 0
	//   Compare with the target.
	//       δ = T - Y = 1 - 0 = 1
	//   Correct the weights by ηδX, and the threshold by −ηδ.
	//       w ← (0.25, -0.5) + 0.5 · 1 · (1, 1) = (0.75, 0)
	//       θ ← 0.25 - 0.5 · 1 = -0.25
	// Perceptron, converged after 7 epochs (28 steps): an epoch passed with no error.
}

func ExampleHebbian() {
	m, err := nnlib.Hebbian{Rule: nnlib.Oja, Init: nnlib.Given([]float64{1, 0})}.Fit(context.Background(),
		data.Cloud(2000, 60, 1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f\n", m.Weights().RawRowView(0))
	// Output:
	// [0.5 0.9]
}

func ExampleCompetitive() {
	recipe := nnlib.Competitive{Rate: nnlib.Const(0.5), Init: nnlib.Given([]float64{0, 2}, []float64{4, 0}),
		Order: nnlib.InOrder, Epochs: 3}
	run, err := recipe.Trace(context.Background(), data.SixPoints(), nnlib.Watch{Steps: nnlib.First(2)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Table())
	fmt.Println(run.Steps[0].Explain())
	// Output:
	// step  epoch  sample  x          d1²  d2²  winner    η  new w
	//    1      1       1  (-2, 3)   5.00   45       1  0.5  (-1, 2.5)
	//    2      1       2  (7, 2)   64.25   13       2  0.5  (5.5, 1)
	// Step 1: epoch 1, sample 1
	//   Find each unit's squared distance to x = (-2, 3).
	//       ‖x - w_1‖² = (-2 - 0)² + (3 - 2)² = 5
	//       ‖x - w_2‖² = (-2 - 4)² + (3 - 0)² = 45
	//   Unit 1 has the smallest, and wins.
	//   Move the winner towards x, by w ← w + η(x − w). The other units stay.
	//       w_1 ← (0, 2) + 0.5[(-2, 3) - (0, 2)] = (-1, 2.5)
}

func ExampleKMeans() {
	m, err := nnlib.KMeans{Init: nnlib.Given([]float64{0, 2}, []float64{4, 0})}.Fit(context.Background(), data.SixPoints())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Assign(data.SixPoints()))
	// Output:
	// [0 1 0 1 1 0] <nil>
}

func ExampleART1() {
	run, err := nnlib.ART1{Vigilance: 0.7}.Trace(context.Background(), data.Letters(), nnlib.Watch{Steps: nnlib.First(4)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Table())
	// Output:
	// step  epoch  sample  label  units tried  S1              S2              resets  winner  outcome
	//    1      1       1  A                                                        0       1  new unit
	//    2      1       2  B      1            0.9091          0.5556               1       2  new unit
	//    3      1       3  C      2, 1         0.9474, 0.9091  0.6923, 0.3846       2       3  new unit
	//    4      1       4  D      3            0.963           0.7647               0       3  resonates
}

//nolint:lll // The output has a long line.
func ExampleART1Network() {
	run, err := nnlib.ART1Network{Vigilance: 0.7}.Trace(context.Background(), data.Letters(),
		nnlib.Watch{Steps: nnlib.At(2)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Steps[0].Explain())
	// Output:
	// Step 2: epoch 1, sample 2 (label B)
	//   Present the pattern at F0.
	//       x = 1000101010001000101010001
	//   F2 is silent, so the gain is on and F1 copies x. Unit 1 of F2 gets the largest input.
	//       G = 1,  u = 1000101010001000101010001
	//       net = (0.9091)
	//   The winner turns the gain off and sends its prototype t down. By the 2/3 rule, F1 stays on only where both x and t are. Too little is left, so R fires and disables the winner.
	//       G = 0,  t = 1000001000001000001000001
	//       u = 1000001000001000001000001
	//       |u|/|x| = 5/9 < ρ = 0.7  ⇒ R = 1
	//   No enabled unit is left, so the unused unit 2 takes the sample.
	//   Its weights are all ones, so w ∧ x is x itself.
	//       w_2 ← 1000101010001000101010001
	//   Those are its top-down weights t. Its bottom-up weights b follow from them.
	//       b_2 ← t/(β + |t|) = t/(0.5 + 9) = (0.1053, 0, 0, …, 0.1053)
}

func ExampleART2() {
	m, err := nnlib.ART2{Vigilance: 0.99}.Fit(context.Background(), data.Iris())
	if err != nil {
		log.Fatal(err)
	}
	table, err := nnlib.Membership(m, data.Iris())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table)
	// Output:
	// Samples of each class in each unit
	// unit  setosa  versicolor  virginica
	// 1         50           0          0
	// 2          0          50         50
}

func ExampleFuzzyART() {
	scaled, err := data.TenPoints().MinMax()
	if err != nil {
		log.Fatal(err)
	}
	m, err := nnlib.FuzzyART{Vigilance: 0.7}.Fit(context.Background(), scaled)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Table())
	// Output:
	// Boxes
	// unit  lowest corner   highest corner
	//    1  (0.1667, 0)     (0.3333, 0.25)
	//    2  (0.8333, 0.75)  (1, 1)
	//    3  (0, 0.5)        (0.3333, 0.5)
	//    4  (0.6667, 0.25)  (0.6667, 0.5)
}

func ExampleFuzzyARTMAP() {
	scaled, err := data.Iris().MinMax()
	if err != nil {
		log.Fatal(err)
	}
	m, err := nnlib.FuzzyARTMAP{}.Fit(context.Background(), scaled)
	if err != nil {
		log.Fatal(err)
	}
	// The model scales the raw rows itself.
	fmt.Println(nnlib.Accuracy(m, data.Iris()))
	// Output:
	// 1 <nil>
}

func ExampleLateral() {
	run, err := nnlib.Lateral{Feedback: 1.2}.Trace(context.Background(), data.Stimulus(),
		nnlib.Watch{Steps: nnlib.At(1, 5, 10)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Table())
	// Output:
	// step  peak  active units  at the ceiling
	//    1     2            49               0
	//    5    10            33              13
	//   10    10            29              19
}

func ExampleSOM() {
	m, err := nnlib.SOM{Rows: 10, Cols: 10, Steps: 10_000}.Fit(context.Background(), data.Square(2000, 1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	fmt.Println("folded cells:", m.FoldedCells())
	// Output:
	// Self-organizing map, finished after 5 epochs (10,000 steps): it reached the end of its schedule.
	// folded cells: 0
}

func ExampleBatchSOM() {
	m, err := nnlib.BatchSOM{Rows: 1, Cols: 4}.Fit(context.Background(), data.Iris())
	if err != nil {
		log.Fatal(err)
	}
	table, err := nnlib.Membership(m, data.Iris())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table)
	// Output:
	// Samples of each class in each unit
	// unit  setosa  versicolor  virginica
	// 1         50           0          0
	// 2          0          18          0
	// 3          0          31         15
	// 4          0           1         35
}

func ExampleDSOM() {
	m, err := nnlib.DSOM{Rows: 7, Cols: 7}.Fit(context.Background(), data.Iris())
	if err != nil {
		log.Fatal(err)
	}
	groups, err := m.Groups(data.Iris(), 0.2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("a setosa and a virginica share a group:", groups[0] == groups[100])
	// Output:
	// a setosa and a virginica share a group: false
}

func ExampleLVQ() {
	m, err := nnlib.LVQ{K: 2, Rate: nnlib.Const(0.1), Order: nnlib.InOrder}.Fit(context.Background(), data.TenPoints())
	if err != nil {
		log.Fatal(err)
	}
	table, err := nnlib.Confusion(m, data.TenPoints())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table)
	// Output:
	// True class (rows) against predicted class (columns)
	// class  0  1
	// 0      6  0
	// 1      0  4
}

func ExampleLoad() {
	m, err := nnlib.LVQ{K: 6}.Fit(context.Background(), data.Iris())
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "models")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "iris.json")
	if err := nnlib.Save(path, m); err != nil {
		log.Fatal(err)
	}
	loaded, err := nnlib.Load[nnlib.LVQModel](path)
	if err != nil {
		log.Fatal(err)
	}
	flower, _ := nnlib.NewDataset([]float64{5, 3.4, 1.5, 0.2})
	fmt.Println(loaded.Classify(flower))
	// Output:
	// [setosa] <nil>
}
