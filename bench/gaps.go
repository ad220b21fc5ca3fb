package main

import (
	"math"
	"math/rand/v2"

	"github.com/nnlab-go/nnlab/nnlib"
)

// withGaps takes a tenth of the values away, but none of the first column, and none of the rows that a map starts from.
func withGaps(rows, cols, units int) *nnlib.Dataset {
	ds, _ := blobs(rows, cols, 10, apart)
	ds.Missing = true
	r := rand.New(rand.NewPCG(4, 0))
	for i := units; i < rows; i++ {
		for c := 1; c < cols; c++ {
			if r.IntN(10) == 0 {
				ds.X.Set(i, c, math.NaN())
			}
		}
	}
	return ds
}

func mapWithGaps(side, cols int) func() contest {
	return func() contest {
		return onlineMapOn(withGaps(5000, cols, side*side), nnlib.SOM{Rows: side, Cols: side})
	}
}

func batchMapWithGaps(side, rows, cols int) func() contest {
	return func() contest {
		return batchMapOn(withGaps(rows, cols, side*side), nnlib.BatchSOM{Rows: side, Cols: side})
	}
}

func recallWithGaps(side, rows, cols int) func() contest {
	return func() contest {
		ds := withGaps(rows, cols, side*side)
		given, _, _ := mapInputs(ds, nnlib.Grid{Rows: side, Cols: side}, nnlib.Gaussian)
		model := codebook(ds, firstRows(ds, side*side))
		return measuring(func() any { return must(model.Assign(ds)) }, inR.rival("kohonen", "recall", given))
	}
}
