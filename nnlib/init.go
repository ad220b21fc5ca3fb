package nnlib

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/internal/exact"
	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Init says where the weights start. The zero Init selects the recipe's default.
type Init struct {
	method string
	rows   [][]float64 // the weights, or Uniform's bounds
	from   Model
	err    error // why From could not use its model
}

const (
	given    = "Given"
	uniform  = "Uniform"
	inRange  = "InRange"
	sampled  = "Samples"
	plusPlus = "PlusPlus"
	pca      = "PCA"
)

// Given starts from these weights, a row a unit. The units of a map are in row-major order.
func Given(rows ...[]float64) Init { return Init{method: given, rows: cloneRows(rows)} }

// From goes on from a trained model: from its weights, thresholds and classes,
// and with its columns and scaling. The schedules start again, and all other settings are the new recipe's.
func From(m Model) Init {
	b, err := coreOf(m)
	if err != nil {
		return Init{method: given, err: fmt.Errorf("Init cannot go on From this model: %w", err)}
	}
	return Init{method: given, rows: split(b.weights), from: m}
}

// Uniform draws every weight at random between low and high.
func Uniform(low, high float64) Init { return Init{method: uniform, rows: [][]float64{{low, high}}} }

// InRange draws every weight at random within the range of its column.
func InRange() Init { return Init{method: inRange} }

// Samples starts each unit at a different sample, drawn at random.
func Samples() Init { return Init{method: sampled} }

// PlusPlus is k-means++: it draws samples as Samples does, but favours those far from the ones it has.
func PlusPlus() Init { return Init{method: plusPlus} }

// PCA lays a map flat along the data's first two principal components, its longer side along the first.
func PCA() Init { return Init{method: pca} }

func (in Init) String() string {
	switch {
	case in.method == given:
		return "Given(" + sheet.Count(len(in.rows), "unit") + ")"
	case len(in.rows) > 0:
		return in.method + sheet.Vector(in.rows[0])
	}
	return cmp.Or(in.method, "unset")
}

// or also drops the link to an earlier model, which a new one should not keep alive.
func (in Init) or(fallback Init) Init {
	if in.method == "" {
		return fallback
	}
	return Init{method: in.method, rows: in.rows}
}

// units returns k or, if that is unset, the number of given rows.
func (in Init) units(k int) int {
	if k == 0 && in.method == given {
		return len(in.rows)
	}
	return k
}

// weights returns the starting weights of k units.
func (in Init) weights(p *plan, k int) (nearest.Rows, error) {
	if in.method == given {
		return in.givenWeights(k, p.x.Cols)
	}
	if k < 1 {
		return nearest.Rows{}, fmt.Errorf("the number of units K is %d, but must be at least 1", k)
	}
	if err := checkSize(k, p.x.Cols); err != nil {
		return nearest.Rows{}, err
	}
	switch in.method {
	case uniform:
		bounds := slices.Concat(in.rows...)
		if len(bounds) != 2 || !(-largestValue <= bounds[0] && bounds[0] <= bounds[1] && bounds[1] <= largestValue) {
			return nearest.Rows{}, fmt.Errorf("Init is %v, but needs finite bounds, the lower one first", in)
		}
		return drawBetween(p, k, slices.Repeat(bounds[:1], p.x.Cols), slices.Repeat(bounds[1:], p.x.Cols)), nil
	case inRange:
		low, high := columnRanges(p.x, 10_000)
		return drawBetween(p, k, low, high), nil
	case sampled:
		return distinctRows(p.x, k, p.random.Perm(p.x.N))
	case plusPlus:
		return drawFarApart(p, k)
	}
	return nearest.Rows{}, fmt.Errorf("Init is %v, which only a map can start from", in)
}

func (in Init) givenWeights(k, columns int) (nearest.Rows, error) {
	w, err := gather("the weights given in Init", in.rows)
	if err != nil {
		return w, err
	}
	if w.N != k || w.Cols != columns {
		return w, fmt.Errorf("Init gives %s of %s, but this network needs %d of %d",
			sheet.Count(w.N, "unit"), sheet.Count(w.Cols, "weight"), k, columns)
	}
	return w, cmp.Or(checkSize(k, columns), checkWeights("Init", w))
}

func checkWeights(field string, w nearest.Rows) error {
	return checkEach(w, func(c int) string { return fmt.Sprintf("weight %d of %s", c+1, field) },
		"weights must be finite, and small enough to square", func(v float64) bool { return math.Abs(v) <= largestValue })
}

func drawBetween(p *plan, k int, low, high []float64) nearest.Rows {
	w := nearest.NewRows(k, len(low))
	for i := range w.Data {
		w.Data[i] = exact.Uniform(p.random, low[i%w.Cols], high[i%w.Cols])
	}
	return w
}

// distinctRows returns the first k different rows, in the given order or, if that is nil, as listed.
func distinctRows(x nearest.Rows, k int, order []int) (nearest.Rows, error) {
	var found []int
	seen := map[uint64][]int{}
	for i := 0; i < x.N && len(found) < k; i++ {
		row := i
		if order != nil {
			row = order[i]
		}
		key := fingerprint(x.Row(row))
		if !slices.ContainsFunc(seen[key], func(other int) bool { return slices.Equal(x.Row(other), x.Row(row)) }) {
			seen[key], found = append(seen[key], row), append(found, row)
		}
	}
	if len(found) < k {
		return nearest.Rows{}, fmt.Errorf("the data has only %s, too few for %d units", sheet.Count(len(found), "distinct point"), k)
	}
	return pick(x, found), nil
}

// fingerprint is the same for equal vectors, and almost never for others.
func fingerprint(v []float64) uint64 {
	var hash uint64
	for _, component := range v {
		if component != 0 { // 0 and −0 are equal
			hash ^= math.Float64bits(component)
		}
		hash = (hash ^ hash>>32 + 1) * 0x9e3779b97f4a7c15
	}
	return hash
}

// drawFarApart is greedy k-means++. For each unit it draws a few samples, each
// with a chance that grows with its squared gap to the units so far, and keeps the one that closes most gaps.
func drawFarApart(p *plan, k int) (nearest.Rows, error) {
	if _, err := distinctRows(p.x, k, nil); err != nil {
		return nearest.Rows{}, err
	}
	chosen, gaps := []int{p.random.IntN(p.x.N)}, nearest.NewGaps(p.x)
	candidates := make([]int, 2+int(exact.Log(float64(k))))
	for _, total := gaps.Choose(pick(p.x, chosen)); len(chosen) < k; {
		if err := p.interrupted(); err != nil {
			return nearest.Rows{}, err
		}
		if total == 0 {
			return nearest.Rows{}, errors.New("the samples differ by so little that their squared distances are 0: scale the data")
		}
		for c := range candidates {
			candidates[c] = drawInProportion(gaps.Each, float64(total*p.random.Float64()))
		}
		var best int
		best, total = gaps.Choose(pick(p.x, candidates))
		chosen = append(chosen, candidates[best])
	}
	return pick(p.x, chosen), nil
}

// drawInProportion returns the index at which the running sum of chances passes the ticket.
func drawInProportion(chances []float64, ticket float64) (drawn int) {
	for i, chance := range chances {
		if chance > 0 {
			drawn = i
			if ticket -= chance; ticket < 0 {
				break
			}
		}
	}
	return drawn
}

type savedInit struct {
	Method string      `json:",omitempty"`
	Rows   [][]float64 `json:",omitempty"`
}

// MarshalJSON lets a saved model keep its recipe.
func (in Init) MarshalJSON() ([]byte, error) { return json.Marshal(savedInit{in.method, in.rows}) }

// UnmarshalJSON reads what MarshalJSON writes.
func (in *Init) UnmarshalJSON(data []byte) error {
	var saved savedInit
	err := json.Unmarshal(data, &saved)
	*in = Init{method: saved.Method, rows: saved.Rows}
	return err
}
