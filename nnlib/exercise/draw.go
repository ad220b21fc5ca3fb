package exercise

import (
	"hash/crc64"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/internal/exact"
	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// everyStep is what each problem watches.
var everyStep = nnlib.Watch{Steps: nnlib.All}

// firstGood draws problems until one suits working by hand. Draw returns nil for one that does not.
func firstGood(seed uint64, draw func(dice) *Problem) *Problem {
	variant := crc64.Checksum([]byte(os.Getenv("NNLAB_VARIANT")), crc64.MakeTable(crc64.ECMA)) // 0 if it is not set
	d := dice{exact.Rand(seed ^ variant)}
	for {
		if p := draw(d); p != nil {
			return p
		}
	}
}

type dice struct{ *rand.Rand }

// whole draws a whole number from low to high, both included.
func (d dice) whole(low, high int) float64 { return float64(low + d.IntN(high-low+1)) }

// points draws n different points in the plane, with whole coordinates from low to high.
func (d dice) points(n, low, high int) [][]float64 {
	side := high - low + 1
	points := make([][]float64, n)
	for i, cell := range d.Perm(side * side)[:n] {
		points[i] = []float64{float64(low + cell/side), float64(low + cell%side)}
	}
	return points
}

func dataset(samples [][]float64) *nnlib.Dataset {
	return &nnlib.Dataset{X: mat.NewDense(len(samples), len(samples[0]), slices.Concat(samples...))}
}

func rows(ds *nnlib.Dataset) [][]float64 {
	return slices.Collect(slices.Chunk(ds.X.RawMatrix().Data, ds.X.RawMatrix().Cols))
}

// inHalves reports whether every number is whole or a half, so that its square is easy too.
func inHalves(vectors ...[]float64) bool {
	return !slices.ContainsFunc(slices.Concat(vectors...), func(v float64) bool { return 2*v != math.Round(2*v) })
}

// isClear reports whether one unit is strictly the nearest.
func isClear(c nnlib.Contest) bool {
	sorted := slices.Sorted(slices.Values(c.Scores))
	return sorted[0] < sorted[1]
}

// listed writes vectors as x₁ = (…), x₂ = (…), so many to a line. Notes, if any, follow them.
func listed(symbol string, vectors [][]float64, perLine int, notes ...string) (lines []sheet.Formula) {
	var items []string
	for i, v := range vectors {
		item := string(sheet.Math(`\mathbf{%s}_{%d} = %v`, symbol, i+1, v))
		if notes != nil {
			item += `\text{ ` + notes[i] + `}`
		}
		items = append(items, item)
	}
	for line := range slices.Chunk(items, perLine) {
		lines = append(lines, sheet.Formula(strings.Join(line, `,\quad `)))
	}
	return lines
}

func winner(c nnlib.Contest) quantity {
	return quantity{"the winner", []float64{float64(c.Winner + 1)},
		"It has the smallest squared distance to x, measured with the weights as the last step left them. Units count from 1."}
}
