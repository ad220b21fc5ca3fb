package nnlib

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/internal/base/exact"
	"github.com/nnlab-go/nnlab/nnlib/internal/check"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/vector"
)

// DSOM is the double self-organizing map, after Su and Chang (chapter 12). Each unit also has
// a position p in the unit square, and units that answer to the same samples drift together.
//
// The equations are reconstructed, and were not checked against the paper. In epoch
// k of K, counted from 0, with g = 1 + k/K, winner c, e = ‖x − w‖ and lattice distance d:
//
//	w ← w + Rate/(k+1) · exp(−LatticeFalloff·g·d²) · (x − w)
//	p ← p + Drift/(k+1) · exp(−PositionFalloff·g·‖p − p_c‖ − ResponseFalloff·g·(e − e_c)²) · (p_c − p)
type DSOM struct {
	// Rows and Cols size the lattice, as in SOM. Epochs is the number of passes; zero means 30.
	Rows, Cols, Epochs int
	// Rate zero means 0.8. Drift zero means 0.1, or less on more than 180 rows:
	// positions only attract, so too much drift merges everything.
	Rate, Drift float64
	// Zero means 0.1, 3, and 100 over the square of the widest column's range.
	LatticeFalloff, PositionFalloff, ResponseFalloff float64
	// Init unset is InRange.
	Init  Init
	Order Order
	Seed  uint64 // chooses all that is random: the same seed gives the same result
}

// dsom is a DSOM in training.
type dsom struct {
	recipe                DSOM
	plan                  *plan
	layer, plane          layer // the weights, and the positions
	neighborhood          *strengths
	errors, rates, target []float64
}

func (d *dsom) Step(n, i int) error {
	r, x := &d.recipe, d.plan.x.Row(i)
	k := float64(n / d.plan.x.N)
	g := 1 + k/float64(r.Epochs)

	// Find the winner, and e² for each unit.
	winner := d.layer.compete(x)
	d.errors = d.layer.units.Costs(d.errors, x)

	// Move the weights, as a map with a Gaussian neighbourhood does. Step in som.go says where that code is.
	sigma := 1 / math.Sqrt(2*r.LatticeFalloff*g)
	d.layer.pullAll(x, d.neighborhood.around(winner, sigma, r.Rate/(k+1)))

	// Move the positions towards the winner's.
	d.target = d.plane.units.Unit(d.target, winner)
	d.rates = d.plane.units.Costs(d.rates, d.target)
	for j, squaredGap := range d.rates {
		mismatch := math.Sqrt(d.errors[j]) - math.Sqrt(d.errors[winner])
		exponent := float64(r.PositionFalloff*math.Sqrt(squaredGap)) + float64(r.ResponseFalloff*mismatch*mismatch)
		d.rates[j] = r.Drift / (k + 1) * exact.Exp(-g*exponent)
	}
	d.plane.pullAll(d.target, d.rates)
	return nil
}

func (d *dsom) EndEpoch(moved float64) (float64, StopCode) { return moved, UnderWay }

// Fit trains the map.
func (r DSOM) Fit(ctx context.Context, ds *Dataset) (*DSOMModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the map, and keeps what w asks for. The snapshots give the trajectories of the positions.
func (r DSOM) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*DSOMModel, DSOMStep], error) {
	return trace(ctx, r, ds, w, r.train)
}

func (r DSOM) train(p *plan) (*Run[*DSOMModel, DSOMStep], error) {
	g, err := r.grid().sizedFor(p.data, r.Init)
	if err != nil {
		return nil, err
	}
	r.Rows = g.Rows
	r.Cols = g.Cols
	r.Epochs = cmp.Or(r.Epochs, 30)
	r.Init = r.Init.or(InRange())
	err = p.accept(request{
		epochs: r.Epochs, finishes: true, skipsGaps: true, order: r.Order, init: r.Init, seed: r.Seed,
	})
	if err != nil {
		return nil, err
	}
	low, widths := p.filled.Ranges(p.x.N)
	vector.AddScaled(widths, -1, low)
	width := cmp.Or(slices.Max(widths), 1)
	r.Rate = cmp.Or(r.Rate, 0.8)
	r.Drift = cmp.Or(r.Drift, min(0.1, 18/float64(p.x.N)))
	r.LatticeFalloff = cmp.Or(r.LatticeFalloff, 0.1)
	r.PositionFalloff = cmp.Or(r.PositionFalloff, 3)
	r.ResponseFalloff = cmp.Or(r.ResponseFalloff, 100/(width*width))
	err = check.First(
		check.Range("Rate", r.Rate, 0, 1),
		check.Range("Drift", r.Drift, 0, 1),
		check.NotNegative("LatticeFalloff", r.LatticeFalloff),
		check.NotNegative("PositionFalloff", r.PositionFalloff),
		check.NotNegative("ResponseFalloff", r.ResponseFalloff),
	)
	if err != nil {
		return nil, err
	}
	start, err := g.start(p)
	if err != nil {
		return nil, err
	}
	positions, err := startOr(r.Init.earlier().Positions, inUnitSquare(g))
	if err != nil {
		return nil, err
	}
	return runLoop(p, "Double self-organizing map", largestMove, &dsom{
		recipe:       r,
		plan:         p,
		layer:        p.layerFor(start, Euclidean),
		plane:        newLayer(positions, Euclidean),
		neighborhood: Gaussian.on(g),
	})
}

func (r DSOM) grid() Grid { return Grid{Rows: r.Rows, Cols: r.Cols} }

// inUnitSquare returns the places of a lattice's units, scaled to run from 0 to 1.
func inUnitSquare(g Grid) rows.Matrix {
	positions := rows.New(g.Len(), 2)
	for j := range g.Len() {
		x, y := g.Position(j)
		copy(positions.Row(j), []float64{x / float64(max(g.Cols-1, 1)), y / float64(max(g.Rows-1, 1))})
	}
	return positions
}

func (d *dsom) Weights() rows.Matrix { return d.layer.weights() }

func (d *dsom) Model(common base) *DSOMModel {
	return &DSOMModel{
		featureMap: newFeatureMap(common, d.recipe.grid()),
		recipe:     d.recipe,
		positions:  d.plane.weights().Split(),
	}
}

func (d *dsom) Warnings(m *DSOMModel) []warning { return m.shapeWarnings(d.plan) }

// DSOMModel is a trained double map.
type DSOMModel struct {
	featureMap
	recipe    DSOM `trace:"shared"`
	positions [][]float64
}

// Positions returns the place (x, y) of each unit in the plane, a row a unit.
func (m *DSOMModel) Positions() *mat.Dense {
	positions, _ := rows.Gather("", m.positions) // empty only in a model that was never trained
	return positions.Dense()
}

// Groups reads clusters off the plane. It joins winning units whose positions lie within
// link of each other, and returns the group of each sample, numbered in order of first appearance.
func (m *DSOMModel) Groups(ds *Dataset, link float64) ([]int, error) {
	winners, err := m.Assign(ds)
	if err := check.First(err, check.NotNegative("link", link)); err != nil {
		return nil, err
	}
	waiting := slices.Compact(slices.Sorted(slices.Values(winners)))
	group := slices.Repeat([]int{-1}, m.weights.N)
	groups := 0
	for _, winner := range winners {
		if group[winner] >= 0 {
			continue
		}
		for reached := []int{winner}; len(reached) > 0; reached = reached[1:] {
			waiting = slices.DeleteFunc(waiting, func(j int) bool {
				near := rows.Distance(m.positions[j], m.positions[reached[0]]) <= link
				if near {
					group[j] = groups
					reached = append(reached, j)
				}
				return near
			})
		}
		groups++
	}
	return rows.Pick(group, winners), nil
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
	n, cols := m.Positions().Dims()
	return m.featureMap.restore() && n == m.weights.N && cols == 2
}

func (m *DSOMModel) handOn(to *origin) {
	m.featureMap.handOn(to)
	to.Positions = m.positions
}
