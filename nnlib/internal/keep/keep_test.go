package keep

import (
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"
)

type result struct{ weights []float64 }

// trainer counts its trainings.
type trainer struct {
	*Store
	t       *testing.T
	library string
}

func newTrainer(t *testing.T) *trainer {
	tr := &trainer{t: t, library: "source"}
	tr.Store = &Store{Dir: filepath.Join(t.TempDir(), "kept [1]"), Limit: 1 << 20, Library: func() []byte { return []byte(tr.library) }}
	return tr
}

func (tr *trainer) want(trains bool, settings, data any) {
	tr.t.Helper()
	trained, want := false, []float64{math.Copysign(0, -1), math.NaN(), 1.0 / 3, 99: 0}
	got, _ := Do(With(tr.t.Context(), tr.Store), settings, data, func() (*result, error) {
		trained = true
		return &result{want}, nil
	})
	if trained != trains {
		tr.t.Errorf("%v on %v: trained is %t", settings, data, trained)
	}
	for i := range want {
		if math.Float64bits(got.weights[i]) != math.Float64bits(want[i]) {
			tr.t.Errorf("got %v", got)
		}
	}
}

func (tr *trainer) entries() (paths []string) {
	_ = filepath.WalkDir(tr.Dir, func(path string, entry os.DirEntry, _ error) error {
		if info, _ := entry.Info(); info.Mode().Perm()&0o077 != 0 {
			tr.t.Errorf("%s is open to others", path)
		}
		if !entry.IsDir() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func TestAnyDifferenceTrainsAnew(t *testing.T) {
	type every int
	type first int
	tr := newTrainer(t)
	values := []any{nil, every(1), first(1), every(2), 0.0, math.Copysign(0, -1), []string(nil), []string{},
		[]string{"ab", "c"}, []string{"a", "bc"}, result{[]float64{1}}, &result{[]float64{1}}, &result{[]float64{2}}}
	for _, trains := range []bool{true, false} {
		for _, value := range values {
			tr.want(trains, value, "data")
			tr.want(trains, "settings", value)
		}
	}
	tr.library = "edited"
	tr.want(true, nil, "data")
}

func TestWhatIsNeverKept(t *testing.T) {
	tr := newTrainer(t)
	for range 2 {
		tr.Slow = 0
		tr.want(true, struct{ rule func() }{func() {}}, 1)
		tr.Slow = time.Hour
		tr.want(true, "quick", 1)
	}
}

func TestADamagedEntryIsTrainedAgain(t *testing.T) {
	tr := newTrainer(t)
	tr.want(true, 1, 1)
	path := tr.entries()[0]
	whole, _ := os.ReadFile(path)
	flipped := append([]byte{}, whole...)
	flipped[20]++
	for _, damaged := range [][]byte{nil, whole[:100], flipped} {
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		tr.want(true, 1, 1)
		tr.want(false, 1, 1)
	}
}

func TestTheLimitDropsWhatWasUsedLongestAgo(t *testing.T) {
	tr := newTrainer(t)
	tr.Limit = 2000 // two entries
	tr.want(true, 1, 1)
	tr.want(true, 2, 1)
	for _, path := range tr.entries() {
		_ = os.Chtimes(path, time.Time{}, time.Unix(1, 0))
	}
	tr.want(false, 1, 1)
	tr.want(true, 3, 1)
	tr.want(false, 1, 1)
	tr.want(true, 2, 1)
	if n := len(tr.entries()); n != 2 {
		t.Errorf("%d entries", n)
	}
}

func TestSourceFollowsTheLibrary(t *testing.T) {
	root, built := t.TempDir(), time.Unix(2000, 0)
	put := func(name, content string, at int64) string {
		path := filepath.Join(root, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(content), 0o600) != nil || os.Chtimes(path, built, time.Unix(at, 0)) != nil {
			t.Fatal("cannot write", path)
		}
		return string(Source(root, built))
	}
	put("go.mod", "", 1000)
	put("nnlib/som.go", "", 1000)
	last := put("internal/base/exact/exact.go", "", 1000)
	for _, name := range []string{"go.mod", "nnlib/som.go", "nnlib/internal/nearest/fast.s", "internal/base/exact/exact.go"} {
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
