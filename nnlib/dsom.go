package nnlib

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/internal/exact"
	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// DSOM is the double self-organizing map, after Su and Chang. Each unit also has
// a position p in the unit square, and units that answer to the same samples drift together.
//
// The equations are reconstructed, and were not checked against the paper. In epoch
// k of K, counted from 0, with g = 1 + k/K, winner c, e = ‖x − w‖ and lattice distance d:
//
//	w ← w + Rate/(k+1) · exp(−LatticeFalloff·g·d²) · (x − w)
//	p ← p + Drift/(k+1) · exp(−PositionFalloff·g·‖p − p_c‖ − ResponseFalloff·g·(e − e_c)²) · (p_c − p)
type DSOM struct {
	// Rows and Cols size the lattice. Epochs is the number of passes; zero means 30.
	Rows, Cols, Epochs int
	// Rate zero means 0.8. Drift zero means 0.1, or less on more than 180 rows:
	// positions only attract, so too much drift merges everything.
	Rate, Drift float64
	// Zero means 0.1, 3, and 100 over the square of the widest column's range.
	LatticeFalloff, PositionFalloff, ResponseFalloff float64
	// Init unset is InRange.
	Init  Init
	Order Order
	Seed  uint64
}

// DSOMModel is a trained double map.
type DSOMModel struct {
	featureMap
	recipe    DSOM `trace:"shared"`
	positions [][]float64
}

// DSOMStep records one step of a double map.
type DSOMStep struct {
	Moment
	Contest
	// Target is the winner's position.
	Target []float64
	// Moves and Drifts have the twelve strongest updates of the weights and of the positions.
	Moves, Drifts []Move
}

// Fit trains the map.
func (r DSOM) Fit(ctx context.Context, ds *Dataset) (*DSOMModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the map, and keeps what w asks for. The snapshots give the trajectories of the positions.
func (r DSOM) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*DSOMModel, DSOMStep], error) {
	g := r.grid()
	r.Epochs = cmp.Or(r.Epochs, 30)
	p, err := newPlan(ctx, ds, request{epochs: r.Epochs, finishes: true, order: r.Order, init: r.Init, seed: r.Seed})
	if err := cmp.Or(g.check(), err); err != nil {
		return nil, err
	}
	low, widths := columnRanges(p.x, p.x.N)
	nearest.AddScaled(widths, -1, low)
	width := cmp.Or(slices.Max(widths), 1)
	r.Rate, r.Drift, r.Init = cmp.Or(r.Rate, 0.8), cmp.Or(r.Drift, min(0.1, 18/float64(p.x.N))), r.Init.or(InRange())
	r.LatticeFalloff, r.PositionFalloff = cmp.Or(r.LatticeFalloff, 0.1), cmp.Or(r.PositionFalloff, 3)
	r.ResponseFalloff = cmp.Or(r.ResponseFalloff, 100/(width*width))
	start, err := g.start(p, r.Init)
	err = cmp.Or(err, checkRange("Rate", r.Rate, 0, 1), checkRange("Drift", r.Drift, 0, 1), checkNotNegative("LatticeFalloff", r.LatticeFalloff),
		checkNotNegative("PositionFalloff", r.PositionFalloff), checkNotNegative("ResponseFalloff", r.ResponseFalloff))
	if err != nil {
		return nil, err
	}
	positions := nearest.NewRows(g.Len(), 2)
	earlier, _ := p.init.from.(*DSOMModel)
	for j := range g.Len() {
		x, y := g.Position(j)
		copy(positions.Row(j), []float64{x / float64(max(g.Cols-1, 1)), y / float64(max(g.Rows-1, 1))})
		if earlier != nil {
			copy(positions.Row(j), earlier.positions[j])
		}
	}
	return train(p, w, "Double self-organizing map", "largest move", &dsom{
		plan: p, layer: start, plane: newLayer(positions, Euclidean), influence: newInfluence(g, Gaussian), recipe: r,
	})
}

func (r DSOM) grid() Grid { return Grid{Rows: r.Rows, Cols: r.Cols} }

type dsom struct {
	*plan
	layer
	plane                 layer // the positions
	influence             *influence
	recipe                DSOM
	errors, rates, target []float64
}

func (d *dsom) Step(n, i int, record *DSOMStep) error {
	var contest *Contest
	var moves, drifts *[]Move
	if record != nil {
		contest, moves, drifts = &record.Contest, &record.Moves, &record.Drifts
	}
	r, x, epoch := &d.recipe, d.x.Row(i), float64(n/d.x.N)
	sharpness := 1 + epoch/float64(r.Epochs)

	// 1. Find the winner, and how far each unit is from the sample.
	winner := d.compete(x, contest)
	d.errors = d.units.Costs(d.errors, x)

	// 2. Move the weights, as a map with a Gaussian neighbourhood does.
	sigma := 1 / math.Sqrt(2*r.LatticeFalloff*sharpness)
	d.pullAll(x, d.influence.around(winner, sigma, r.Rate/(epoch+1)), moves)

	// 3. Move the positions towards the winner's.
	d.target = d.plane.units.Unit(d.target, winner)
	d.rates = d.plane.units.Costs(d.rates, d.target)
	for j, squaredGap := range d.rates {
		mismatch := math.Sqrt(d.errors[j]) - math.Sqrt(d.errors[winner])
		exponent := float64(r.PositionFalloff*math.Sqrt(squaredGap)) + float64(r.ResponseFalloff*mismatch*mismatch)
		d.rates[j] = r.Drift / (epoch + 1) * exact.Exp(-sharpness*exponent)
	}
	d.plane.pullAll(d.target, d.rates, drifts)
	if record != nil {
		record.Target = slices.Clone(d.target)
	}
	return nil
}

func (d *dsom) EndEpoch(moved float64) (float64, string) { return moved, "" }

func (d *dsom) Model(common base) *DSOMModel {
	return &DSOMModel{featureMap{codebook{base: common}, d.influence.Grid}, d.recipe, split(d.plane.Weights())}
}

func (d *dsom) Warnings(m *DSOMModel) []string { return m.shapeWarnings(d.plan) }

// Positions returns the place (x, y) of each unit in the plane, a row a unit.
func (m *DSOMModel) Positions() *mat.Dense {
	positions, _ := gather("", m.positions) // empty only in a model that was never trained
	return dense(positions)
}

// Groups reads clusters off the plane. It joins winning units whose positions lie within
// link of each other, and returns the group of each sample, numbered in order of first appearance.
func (m *DSOMModel) Groups(ds *Dataset, link float64) ([]int, error) {
	winners, err := m.Assign(ds)
	if err := cmp.Or(err, checkNotNegative("link", link)); err != nil {
		return nil, err
	}
	waiting, group, groups := slices.Compact(slices.Sorted(slices.Values(winners))), slices.Repeat([]int{-1}, m.weights.N), 0
	for _, winner := range winners {
		if group[winner] >= 0 {
			continue
		}
		for reached := []int{winner}; len(reached) > 0; reached = reached[1:] {
			waiting = slices.DeleteFunc(waiting, func(j int) bool {
				near := nearest.Distance(m.positions[j], m.positions[reached[0]]) <= link
				if near {
					group[j], reached = groups, append(reached, j)
				}
				return near
			})
		}
		groups++
	}
	return pickItems(group, winners), nil
}

// Recipe returns the settings that the model was trained with, defaults filled in.
func (m *DSOMModel) Recipe() DSOM { return m.recipe }

func (m *DSOMModel) state() any {
	return &struct {
		Recipe    *DSOM
		Positions *[][]float64
	}{&m.recipe, &m.positions}
}

func (m *DSOMModel) restore() (fits bool) {
	m.grid = m.recipe.grid()
	rows, cols := m.Positions().Dims()
	return m.featureMap.restore() && rows == m.weights.N && cols == 2
}
