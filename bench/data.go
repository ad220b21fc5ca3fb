package main

import (
	"math/rand/v2"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib"
)

// How far apart the centres of clusters lie, in standard deviations of one column of one cluster.
const (
	apart       = 3.0
	overlapping = 0.3
	oneCloud    = 0.0
)

func normal(rows, cols int, seed uint64) *mat.Dense {
	r, values := rand.New(rand.NewPCG(seed, 0)), make([]float64, rows*cols)
	for i := range values {
		values[i] = r.NormFloat64()
	}
	return mat.NewDense(rows, cols, values)
}

// blobs returns Gaussian clusters in random order, and the cluster of each row.
func blobs(rows, cols, k int, spread float64) (*nnlib.Dataset, []int) {
	x, centres, clusters, r := normal(rows, cols, 1), normal(k, cols, 2), make([]int, rows), rand.New(rand.NewPCG(3, 0))
	for i := range clusters {
		clusters[i] = r.IntN(k)
		floats.AddScaled(x.RawRowView(i), spread, centres.RawRowView(clusters[i]))
	}
	return &nnlib.Dataset{X: x}, clusters
}

func labelsOf(classes []int) []string {
	labels := make([]string, len(classes))
	for i, class := range classes {
		labels[i] = strconv.Itoa(class)
	}
	return labels
}

// firstRows is the start that both sides get. The rows are in random order already.
func firstRows(ds *nnlib.Dataset, n int) [][]float64 {
	return rowsOf(ds.X.Slice(0, n, 0, ds.X.RawMatrix().Cols).(*mat.Dense))
}

// inUnitCube returns clusters with values from 0 to 1, and their labels.
func inUnitCube(rows, cols, k int) *nnlib.Dataset {
	ds, clusters := blobs(rows, cols, k, apart)
	low, high := mat.Min(ds.X), mat.Max(ds.X)
	ds.X.Apply(func(_, _ int, v float64) float64 { return (v - low) / (high - low) }, ds.X)
	ds.Labels = labelsOf(clusters)
	return ds
}

// patterns returns noisy copies of k patterns of 0 and 1.
func patterns(rows, cols, k int) *nnlib.Dataset {
	ds, _ := blobs(rows, cols, k, 4*apart)
	ds.X.Apply(func(_, _ int, v float64) float64 { return number(v > 0) }, ds.X)
	return ds
}

func number(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// codebook returns a model whose units are the given rows, untrained.
func codebook(ds *nnlib.Dataset, units [][]float64) *nnlib.SOMModel {
	one := must(nnlib.NewDataset(ds.X.RawRowView(0)))
	recipe := nnlib.SOM{Rows: 1, Cols: len(units), Steps: 1, Rate: nnlib.Const(0), Init: nnlib.Given(units...)}
	return must(recipe.Fit(ctx, one))
}
