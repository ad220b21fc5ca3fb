package nnlib_test

import (
	"testing"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func BenchmarkMLP(b *testing.B) {
	wide := samples(6400, 784, "reals")
	for i := range wide.Labels {
		wide.Labels[i] = string(rune('0' + i%10))
	}
	for _, c := range []struct {
		name   string
		ds     *nnlib.Dataset
		recipe nnlib.MLP
	}{
		{"2-4-1 one at a time", data.XOR(), nnlib.MLP{Hidden: []int{4}, Epochs: 10_000}},
		{"64-32-10 in batches of 32", data.Digits(),
			nnlib.MLP{Hidden: []int{32}, Activation: nnlib.ReLU, Momentum: 0.9, BatchSize: 32, Epochs: 100}},
		{"784-100-10 in batches of 128", wide,
			nnlib.MLP{Hidden: []int{100}, Activation: nnlib.ReLU, Momentum: 0.9, BatchSize: 128, Epochs: 10}},
	} {
		ds := must(c.ds.Standardize())
		b.Run(c.name, func(b *testing.B) {
			steps := 0
			for b.Loop() {
				steps += must(c.recipe.Fit(ctx, ds)).Summary().Steps
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(steps), "ns/step")
		})
	}
}
