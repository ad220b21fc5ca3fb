package nnlib_test

import (
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func TestFoldsTestEachRowOnceAndDealClassesEvenly(t *testing.T) {
	wine := data.Wine()
	for i := range wine.Len() {
		wine.Names = append(wine.Names, strconv.Itoa(i))
	}
	tested := func(seed uint64) (names []string) {
		folds := nnlib.Folds{K: 4, Seed: seed, Prepare: (*nnlib.Dataset).Standardize}
		must(folds.Score(wine, func(train, test *nnlib.Dataset) (float64, error) {
			names = append(names, test.Names...)
			same(t, "the rows of a fold", train.Len()+test.Len(), wine.Len())
			near(t, "the offsets", train.Scaler.Offset, must(must(train.Raw()).Standardize()).Scaler.Offset, 1e-9)
			for class, all := range map[string]float64{wine.Classes()[0]: 59, wine.Classes()[1]: 71, wine.Classes()[2]: 48} {
				others := slices.DeleteFunc(slices.Clone(test.Labels), func(label string) bool { return label == class })
				near(t, "a class's share", test.Len()-len(others), all/4, 0.99)
			}
			return 0, nil
		}))
		return names
	}
	same(t, "the rows that were tested", slices.Sorted(slices.Values(tested(1))), slices.Sorted(slices.Values(wine.Names)))
	if !slices.Equal(tested(1), tested(1)) || slices.Equal(tested(1), tested(2)) {
		t.Error("the seed does not decide the folds")
	}
}

func TestFoldsKeepGroupsTogether(t *testing.T) {
	vowels := data.Vowels()
	vowels.Names = data.VowelSpeakers()
	sizes := must(nnlib.Folds{Groups: vowels.Names}.Score(vowels, func(train, test *nnlib.Dataset) (float64, error) {
		if slices.ContainsFunc(test.Names, func(speaker string) bool { return slices.Contains(train.Names, speaker) }) {
			t.Error("a speaker is in both sets")
		}
		return float64(test.Len()), nil
	}))
	near(t, "the sizes", sizes, []float64{320, 300, 300, 300, 300}, 0)
	same(t, "their summary", sizes.String(), "304.000 ± 8.944")
}

func TestCrossValidate(t *testing.T) {
	wine, scaled := data.Wine(), nnlib.Folds{Prepare: (*nnlib.Dataset).Standardize}
	raw := must(nnlib.CrossValidate(ctx, nnlib.LVQ{K: 6}, wine, nnlib.Folds{}))
	lvq := must(nnlib.CrossValidate(ctx, nnlib.LVQ{K: 6}, wine, scaled))
	som := must(nnlib.CrossValidate(ctx, nnlib.BatchSOM{Rows: 4, Cols: 4}, wine, scaled))
	if len(lvq) != 5 || raw.Mean() > 0.8 || lvq.Mean() < 0.93 || som.Mean() < 0.9 {
		t.Errorf("raw %v, scaled %v, a map %v", raw, lvq, som)
	}
	wantErrorWith(t, errorOf(nnlib.CrossValidate(ctx, nnlib.LVQ{K: 6}, must(wine.Standardize()), nnlib.Folds{})),
		"Prepare")
	wantErrorWith(t, errorOf(nnlib.CrossValidate(ctx, nnlib.KMeans{K: 3}, wine, nnlib.Folds{})), "fold 1 of 5",
		"Folds.Score")
	wantErrorWith(t, errorOf(nnlib.CrossValidate(ctx, nnlib.LVQ{K: 6}, wine, nnlib.Folds{K: 1})), "K is 1", "178 rows")
	wantErrorWith(t, errorOf(nnlib.CrossValidate(ctx, nnlib.LVQ{K: 6}, wine, nnlib.Folds{Groups: wine.Labels})),
		"3 groups")
}

func TestConcurrentFoldsGiveTheScoresOfOneAfterAnother(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	wine, recipe, folds := data.Wine(), nnlib.LVQ{K: 6}, nnlib.Folds{K: 7, Prepare: (*nnlib.Dataset).Standardize}
	want := must(folds.Score(wine, func(train, test *nnlib.Dataset) (float64, error) {
		return nnlib.Accuracy(must(recipe.Fit(ctx, train)), test)
	}))
	var ended []bool
	watched := nnlib.WithProgress(ctx, func(done, total int) { ended = append(ended, done == total) })
	same(t, "the scores", must(nnlib.CrossValidate(watched, recipe, wine, folds)), want)
	same(t, "the report of the end", slices.Index(ended, true), len(ended)-1)
}

func TestACustomRuleMeetsTheFoldsInTurn(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	last := 0
	recipe := nnlib.Custom{K: 3, Rule: func(u *nnlib.Update) {
		if u.Step != last+1 {
			panic("two trainings at once")
		}
		last = u.Step % u.Steps
	}}
	must(nnlib.CrossValidate(ctx, recipe, data.Wine(), nnlib.Folds{}))
	must(nnlib.CrossValidate(ctx, &recipe, data.Wine(), nnlib.Folds{}))
}
