package keep

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"
)

// model stands for a type with private fields, and savedModel for its saved form.
type (
	model      struct{ weights []float64 }
	savedModel struct{ Weights []float64 }
)

func forms(pointer any) (saved any, restore func() error) {
	m, ok := pointer.(*model)
	if !ok {
		return nil, nil
	}
	form := &savedModel{m.weights}
	return form, func() error {
		m.weights = form.Weights
		return nil
	}
}

// A result has all that JSON or gob would lose.
type result struct {
	Model      *model
	Zero       float64
	Empty, Nil []string
	Text       string
	Seed       uint64
	Unit       int
	Done       bool
	Unset      *int
}

var negativeZero = math.Copysign(0, -1)

func newResult() *result {
	return &result{
		Model: &model{[]float64{negativeZero, math.Inf(1), 1.0 / 3, 999: 7}},
		Zero:  negativeZero, Empty: []string{}, Text: "\xff漢", Seed: math.MaxUint64, Unit: -1, Done: true,
	}
}

// A trainer checks whether Do trains.
type trainer struct {
	*Store
	t       *testing.T
	library []byte
}

func newTrainer(t *testing.T) *trainer {
	tr := &trainer{t: t, library: []byte("source")}
	tr.Store = &Store{Dir: t.TempDir(), Limit: 1 << 20, Library: func() []byte { return tr.library }}
	return tr
}

func (tr *trainer) want(trains bool, settings, data any) {
	tr.t.Helper()
	trained := false
	got, _ := Do(With(tr.t.Context(), tr.Store), forms, settings, data, func() (*result, error) {
		trained = true
		return newResult(), nil
	})
	if trained != trains {
		tr.t.Errorf("%v on %v: trained is %t", settings, data, trained)
	}
	if !reflect.DeepEqual(got, newResult()) || !math.Signbit(got.Zero) || !math.Signbit(got.Model.weights[0]) {
		tr.t.Errorf("got %+v", got)
	}
}

func TestAnyDifferenceTrainsAnew(t *testing.T) {
	type every int
	type first int
	tr := newTrainer(t)
	values := []any{
		nil, every(1), first(1), every(2), 0.0, negativeZero, math.NaN(), []string(nil), []string{},
		[]string{"ab", "c"}, []string{"a", "bc"}, model{[]float64{1}}, &model{[]float64{1}}, &model{[]float64{2}},
	}
	for _, trains := range []bool{true, false} {
		for _, value := range values {
			tr.want(trains, value, "data")
			tr.want(trains, "settings", value)
		}
	}
	tr.library = []byte("edited")
	tr.want(true, nil, "data")
}

func TestWhatIsNeverKept(t *testing.T) {
	tr := newTrainer(t)
	for range 2 {
		tr.want(true, struct{ Rule func() }{func() {}}, 1)
		tr.want(true, struct{ private int }{1}, 1)
		tr.want(true, 1, map[string]int{})
	}
	tr.library = nil
	tr.want(true, "unknown library", 1)
	tr.want(true, "unknown library", 1)
}

func TestAQuickTrainingIsNotKeptAndHashesNoSource(t *testing.T) {
	tr := newTrainer(t)
	tr.Slow = time.Hour
	tr.Library = func() []byte {
		t.Error("the library was hashed")
		return nil
	}
	tr.want(true, "quick", 1)
	tr.want(true, "quick", 1)
}

func TestADamagedEntryIsTrainedAgain(t *testing.T) {
	tr := newTrainer(t)
	tr.want(true, 1, 1)
	files, _ := os.ReadDir(tr.Dir)
	if len(files) != 2 {
		t.Fatalf("the store has %v, want a result and its marker", files)
	}
	for _, file := range files {
		if err := os.Truncate(filepath.Join(tr.Dir, file.Name()), 20); err != nil {
			t.Fatal(err)
		}
		tr.want(true, 1, 1)
		tr.want(false, 1, 1)
	}
}

func TestSourceFollowsTheLibrary(t *testing.T) {
	root, built := t.TempDir(), time.Unix(2000, 0)
	put := func(name, content string, at int64) string {
		path := filepath.Join(root, name)
		err := errors.Join(
			os.MkdirAll(filepath.Dir(path), 0o700),
			os.WriteFile(path, []byte(content), 0o600),
			os.Chtimes(path, built, time.Unix(at, 0)),
		)
		if err != nil {
			t.Fatal(err)
		}
		return string(Source(root, built))
	}
	put("go.mod", "", 1000)
	put("nnlib/som.go", "", 1000)
	last := put("internal/base/exact/exact.go", "", 1000)
	sources := []string{"go.mod", "nnlib/som.go", "nnlib/internal/simd/fast.s", "internal/base/exact/exact.go"}
	for _, name := range sources {
		now := put(name, "edited", 1000)
		if now == last || now == "" {
			t.Errorf("an edit of %s gives %x", name, now)
		}
		last = now
	}
	if put("nnlib/som_test.go", "", 1000) != last {
		t.Error("a test counts as source")
	}
	if put("nnlib/som.go", "edited while the cell runs", 3000) != "" {
		t.Error("the running code was taken for the edited one")
	}
}
