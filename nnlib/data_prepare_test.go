package nnlib_test

import (
	"encoding/json"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/nnlib"
)

func wantErrorWith(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("want an error with %q, got: %v", part, err)
		}
	}
}

// birds has a mass, then the category island with the given values.
func birds(islands []string, samples ...[]float64) *nnlib.Dataset {
	ds := dataset(samples...)
	ds.Categories = []nnlib.Category{{Name: "island", Values: islands}}
	ds.Columns = append([]string{"mass"}, ds.Categories[0].Columns()...)
	ds.Missing = true
	return ds
}

func TestNamesFollowTheirRows(t *testing.T) {
	ds := dataset(column(0, 1, 2, 3, 4, 5)...)
	ds.Names = strings.Fields("a b c d e f")
	train, test, _ := must(must(ds.Standardize()).Select("x1")).Split(0.5, 3)
	for _, part := range []*nnlib.Dataset{must(train.Raw()), must(test.Raw())} {
		for i, row := range part.Table().Rows {
			same(t, "a row's name", row[1], any(ds.Names[int(math.Round(part.X.At(i, 0)))]))
		}
	}
	ds.Names = ds.Names[1:]
	wantErrorWith(t, ds.Check(), "5 Names")
}

func TestGapsAreFilledFromTheTrainingRowsAlone(t *testing.T) {
	train := birds([]string{"a", "b"}, []float64{2, 1, 0}, []float64{gap, 1, 0}, []float64{4, gap, gap},
		[]float64{9, 0, 1})
	test := birds([]string{"a", "b"}, []float64{gap, 0, 1}, []float64{100, gap, gap})
	for name, prepared := range map[string]*nnlib.Dataset{
		"filled":              must(train.FillMean()),
		"filled, then scaled": must(must(train.FillMean()).Standardize()),
		"scaled, then filled": must(must(train.MinMax()).FillMean()),
	} {
		near(t, name, must(prepared.Raw()).X, []float64{2, 1, 0, 5, 1, 0, 4, 2.0 / 3, 1.0 / 3, 9, 0, 1}, 1e-12)
		path := filepath.Join(t.TempDir(), "m.json")
		if err := nnlib.Save(path, must(nnlib.Hebbian{}.Fit(ctx, prepared))); err != nil {
			t.Fatal(err)
		}
		loaded := must(nnlib.Load[nnlib.HebbianModel](path))
		resumed := must(nnlib.Hebbian{Init: nnlib.From(loaded)}.Fit(ctx, birds([]string{"a"}, []float64{1, 1})))
		for _, m := range []nnlib.Model{loaded, resumed} {
			near(t, name+", at recall", must(must(nnlib.Inputs(m, test)).Raw()).X,
				[]float64{5, 0, 1, 100, 2.0 / 3, 1.0 / 3}, 1e-12)
		}
	}

	var back nnlib.Dataset
	if err := json.Unmarshal(must(json.Marshal(train)), &back); err != nil || !back.Missing ||
		!math.IsNaN(back.X.At(2, 1)) {
		t.Errorf("JSON gives back %v, %v", back, err)
	}
	wantErrorWith(t, errorOf(nnlib.Hebbian{}.Fit(ctx, train)), "row 2, column 1 (mass)", "cannot skip", "FillMean")
	wantErrorWith(t, errorOf(birds([]string{"a"}, []float64{gap, 1}).FillMean()), "(mass) has no value")
	wantErrorWith(t, birds([]string{"a"}, []float64{1, 1}, []float64{gap, gap}).Check(), "row 2 has no value")
	wantErrorWith(t, birds([]string{"a"}, []float64{gap, 1}, []float64{math.Inf(1), 1}).Check(), "row 2", "+Inf")
	train.Missing = false
	wantErrorWith(t, errorOf(train.FillMean()), "row 2", "NaN")
}

func TestScalingPassesOverGapsAndCategories(t *testing.T) {
	ds := must(birds([]string{"a", "b"}, []float64{2, 1, 0}, []float64{math.NaN(), 1, 0},
		[]float64{6, 0, 1}).Standardize())
	same(t, "the scaler", *ds.Scaler, nnlib.Scaler{Offset: []float64{4, 0, 0}, Scale: []float64{2, 1, 1}})
	same(t, "a category's columns", must(ds.Select("Island")).Columns, []string{"island=a", "island=b"})
}

func TestCategoriesAreCodedAtRecallAsInTraining(t *testing.T) {
	train := birds([]string{"a", "b", "c"}, []float64{1, 1, 0, 0}, []float64{2, 0, 1, 0}, []float64{3, 0, 0, 1})
	var m nnlib.KMeansModel
	if err := json.Unmarshal(must(json.Marshal(must(nnlib.KMeans{K: 2}.Fit(ctx, must(train.MinMax()))))), &m); err != nil {
		t.Fatal(err)
	}
	fewer := birds([]string{"c", "unused"}, []float64{2, 1, 0})
	for _, ds := range []*nnlib.Dataset{fewer, must(fewer.Center())} {
		near(t, "the inputs", must(nnlib.Inputs(&m, ds)).X, []float64{0.5, 0, 0, 1}, 1e-12)
	}
	same(t, "the data's own categories", fewer.Categories,
		[]nnlib.Category{{Name: "island", Values: []string{"c", "unused"}}})
	other := birds([]string{"B", "a"}, []float64{2, 0, 1}, []float64{2, 1, 0})
	other.Names = []string{"Ann", "Bob"}
	wantErrorWith(t, errorOf(m.Assign(other)), `row 2 (Bob) has the island "B"`, `["a" "b" "c"]`)
}

func TestEveryModelKeepsItsCategoriesAndFill(t *testing.T) {
	forEachSubject(t, func(t *testing.T, s subject) {
		coded := func(values ...string) *nnlib.Dataset {
			ds := s.data()
			ds.Categories = []nnlib.Category{{Name: "kind", Values: values}}
			copy(ds.Columns[width-2:], ds.Categories[0].Columns())
			ds.X.Set(0, width-1, 1)
			ds.Missing = true
			return ds
		}
		train := must(coded("a", "b").FillMean())
		path := t.TempDir() + "/m.json"
		write(t, path, saved(t, s.model(train)))
		m := must(s.load(path))

		test := coded("b", "a")
		test.X.Set(0, 0, math.NaN())
		in := must(must(nnlib.Inputs(m, test)).Raw()) // some recipes scale their data
		near(t, "the gap and the category", []float64{in.X.At(0, 0), in.X.At(0, width-2)}, []float64{train.Fill[0], 1}, 1e-15)
		wantErrorWith(t, errorOf(nnlib.Inputs(m, coded("a", "c"))), `the kind "c"`)
	})
}
