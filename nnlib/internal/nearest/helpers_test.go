package nearest

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/simd"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil { // the command line may name another
		panic(err)
	}
	os.Exit(m.Run())
}

// onEveryPath checks a property with all the loops that this CPU can run.
func onEveryPath(t *testing.T, property func(*rapid.T, source)) {
	defer func(active simd.Loops) { simd.Active = active }(simd.Active)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, loops := range simd.Available() {
		simd.Active = loops
		t.Run(loops.Name, rapid.MakeCheck(func(t *rapid.T) {
			runtime.GOMAXPROCS(rapid.SampledFrom([]int{1, 2, 7}).Draw(t, "threads"))
			property(t, newSource(t))
		}))
	}
}

// source makes awkward data.
type source struct {
	*rand.Rand
	cols          int
	scale, offset float64
	levels        int // if not 0, values take so few levels that ties are common
}

func newSource(t *rapid.T) source {
	r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	return source{
		Rand:   r,
		cols:   1 + r.IntN(oneOf(r, 4, 20, 70, 130)),
		scale:  oneOf(r, 1, 1, 1, 1, 0.1, 1e-11, 1e11, 1e-21, 1e19, 1e-39, 2e38, 1e-160, 1e130),
		offset: oneOf(r, 0, 0, 0, 3, 1e4, -1e9),
		levels: oneOf(r, 0, 0, 0, 2, 5),
	}
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// rows returns n rows, with NaNs between them that nothing should read.
func (s source) rows(n int) rows.Matrix {
	stride := s.cols + oneOf(s.Rand, 0, 3)
	values := slices.Repeat([]float64{math.NaN()}, (n-1)*stride+s.cols)
	r := rows.Matrix{Data: values, N: n, Cols: s.cols, Stride: stride}
	for i := range n {
		for c := range s.cols {
			v := s.NormFloat64()
			if s.levels > 0 {
				v = float64(s.IntN(s.levels))
			}
			r.Row(i)[c] = (v + s.offset) * s.scale
		}
	}
	return r
}

// weights returns units of which some are equal, nearly equal or zero.
func (s source) weights() rows.Matrix {
	w := s.rows(1 + s.IntN(oneOf(s.Rand, 4, 20, 70)))
	for range s.IntN(3) {
		twin := w.Row(s.IntN(w.N))
		copy(twin, w.Row(s.IntN(w.N)))
		twin[0] += s.scale * oneOf(s.Rand, 0, 1e-15, 1e-7, 1e-4)
	}
	if s.IntN(8) == 0 {
		clear(w.Row(s.IntN(w.N)))
	}
	return w
}

// samples returns rows of which many lie almost midway between two units, and a few very far off.
func (s source) samples(n int, w rows.Matrix) rows.Matrix {
	x := s.rows(n)
	for i := range n {
		switch row := x.Row(i); s.IntN(40) {
		case 0:
			clear(row)
		case 1:
			row[0] = min(s.scale*oneOf(s.Rand, 1e3, 1e8, 1e19, 1e40), 1e145)
		default:
			if i%2 == 0 {
				a, b := w.Row(s.IntN(w.N)), w.Row(s.IntN(w.N))
				share := 0.5 + s.NormFloat64()*math.Pow(10, -float64(2+s.IntN(15)))
				for c := range row {
					row[c] = a[c] + share*(b[c]-a[c])
				}
			}
		}
	}
	return x
}

func plainCosts(m Metric, x []float64, w rows.Matrix) []float64 {
	costs := make([]float64, w.N)
	for j := range costs {
		costs[j] = m.Cost(x, w.Row(j))
	}
	return costs
}

func plainTwo(m Metric, x []float64, w rows.Matrix) (first, second Match) {
	first.Unit = -1
	second.Unit = -1
	for j, cost := range plainCosts(m, x, w) {
		if first.Unit < 0 || cost < first.Cost {
			second = first
			first = Match{j, cost}
		} else if second.Unit < 0 || cost < second.Cost {
			second = Match{j, cost}
		}
	}
	return first, second
}

func plainPull(w, x []float64, rate float64) {
	for c := range w {
		w[c] += float64(rate * (x[c] - w[c]))
	}
}

func mustEqual[T comparable](t *rapid.T, what string, got, want []T) {
	if !slices.Equal(got, want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
