package nnlib_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/internal/keep"
)

func TestAKeptRunComesBackWhole(t *testing.T) {
	forEachSubject(t, func(t *testing.T, s subject) {
		trained := false
		store := &keep.Store{Dir: t.TempDir(), Limit: 1 << 30, Library: "one build"}
		ctx := nnlib.WithProgress(keep.With(t.Context(), store), func(_, _ int) { trained = true })
		watch := nnlib.Watch{Steps: nnlib.First(5), Snapshots: nnlib.Spread(3)}
		first := must(s.trace(ctx, s.recipe, s.data(), watch))
		if !trained {
			t.Fatal("the first training reported no progress")
		}
		trained = false
		again := must(s.trace(ctx, s.recipe, s.data(), watch))
		if _, hasRule := s.recipe.(nnlib.Custom); trained != hasRule {
			t.Fatalf("trained again is %t", trained)
		}
		if !trained && !reflect.DeepEqual(first.whole, again.whole) {
			t.Error("the kept run differs")
		}
		if !trained && !bytes.Equal(must(json.Marshal(first.whole)), must(json.Marshal(again.whole))) {
			t.Error("the kept run differs in the sign of a zero")
		}
		changed := s.data()
		changed.Columns[0] = "renamed"
		must(s.trace(ctx, s.recipe, changed, watch))
		if !trained {
			t.Error("other data got the kept run")
		}
	})
}

func TestAnyChangeToAKeptTrainingTrainsAnew(t *testing.T) {
	trained := false
	store := &keep.Store{Dir: t.TempDir(), Limit: 1 << 30, Library: "one build"}
	kept := nnlib.WithProgress(keep.With(t.Context(), store), func(_, _ int) { trained = true })
	ds := samples(20, 3, "targets")
	recipe := nnlib.SOM{Rows: 2, Cols: 2, Steps: 40}
	withInit := func(in nnlib.Init) nnlib.SOM { return with(recipe, "Init", in).(nnlib.SOM) }
	withRate := func(rate nnlib.Schedule) nnlib.SOM { return with(recipe, "Rate", rate).(nnlib.SOM) }
	earlier := must(recipe.Fit(ctx, ds))
	otherValue, otherTarget := samples(20, 3, "targets"), samples(20, 3, "targets")
	otherValue.X.Set(19, 2, 0.5)
	otherTarget.Targets.Set(19, 1, 0.5)

	trainings := []struct {
		recipe nnlib.SOM
		ds     *nnlib.Dataset
		watch  nnlib.Watch
	}{
		{recipe, ds, nnlib.Watch{}},
		{recipe, otherValue, nnlib.Watch{}},
		{recipe, otherTarget, nnlib.Watch{}},
		{recipe, must(ds.MinMax()), nnlib.Watch{}},
		{recipe, ds, nnlib.Watch{Steps: nnlib.First(2)}},
		{recipe, ds, nnlib.Watch{Steps: nnlib.Every(2)}},
		{recipe, ds, nnlib.Watch{Steps: nnlib.At(2)}},
		{recipe, ds, nnlib.Watch{Snapshots: nnlib.At(2)}},
		{recipe, ds, nnlib.Watch{Snapshots: nnlib.EveryEpoch}},
		{withRate(nnlib.Linear(0.5, 0.1)), ds, nnlib.Watch{}},
		{withRate(nnlib.Geometric(0.5, 0.1)), ds, nnlib.Watch{}},
		{withInit(nnlib.Uniform(0, 1)), ds, nnlib.Watch{}},
		{withInit(nnlib.Uniform(0, 2)), ds, nnlib.Watch{}},
		{withInit(nnlib.Given(rowsOf(earlier.Weights())...)), ds, nnlib.Watch{}},
		{withInit(nnlib.From(earlier)), ds, nnlib.Watch{}},
	}
	for _, wantTrained := range []bool{true, false} {
		for i, c := range trainings {
			trained = false
			got := must(c.recipe.Trace(kept, c.ds, c.watch))
			same(t, fmt.Sprint("whether ", i, " trained"), trained, wantTrained)
			same(t, fmt.Sprint("run ", i), got, must(c.recipe.Trace(ctx, c.ds, c.watch)))
		}
	}
	refused(t, errorOf(recipe.Fit(kept, nil)), "empty")
	refused(t, errorOf(withInit(nnlib.From(nil)).Fit(kept, ds)), "no trained model")
}
