package nearest

import (
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// A searcher finds winners for one goroutine, a tile of samples at a time.
type searcher struct {
	units   *Units
	samples rows.Matrix
	screen  *screen
	tile    []float32

	rows    [tileRows]int // set by the caller
	winners [tileRows]int32
	leads   [tileRows]float32 // every other unit is at least this much farther; 0 if not known
}

// search sets the winners and leads of rows[:n].
func (s *searcher) search(n int) {
	if s.screen != nil && n > 0 {
		for r := n; r < tileRows; r++ {
			s.rows[r] = s.rows[0]
		}
		inPack, inRank, pace := s.following(n)
		kernel.pack(s.tile, s.samples.Data, s.samples.Stride, &s.rows, s.screen.centre, inPack, pace)
		kernel.rank(&s.winners, &s.leads, s.tile, s.screen.groups, s.units.cols, s.screen.tolerance, s.screen.reach, inRank, pace)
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
func (u *Units) searching(samples rows.Matrix, do func(s *searcher, from, to int)) func() func(from, to int) {
	u.settle()
	screen := newScreen(u, samples.N)
	return func() func(from, to int) {
		s := &searcher{units: u.reader(), samples: samples, screen: screen}
		if screen != nil {
			s.tile = screen.newTile()
		}
		return func(from, to int) { do(s, from, to) }
	}
}

// Assign returns the winner of every sample and, as Scan does, their MaxAbs.
func (u *Units) Assign(samples rows.Matrix) (winners []int, maxAbs float64) {
	winners = make([]int, samples.N)
	return winners, scan(samples, u.searchChunk(samples.N), u.searching(samples, func(s *searcher, from, to int) {
		for ; from < to; from += tileRows {
			n := min(tileRows, to-from)
			rows, found := s.rows[:n], winners[from:][:n]
			for r := range rows {
				rows[r] = from + r
			}
			s.search(n)
			for r, j := range s.winners[:n] {
				found[r] = int(j)
			}
		}
	}))
}

// Dots calls visit for each sample with its Dot with each unit, which visit may change.
func (u *Units) Dots(samples rows.Matrix, visit func(i int, dots []float64)) {
	u.settle()
	four, dots := new([rowsAtOnce][]float64), rows.New(rowsAtOnce, len(u.costs))
	for from := 0; from < samples.N; from += rowsAtOnce {
		for r := range four {
			four[r] = samples.Row(min(from+r, samples.N-1))
		}
		kernel.dots(dots.Data, u.blocks, four)
		for r := range min(rowsAtOnce, samples.N-from) {
			visit(from+r, dots.Row(r)[:u.n])
		}
	}
}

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
