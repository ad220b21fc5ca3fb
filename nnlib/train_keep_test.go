package nnlib_test

import (
	"reflect"
	"testing"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/internal/keep"
)

func TestAKeptRunComesBackWhole(t *testing.T) {
	forEachSubject(t, func(t *testing.T, s subject) {
		trained := false
		store := &keep.Store{Dir: t.TempDir(), Limit: 1 << 30, Library: func() []byte { return []byte("source") }}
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
		changed := s.data()
		changed.Columns[0] = "renamed"
		if must(s.trace(ctx, s.recipe, changed, watch)); !trained {
			t.Error("other data got the kept run")
		}
	})
}
