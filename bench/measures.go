package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/frame"
)

func measuring(ours func() any, rivals ...rival) contest {
	return contest{ours: ours, rivals: rivals, judge: same}
}

func validity(task string, measure func(*nnlib.Dataset, []int) (float64, error), rows, cols, k int) func() contest {
	return func() contest {
		ds, clusters := blobs(rows, cols, k, apart)
		return measuring(func() any { return must(measure(ds, clusters)) },
			inPython.rival("scikit-learn", task, inputs{"x": ds.X, "clusters": clusters}))
	}
}

func silhouette(rows, cols, k int) func() contest {
	return validity("silhouette", nnlib.Silhouette, rows, cols, k)
}

func daviesBouldin(rows, cols int) func() contest {
	return validity("davies_bouldin", nnlib.DaviesBouldin, rows, cols, 10)
}

func adjustedRand(rows int) func() contest {
	return func() contest {
		ds, classes := blobs(rows, 2, 10, apart)
		clusters := must(codebook(ds, firstRows(ds, 12)).Assign(ds))
		return measuring(func() any { return must(nnlib.AdjustedRand(clusters, classes)) },
			inPython.rival("scikit-learn", "adjusted_rand", inputs{"clusters": clusters, "classes": classes}))
	}
}

// trainedMap returns a square map, its data, and both as a peer's inputs.
func trainedMap(side, rows, cols int) (*nnlib.SOMModel, *nnlib.Dataset, inputs) {
	ds, _ := blobs(rows, cols, 10, apart)
	model := must(nnlib.SOM{Rows: side, Cols: side, Steps: 5000}.Fit(ctx, ds))
	return model, ds, inputs{"x": ds.X, "start": model, "rows": float64(side), "cols": float64(side)}
}

func mapError(task string, measure func(*nnlib.SOMModel, *nnlib.Dataset) (float64, error)) func() contest {
	return func() contest {
		model, ds, given := trainedMap(20, 50_000, 32)
		return measuring(func() any { return must(measure(model, ds)) }, inPython.rival("MiniSom", task, given))
	}
}

func uMatrix(side, cols int) func() contest {
	return func() contest {
		model, _, given := trainedMap(side, 5000, cols)
		c := measuring(func() any { return model.UMatrix() }, inPython.rival("MiniSom", "u_matrix", given))
		// MiniSom takes eight neighbours to nnlib's four, and scales the result.
		c.judge = func(ours, theirs *mat.Dense) (string, bool) {
			r := stat.Correlation(ours.RawMatrix().Data, theirs.RawMatrix().Data, nil)
			return fmt.Sprintf("correlation %.3f", r), r > 0.95
		}
		return c
	}
}

func ward(side, cols int) func() contest {
	return func() contest {
		const k = 10
		model, _, _ := trainedMap(side, 5000, cols)
		return measuring(func() any { return must(nnlib.Ward(model, k)) },
			inPython.rival("scikit-learn", "ward", inputs{"units": model, "k": float64(k)}))
	}
}

// crossValidation scores a perceptron on five folds, each standardized by its own training set.
func crossValidation(rows, cols, k int) func() contest {
	return func() contest {
		ds, classes := blobs(rows, cols, k, overlapping)
		ds.Labels = labelsOf(classes)
		recipe := nnlib.Perceptron{Epochs: passes, Rate: nnlib.Const(1), Order: nnlib.Shuffled}
		folds := nnlib.Folds{Prepare: (*nnlib.Dataset).Standardize}
		given := inputs{"x": ds.X, "classes": classes, "epochs": float64(passes)}
		c := measuring(func() any { return must(nnlib.CrossValidate(ctx, recipe, ds, folds)).Mean() },
			inPython.rival("scikit-learn", "cross_validation", given),
			inPython.rival("scikit-learn (parallel)", "parallel_cross_validation", given))
		c.judge = asGood("error rate", 0.5, func(accuracy *mat.Dense) float64 { return 1 - accuracy.At(0, 0) })
		return c
	}
}

func readCSV(rows, cols int) func() contest {
	return func() contest {
		var text []byte
		for c := range cols {
			text = fmt.Appendf(text, "x%d,", c+1)
		}
		for i, v := range normal(rows, cols, 1).RawMatrix().Data {
			if i%cols == 0 {
				text[len(text)-1] = '\n'
			}
			text = append(strconv.AppendFloat(text, v, 'f', 6, 64), ',')
		}
		text[len(text)-1] = '\n'
		path := filepath.Join(scratch, "table.csv")
		check(os.WriteFile(path, text, 0o600))
		return measuring(func() any { return must(frame.Read(path)) }, inPython.rival("pandas", "read_csv", nil),
			inGo("gota", func() any {
				file := must(os.Open(path))
				defer file.Close()
				return dataframe.ReadCSV(file)
			}))
	}
}
