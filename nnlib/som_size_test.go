package nnlib_test

import (
	"testing"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func TestAMapTakesItsSizeFromTheData(t *testing.T) {
	size := func(r nnlib.BatchSOM, ds *nnlib.Dataset) []int {
		r.Epochs = 1
		g := must(r.Fit(ctx, ds)).Grid()
		return []int{g.Rows, g.Cols}
	}
	round, long := data.Ring(400, 1), data.Cloud(400, 30, 1)
	same(t, "round data", size(nnlib.BatchSOM{}, round), []int{10, 10})
	same(t, "long data", size(nnlib.BatchSOM{}, long), []int{7, 14})
	same(t, "hexagons that wrap", size(nnlib.BatchSOM{Hex: true, Wrap: true}, long), []int{8, 13})
	same(t, "a chain", size(nnlib.BatchSOM{Rows: 1}, long), []int{1, 100})
	same(t, "given Cols", size(nnlib.BatchSOM{Cols: 5}, long), []int{20, 5})
	same(t, "one sample", size(nnlib.BatchSOM{}, dataset(column(1)...)), []int{2, 3})
	earlier := must(nnlib.SOM{Rows: 3, Cols: 2}.Fit(ctx, long))
	same(t, "going on", size(nnlib.BatchSOM{Init: nnlib.From(earlier)}, long), []int{3, 2})
	refused(t, errorOf(nnlib.SOM{Init: nnlib.Given(rowsOf(earlier.Weights())...)}.Fit(ctx, long)), "Rows 0 and Cols 0")

	recipe := must(nnlib.SOM{}.Fit(ctx, long)).Recipe().(nnlib.SOM)
	same(t, "the recipe", []int{recipe.Rows, recipe.Cols, recipe.Steps}, []int{7, 14, 500 * 98})
}
