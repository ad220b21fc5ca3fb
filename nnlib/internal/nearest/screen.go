package nearest

import (
	"math"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// A screen finds most Euclidean winners at a fraction of the cost, as
// ‖x‖² − 2x·w + ‖w‖² in float32, and says which it is not sure of.
//
// It measures from a centre among the units, so data far from the origin loses
// nothing. Let d be the number of columns, W the length of the longest unit and
// ε = 2⁻²⁴. Each term of that sum is rounded at most d+5 times on its way, fused
// or not, and their absolute values add up to at most (‖x‖+W)² ≤ 2(‖x‖²+W²). So
//
//	margin = 2(1.01d + 24) ε (‖x‖² + W²)
//
// exceeds the error of any squared distance. The 1.01 covers the errors of
// errors while d ≤ 2¹⁴. What is left of the 24 covers the square roots below,
// and keeps the distances apart by more than float64 rounding can undo. Then
//
//	lead = √(runner-up − margin) − √(winner + margin)
//
// is less than the true gap between the two distances, and where it is positive
// the plain loop picks the same winner. The limits on W keep underflow far below
// the margin. An overflow makes the margin infinite, and the lead −Inf or NaN.
type screen struct {
	centre           []float64
	groups           []float32
	tolerance, reach float32 // margin = tolerance·(‖x‖² + reach)
}

// newScreen returns nil where a screen would be unsound, or not pay for so few samples.
// A nil centre stands for the mean of the units.
func newScreen(u *Units, samples int, centre []float64) *screen {
	if u.metric != Euclidean || samples < 2*tileRows || u.cols > 1<<14 {
		return nil
	}
	weights, size := u.Rows(), (u.cols+2)*groupUnits
	s := &screen{centre: centre, groups: make([]float32, rows.CeilDiv(u.n, groupUnits)*size)}
	if centre == nil {
		s.centre = weights.Means()
	}
	reach := 0.0
	for j := range len(s.groups) / size * groupUnits {
		lane := s.groups[j/groupUnits*size+j%groupUnits:]
		squares := math.Inf(1) // a padding unit never wins
		if j < u.n {
			squares = rows.SquaredDistance(weights.Row(j), s.centre)
			reach = max(reach, squares)
			for c, w := range weights.Row(j) {
				lane[(c+2)*groupUnits] = float32(-2 * (w - s.centre[c]))
			}
		}
		lane[0] = math.Float32frombits(uint32(j))
		lane[groupUnits] = float32(squares)
	}
	if !(reach > 1e-24 && reach < 1e24) {
		return nil
	}
	s.tolerance = float32(2 * (1.01*float64(u.cols) + 24) * 0x1p-24)
	s.reach = float32(reach)
	return s
}

func (s *screen) tileSize() int { return (1 + 4*rows.CeilDiv(len(s.centre), 4)) * tileRows }
