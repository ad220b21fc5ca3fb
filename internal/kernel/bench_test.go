package kernel

import (
	"fmt"
	"testing"
)

// BenchmarkWarmCell times a cell that trains and draws, and is edited before each run.
func BenchmarkWarmCell(b *testing.B) {
	const cell = `%%%%
iris := data.Iris()
model := nb.Must(nnlib.KMeans{K: 3, Seed: %d}.Fit(nb.Context(), iris))
nb.Show(model, fig.Clusters(iris, model))`
	l := open(b)
	wantInOrder(b, l.run("a", fmt.Sprintf(cell, 0)), "K-means")
	for seed := 1; b.Loop(); seed++ {
		l.run("a", fmt.Sprintf(cell, seed))
	}
}
