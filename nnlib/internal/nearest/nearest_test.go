package nearest

import (
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
	"pgregory.net/rapid"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil { // the command line may name another
		panic(err)
	}
	os.Exit(m.Run())
}

// onEveryPath checks a property with each set of kernels that this CPU can run.
func onEveryPath(t *testing.T, property func(*rapid.T, source)) {
	defer func(chosen kernels) { kernel = chosen }(kernel)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, kernel = range append(accelerated(), portable) {
		t.Run(kernel.name, rapid.MakeCheck(func(t *rapid.T) {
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
	r := rows.Matrix{Data: slices.Repeat([]float64{math.NaN()}, (n-1)*stride+s.cols), N: n, Cols: s.cols, Stride: stride}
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
	first, second = Match{Unit: -1}, Match{Unit: -1}
	for j, cost := range plainCosts(m, x, w) {
		if first.Unit < 0 || cost < first.Cost {
			first, second = Match{j, cost}, first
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

func TestUnitsFollowThePlainLoop(t *testing.T) {
	onEveryPath(t, func(t *rapid.T, s source) {
		w, metric := s.weights(), Metric(s.IntN(metrics))
		samples, units := s.samples(40, w), NewUnits(w.Part(0, s.IntN(w.N)), metric)
		for j := units.Len(); j < w.N; j++ {
			units.Append(w.Row(j))
		}
		for i := range samples.N {
			x, j := samples.Row(i), s.IntN(w.N)
			first, second := plainTwo(metric, x, w)
			switch s.IntN(10) {
			case 7:
				if w.N > 1 {
					units.Remove(j)
					copy(w.Row(j), w.Row(w.N-1))
					w = w.Part(0, w.N-1)
				}
			case 0:
				mustEqual(t, "Costs", units.Costs(nil, x), plainCosts(metric, x, w))
			case 1:
				mustEqual(t, "Nearest", []int{units.Nearest(x), metric.Nearest(x, w.Split())}, []int{first.Unit, first.Unit})
			case 2:
				a, b := units.NearestTwo(x)
				mustEqual(t, "NearestTwo", []Match{a, b}, []Match{first, second})
			case 3:
				mustEqual(t, "rows.Matrix", units.Rows().Data, w.Clone().Data)
			case 4:
				units.Set(j, x)
				copy(w.Row(j), x)
			case 5:
				rate := s.Float64() - 0.3
				units.Pull(j, x, rate)
				plainPull(w.Row(j), x, rate)
			case 6:
				winners, _ := units.Assign(samples.Part(i, i+1))
				mustEqual(t, "Assign", winners, []int{first.Unit})
			default:
				rates := make([]float64, w.N)
				for end := j + s.IntN(w.N-j); j <= end; j++ {
					rates[j] = s.Float64()
					plainPull(w.Row(j), x, rates[j])
				}
				units.PullAll(x, rates)
				clear(x) // the caller may reuse both at once
				clear(rates)
			}
		}
		mustEqual(t, "rows.Matrix", units.Rows().Data, w.Clone().Data)
	})
}

func TestAssignFollowsThePlainLoop(t *testing.T) {
	onEveryPath(t, func(t *rapid.T, s source) {
		w, metric := s.weights(), oneOf(s.Rand, Euclidean, Euclidean, Metric(s.IntN(metrics)))
		samples, units := s.samples(1+s.IntN(oneOf(s.Rand, 300, 300, 3000)), w), NewUnits(w, metric)
		winners, runnersUp := make([]int, samples.N), make([]int, samples.N)
		for i := range samples.N {
			first, second := plainTwo(metric, samples.Row(i), w)
			winners[i], runnersUp[i] = first.Unit, second.Unit
		}
		got, _ := units.Assign(samples)
		mustEqual(t, "Assign", got, winners)
		first, second := units.AssignTwo(samples)
		mustEqual(t, "AssignTwo", append(first, second...), append(winners, runnersUp...))
	})
}

func TestDotsFollowThePlainLoop(t *testing.T) {
	onEveryPath(t, func(t *rapid.T, s source) {
		w := s.weights()
		samples := s.samples(1+s.IntN(20), w)
		got, want := rows.New(samples.N, w.N), rows.New(samples.N, w.N)
		NewUnits(w, InnerProduct).Dots(samples, func(i int, dots []float64) {
			AddScaled(got.Row(i), 1, dots)
			for j := range dots {
				dots[j] = math.NaN()
			}
		})
		for i := range samples.N {
			AddScaled(want.Row(i), -1, plainCosts(InnerProduct, samples.Row(i), w))
		}
		mustEqual(t, "Dots", got.Data, want.Data)
	})
}

func TestLeadsAreNeverTooLong(t *testing.T) {
	onEveryPath(t, func(t *rapid.T, s source) {
		w := s.weights()
		samples := s.samples(2*tileRows, w)
		p := NewPartition(samples, NewUnits(w, Euclidean))
		p.Assign()
		for i, lead := range p.leads {
			first, second := plainTwo(Euclidean, samples.Row(i), w)
			if gap := math.Sqrt(second.Cost) - math.Sqrt(first.Cost); lead != 0 && !(lead < gap) {
				t.Fatalf("sample %d has a lead of %v, but the gap is %v", i, lead, gap)
			}
		}
	})
}

func TestScreenSettlesOrdinarySamples(t *testing.T) {
	onEveryPath(t, func(t *rapid.T, s source) {
		s.scale, s.levels, s.cols = 1, 0, s.cols+1
		p := NewPartition(s.rows(200), NewUnits(s.rows(10), Euclidean))
		p.Assign()
		if sure := floats.Count(func(lead float64) bool { return lead > 0 }, p.leads); sure < 190 {
			t.Fatalf("the screen was sure of only %d samples in 200", sure)
		}
	})
}

func TestPartitionFollowsThePlainLoop(t *testing.T) {
	onEveryPath(t, func(t *rapid.T, s source) {
		w, metric := s.weights(), oneOf(s.Rand, Euclidean, Euclidean, Metric(s.IntN(metrics)))
		samples, units := s.samples(1+s.IntN(oneOf(s.Rand, 200, 200, 200, 2000)), w), NewUnits(w, metric)
		p, owners := NewPartition(samples, units), slices.Repeat([]int{-1}, samples.N)
		sizes, sums, lost := make([]int, w.N), rows.New(w.N, w.Cols), rows.New(w.N, w.Cols)
		give := func(i, j int) {
			if from := owners[i]; from >= 0 {
				addExactly(sums.Row(from), lost.Row(from), -1, samples.Row(i))
				if sizes[from]--; sizes[from] == 0 {
					clear(sums.Row(from))
					clear(lost.Row(from))
				}
			}
			addExactly(sums.Row(j), lost.Row(j), 1, samples.Row(i))
			owners[i] = j
			sizes[j]++
		}
		for range 8 {
			changed := 0
			for i := range owners {
				if first, _ := plainTwo(metric, samples.Row(i), w); first.Unit != owners[i] {
					give(i, first.Unit)
					changed++
				}
			}
			mustEqual(t, "changed", []int{p.Assign()}, []int{changed})
			i, j := s.IntN(samples.N), s.IntN(w.N)
			p.Move(i, j)
			give(i, j)
			for i, j := range owners {
				mustEqual(t, "Owner and Size", []int{p.Owner(i), p.Size(j)}, []int{j, sizes[j]})
			}
			rate, steps := oneOf(s.Rand, 0, 1e-9, 1e-3, 0.05, 0.5), s.rows(w.N)
			for j := range w.N {
				mustEqual(t, "Sum", p.Sum(j), floats.AddTo(make([]float64, w.Cols), sums.Row(j), lost.Row(j)))
				plainPull(w.Row(j), steps.Row(j), rate*float64(s.IntN(2)))
				units.Set(j, w.Row(j))
			}
		}
	})
}

func TestHugeSampleLeavesNoTraceInASum(t *testing.T) {
	samples := rows.Matrix{Data: []float64{0.1, 1e12, 0.2, 0.3}, N: 4, Cols: 1, Stride: 1}
	p := NewPartition(samples, NewUnits(rows.Matrix{Data: []float64{0, -5}, N: 2, Cols: 1, Stride: 1}, Euclidean))
	p.Assign()
	p.Move(1, 1)
	exact := new(big.Rat)
	for _, v := range []float64{0.1, 0.2, 0.3} {
		exact.Add(exact, new(big.Rat).SetFloat64(v))
	}
	if want, _ := exact.Float64(); p.Sum(0)[0] != want || p.Sum(1)[0] != 1e12 {
		t.Errorf("the sums are %v and %v, want %v and 1e12", p.Sum(0), p.Sum(1), want)
	}
}

func TestNaNNeverWins(t *testing.T) {
	onEveryPath(t, func(t *rapid.T, s source) {
		costs, want := slices.Repeat([]float64{math.NaN()}, blockUnits*(1+s.IntN(4))), 0
		if s.IntN(4) > 0 {
			want = s.IntN(len(costs))
			costs[want] = oneOf(s.Rand, math.Inf(1), 0, -1)
		}
		mustEqual(t, "lowest", []int{kernel.lowest(costs)}, []int{want})
	})
}

func TestFireFollowsThePlainLoop(t *testing.T) {
	onEveryPath(t, func(t *rapid.T, s source) {
		r := s.rows(2)
		x, w := r.Row(0), r.Row(1)
		sum, sketch := rows.Dot(x, w), make([]uint16, len(x))
		shorten(sketch, x)
		thetas := []float64{0, sum, -sum, math.Nextafter(sum, math.Inf(1)), math.Nextafter(sum, math.Inf(-1))}
		for range 30 {
			thetas = append(thetas, sum*(1+s.NormFloat64()*math.Pow(10, -float64(s.IntN(oneOf(s.Rand, 5, 16))))))
		}
		for _, theta := range thetas {
			for _, sketch := range [][]uint16{nil, sketch} {
				got := make([]float64, 2)
				Fire(got[:1], &Sample{x, sketch}, [][]float64{w}, []float64{theta}, false)
				Fire(got[1:], &Sample{x, sketch}, [][]float64{w}, []float64{theta}, true)
				mustEqual(t, "Fire", got, []float64{float64(oneIf(sum > theta)), float64(oneIf(sum >= theta))})
			}
			labels, two := make([]string, 2), []string{"rests", "fires"}
			Divider([][]float64{w}, []float64{theta}, false, two)(r, labels)
			mustEqual(t, "Divider", labels, []string{two[oneIf(sum > theta)], two[oneIf(rows.Dot(w, w) > theta)]})
		}

		layer := s.weights().Split()
		got, want, thetas := make([]float64, len(layer)), []float64{}, []float64{}
		for j, w := range layer {
			sum := rows.Dot(x, w)
			thetas = append(thetas, oneOf(s.Rand, 0, sum, math.Nextafter(sum, math.Inf(-1))))
			want = append(want, float64(oneIf(sum > thetas[j])))
		}
		Fire(got, &Sample{X: x}, layer, thetas, false)
		mustEqual(t, "a layer", got, want)
	})
}

func TestVectorOperationsFollowThePlainLoop(t *testing.T) {
	onEveryPath(t, func(t *rapid.T, s source) {
		r, a := s.rows(2).Clone(), s.NormFloat64()
		want := r.Clone()
		for c, v := range r.Row(1) {
			want.Data[c] = (want.Data[c] + float64(a*v)) / a
			want.Row(1)[c] = float64(a*want.Data[c]) + float64(0.3*v)
		}
		AddScaled(r.Row(0), a, r.Row(1))
		Divide(r.Row(0), a)
		Combine(r.Row(1), a, r.Row(0), 0.3, r.Row(1))
		mustEqual(t, "the rows", r.Data, want.Data)
	})
}

func TestMaxAbsFindsAValueAnywhere(t *testing.T) {
	onEveryPath(t, func(t *rapid.T, s source) {
		n := 1 + s.IntN(9)
		if s.IntN(10) == 0 {
			n += 2 * chunkOf(s.cols)
		}
		r, v := s.rows(n), oneOf(s.Rand, 1e200, -1e200, math.Inf(-1), math.NaN())
		r.Row(s.IntN(n))[s.IntN(s.cols)] = v
		(&Feed{X: r, Shuffled: true}).Prefetch([]int{0, n - 1})
		if got := MaxAbs(r); !scalar.Same(got, math.Abs(v)) {
			t.Fatalf("MaxAbs = %v with %v among the values", got, v)
		}
		visits := make([]int, n)
		scanned := Scan(r, s.cols*oneOf(s.Rand, 1, 100), func() func(from, to int) {
			return func(from, to int) {
				for i := from; i < to; i++ {
					visits[i]++
				}
			}
		})
		mustEqual(t, "visits", visits, slices.Repeat([]int{1}, n))
		_, assigned := NewUnits(s.rows(3), Metric(s.IntN(metrics))).Assign(r)
		if !scalar.Same(scanned, math.Abs(v)) || !scalar.Same(assigned, math.Abs(v)) {
			t.Fatalf("Scan found %v and Assign %v with %v among the values", scanned, assigned, v)
		}
	})
}

func TestClusterDistancesAreCloseToThePlainLoopAndTheSameOnEveryPath(t *testing.T) {
	onEveryPath(t, func(t *rapid.T, s source) {
		samples, k := s.rows(1+s.IntN(oneOf(s.Rand, 20, 20, 20, 400))), 1+s.IntN(oneOf(s.Rand, 2, 5, 30))
		clusters := make([]int, samples.N)
		for i := range clusters {
			if clusters[i] = s.IntN(k); clusters[i] == 1 { // a cluster of equal rows
				copy(samples.Row(i), samples.Row(0))
			}
		}
		sums := func() []float64 {
			got := rows.New(samples.N, k)
			ClusterDistances(samples, clusters, k, func(i, c int, sum float64) { got.Row(i)[c] += sum })
			return got.Data
		}
		got, want := sums(), rows.New(samples.N, k)
		for i := range samples.N {
			for other, c := range clusters {
				want.Row(i)[c] += rows.Distance(samples.Row(i), samples.Row(other))
			}
		}
		for n, want := range want.Data {
			if !(math.Abs(got[n]-want) <= 1e-13*want+1e-158) { // squares that underflow have few digits left
				t.Fatalf("sample %d is %v from cluster %d, want %v", n/k, got[n], n%k, want)
			}
		}
		defer func(chosen kernels) { kernel = chosen }(kernel)
		kernel = portable
		runtime.GOMAXPROCS(1)
		mustEqual(t, "against one portable thread", got, sums())
	})
}

func TestGapsFollowThePlainLoop(t *testing.T) {
	onEveryPath(t, func(t *rapid.T, s source) {
		samples := s.rows(1 + s.IntN(50) + gapChunk*(s.IntN(20)/19))
		gaps, want := NewGaps(samples), slices.Repeat([]float64{math.Inf(1)}, samples.N)
		for range 3 {
			candidates := s.rows(1 + s.IntN(18))
			tried, sums := make([][]float64, candidates.N), make([]float64, candidates.N)
			for j := range tried {
				tried[j] = plainCosts(Euclidean, candidates.Row(j), samples)
				var parts [2]float64
				for i, gap := range want {
					tried[j][i] = min(tried[j][i], gap)
					parts[i/gapChunk] += tried[j][i]
				}
				sums[j] = parts[0] + parts[1]
			}
			best, sum := gaps.Choose(candidates)
			mustEqual(t, "Choose", []Match{{best, sum}}, []Match{{floats.MinIdx(sums), floats.Min(sums)}})
			want = tried[best]
			mustEqual(t, "Each", gaps.Each, want)
		}
	})
}

func TestMissingValuesFollowThePlainLoop(t *testing.T) {
	onEveryPath(t, func(t *rapid.T, s source) {
		w, metric := s.weights(), Metric(s.IntN(metrics))
		samples, units := s.samples(20, w), NewUnits(w, metric).SkippingGaps(true)
		winners := make([]int, samples.N)
		for i := range samples.N {
			x := samples.Row(i)
			for range s.IntN(s.cols) * s.IntN(2) {
				x[1+s.IntN(s.cols-1)] = math.NaN()
			}
			want, rates := make([]float64, w.N), make([]float64, w.N)
			for j := range want {
				want[j], rates[j] = metric.Cost(rows.Measured(nil, x, x), rows.Measured(nil, w.Row(j), x)), s.Float64()
				for c, v := range x {
					if !math.IsNaN(v) {
						plainPull(w.Row(j)[c:c+1], x[c:], rates[j])
					}
				}
			}
			mustEqual(t, "Costs", units.Costs(nil, x), want)
			units.PullAll(x, rates)
		}
		mustEqual(t, "the weights", units.Rows().Data, w.Clone().Data)
		for i := range winners {
			winners[i] = units.Nearest(samples.Row(i))
		}
		got, _ := units.Assign(samples)
		mustEqual(t, "Assign", got, winners)
	})
}
