package keep

import (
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
	t *testing.T
}

func newTrainer(t *testing.T) *trainer {
	return &trainer{&Store{Dir: t.TempDir(), Limit: 1 << 20, Library: "one build"}, t}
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
	tr.Library = "another"
	tr.want(true, nil, "data")
}

func TestWhatIsNeverKept(t *testing.T) {
	tr := newTrainer(t)
	for range 2 {
		tr.want(true, struct{ Rule func() }{func() {}}, 1)
		tr.want(true, struct{ private int }{1}, 1)
		tr.want(true, 1, map[string]int{})
	}
}

func TestAQuickTrainingIsNotKept(t *testing.T) {
	tr := newTrainer(t)
	tr.Slow = time.Hour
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
