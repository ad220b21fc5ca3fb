package nearest

import (
	"math"
	"slices"
	"unsafe"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// A searcher finds winners for one goroutine, a tile of samples at a time.
type searcher struct {
	units   *Units
	samples rows.Matrix
	screen  *screen
	tile    []float32
	spent   []int // room for a Partition

	rows    [tileRows]int // set by the caller
	winners [tileRows]int32
	leads   [tileRows]float32 // every other unit is at least this much farther; 0 if not known
}

// search sets the winners and leads of rows[:n]. If packed, the tile holds them already.
func (s *searcher) search(n int, tile []float32, packed bool) {
	if s.screen != nil && n > 0 {
		// After a kept tile lies the next. A hint may point anywhere.
		ahead, pace := (*float64)(unsafe.Pointer(&tile[len(tile)-2])), min(wholes(2*len(tile), len(s.screen.groups)/groupUnits), 64)
		if !packed {
			for r := n; r < tileRows; r++ {
				s.rows[r] = s.rows[0]
			}
			var inPack *float64
			inPack, ahead, pace = s.following(n)
			kernel.pack(tile, s.samples.Data, s.samples.Stride, &s.rows, s.screen.centre, inPack, pace)
		}
		kernel.rank(&s.winners, &s.leads, tile, s.screen.groups, s.units.cols, s.screen.tolerance, s.screen.reach, ahead, pace)
	}
	for r := 0; s.units.gaps && r < n; r++ {
		if rows.HasGap(s.samples.Row(s.rows[r])) {
			s.leads[r] = 0 // the screen cannot skip one
		}
	}
	for r, lead := range s.leads[:n] {
		if !(lead > 0) {
			s.winners[r], s.leads[r] = int32(s.units.Nearest(s.samples.Row(s.rows[r]))), 0
		}
	}
}

// list sets the rows to as many as fit from [from, to), and returns how many those are.
func (s *searcher) list(from, to int) int {
	rows := s.rows[:min(tileRows, to-from)]
	for r := range rows {
		rows[r] = from + r
	}
	return len(rows)
}

// following returns the memory to fetch while rows[:n] are packed and ranked: as long
// a stretch again, unless they lie so far apart that most of it would go unread.
func (s *searcher) following(n int) (inPack, inRank *float64, pace int) {
	x, last := &s.samples, s.rows[n-1]
	packTurns, rankTurns := tileRows/2*wholes(x.Cols, 4), 2*len(s.screen.groups)/groupUnits
	if span := last - s.rows[0] + 1; span*x.Stride < 2*n*(x.Cols+16) {
		pace = min(wholes(8*span*x.Stride, packTurns+rankTurns), 64)
	}
	end := last*x.Stride + x.Cols - 1
	return &x.Data[end], &x.Data[min(end+packTurns*pace/8, len(x.Data)-1)], pace
}

// searchChunk is how many of n samples a goroutine takes at once: whole tiles,
// and enough of them that a half-empty last one matters little.
func (u *Units) searchChunk(n int) int {
	return tileRows * min(max(chunkWork/((u.n+16)*(u.cols+4)), n/(32*tileRows), 4), 128)
}

// searching returns a maker of workers for inChunks, each of which calls do with a searcher of its own.
func (u *Units) searching(samples rows.Matrix, screen *screen, do func(s *searcher, from, to int)) func() func(from, to int) {
	u.settle()
	return func() func(from, to int) {
		s := &searcher{units: u.reader(), samples: samples, screen: screen}
		if screen != nil {
			s.tile = make([]float32, screen.tileSize())
		}
		return func(from, to int) { do(s, from, to) }
	}
}

// Assign returns the winner of every sample and, as Scan does, their MaxAbs.
func (u *Units) Assign(samples rows.Matrix) (winners []int, maxAbs float64) {
	winners = make([]int, samples.N)
	return winners, scan(samples, u.searchChunk(samples.N), u.searching(samples, newScreen(u, samples.N, nil), func(s *searcher, from, to int) {
		for ; from < to; from += tileRows {
			n, found := s.list(from, to), winners[from:]
			s.search(n, s.tile, false)
			for r, j := range s.winners[:n] {
				found[r] = int(j)
			}
		}
	}))
}

// Dots calls visit for each sample with its Dot with each unit, which visit may change.
func (u *Units) Dots(samples rows.Matrix, visit func(i int, dots []float64)) {
	u.settle()
	dots := u.newFour()
	for from := 0; from < samples.N; from += rowsAtOnce {
		for r := range dots.measure(kernel.dots, samples, from) {
			visit(from+r, dots.of(r))
		}
	}
}

// fourRows measures several samples at once against settled units, for one goroutine.
type fourRows struct {
	units *Units
	rows  [rowsAtOnce][]float64
	sums  rows.Matrix
}

func (u *Units) newFour() *fourRows {
	return &fourRows{units: u, sums: rows.New(rowsAtOnce, wholes(u.n, blockUnits/2)*blockUnits/2)}
}

// measure takes the samples from the given one on, and returns how many those are.
func (f *fourRows) measure(with fourMeasurer, samples rows.Matrix, from int) int {
	for r := range f.rows {
		f.rows[r] = samples.Row(min(from+r, samples.N-1))
	}
	with(f.sums.Data, f.units.blocks, &f.rows)
	return min(rowsAtOnce, samples.N-from)
}

// of returns the sums of one of those samples, for each unit.
func (f *fourRows) of(r int) []float64 { return f.sums.Data[r*f.sums.Stride:][:f.units.n] }

// AssignTwo returns the winner and the runner-up of every sample.
func (u *Units) AssignTwo(samples rows.Matrix) (winners, runnersUp []int) {
	u.settle()
	winners, runnersUp = make([]int, samples.N), make([]int, samples.N)
	each(samples.N, len(u.blocks), func(from, to int) {
		reader := u.reader()
		for i := from; i < to; i++ {
			first, second := reader.NearestTwo(samples.Row(i))
			winners[i], runnersUp[i] = first.Unit, second.Unit
		}
	})
	return winners, runnersUp
}

// NearestSamples returns, for each unit, the first of the samples with the lowest cost, scaled up as in CostWithGaps.
func (u *Units) NearestSamples(samples rows.Matrix) []int {
	found, least := make([]int, u.n), slices.Repeat([]float64{math.Inf(1)}, u.n)
	for i := range samples.N {
		costs := u.search(samples.Row(i))[:u.n]
		if u.gaps && u.metric != Cosine {
			Divide(costs, rows.Coverage(samples.Row(i)))
		}
		for j, cost := range costs {
			if cost < least[j] {
				found[j], least[j] = i, cost
			}
		}
	}
	return found
}
