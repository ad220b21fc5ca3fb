package nnlib

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// SOM is Kohonen's self-organizing map: competitive learning in which the winner draws its neighbours on a lattice along.
type SOM struct {
	// Rows and Cols size the lattice; a chain has 1 of either.
	// Steps is the number of samples to present. Zero means 500 a unit, as the book advises.
	Rows, Cols, Steps int
	Hex               bool
	Neighborhood      Neighborhood
	// Rate is η. Unset, it is Geometric(0.5, 0.01).
	// Radius unset falls geometrically to 0.5, from half the longer side or, for Bubble, all of it.
	Rate, Radius Schedule
	// Init unset is InRange.
	Init  Init
	Order Order
	Seed  uint64
	// Wrap joins opposite edges of the lattice.
	Wrap       bool
	Conscience Conscience
	// LearnTargets has each unit also learn the data's Targets, by the same rule, for Predict.
	// They play no part in choosing the winner.
	LearnTargets bool
}

// SOMStep records one step of a map.
type SOMStep struct {
	Moment
	Contest
	Grid         Grid
	Neighborhood Neighborhood
	Rate, Radius float64
	// Strengths has h for every unit.
	Strengths []float64
	// Moves has the updates of the units, or of the twelve that are pulled hardest, in unit order.
	Moves []Move
}

// Fit trains the map.
func (r SOM) Fit(ctx context.Context, ds *Dataset) (*SOMModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the map, and keeps what w asks for.
func (r SOM) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*SOMModel, SOMStep], error) {
	g := r.grid()
	if err := cmp.Or(g.check(), checkOption("Neighborhood", r.Neighborhood, neighborhoodNames)); err != nil {
		return nil, err
	}
	if r.Neighborhood == Bubble {
		r.Radius = r.Radius.or(shrinkingRadius(g, 1))
	}
	r.Steps, r.Rate, r.Radius = cmp.Or(r.Steps, 500*g.Len()), r.Rate.or(Geometric(0.5, 0.01)), r.Radius.or(shrinkingRadius(g, 0.5))
	p, err := newPlan(ctx, ds, request{steps: r.Steps, finishes: true, order: r.Order, init: r.Init, seed: r.Seed})
	if err != nil {
		return nil, err
	}
	r.Init = r.Init.or(InRange())
	rate, rateErr := r.Rate.curve("Rate", p.steps, 1)
	radius, radiusErr := r.Radius.curve("Radius", p.steps, largestValue)
	start, err := g.start(p, r.Init)
	if err := cmp.Or(rateErr, radiusErr, err); err != nil {
		return nil, err
	}
	net := &som{plan: p, layer: start, influence: newInfluence(g, r.Neighborhood), rate: rate, radius: radius}
	net.conscience, err = r.Conscience.start(p.x, g.Len(), Euclidean)
	if err == nil && r.LearnTargets {
		net.outputs, err = startingOutputs(p, g)
	}
	if err != nil {
		return nil, err
	}
	net.recipe = r
	return train(p, w, "Self-organizing map", "largest move", net)
}

func (r SOM) grid() Grid { return Grid{r.Rows, r.Cols, r.Hex, r.Wrap} }

type som struct {
	*plan
	layer
	influence    *influence
	recipe       SOM
	rate, radius curve
	outputs      *nearest.Units // nil unless it learns targets
}

func (s *som) Step(n, i int, record *SOMStep) error {
	var contest *Contest
	var moves *[]Move
	if record != nil {
		contest, moves = &record.Contest, &record.Moves
	}
	x, rate, radius := s.x.Row(i), s.rate.at(n), s.radius.at(n)

	// 1. Find the winner.
	winner := s.compete(x, contest)

	// 2. Move every unit by w ← w + ηh(x − w).
	rates := s.influence.around(winner, radius, rate)
	s.pullAll(x, rates, moves)
	if s.outputs != nil {
		s.outputs.PullAll(s.data.Targets.RawRowView(i), rates)
	}

	if record != nil {
		record.Grid, record.Neighborhood, record.Rate, record.Radius = s.influence.Grid, s.recipe.Neighborhood, rate, radius
		record.Strengths = slices.Clone(s.influence.around(winner, radius, 1))
	}
	return nil
}

// startingOutputs gives every unit the mean of the targets, or what an earlier model learned.
func startingOutputs(p *plan, g Grid) (*nearest.Units, error) {
	if p.data.Targets == nil {
		return nil, errors.New("LearnTargets is set, but the data has no Targets")
	}
	targets := view(p.data.Targets)
	if err := checkSize(g.Len(), targets.Cols); err != nil {
		return nil, err
	}
	rows := slices.Repeat([][]float64{columnMeans(targets)}, g.Len())
	if earlier, ok := p.init.from.(*SOMModel); ok && earlier.som.Outputs != nil {
		rows = earlier.som.Outputs
	}
	outputs, err := Init{rows: rows}.givenWeights(g.Len(), targets.Cols)
	if err != nil {
		return nil, errors.New("the data has another number of Targets than the map that training goes on from")
	}
	return nearest.NewUnits(outputs, nearest.Euclidean), nil
}

func (s *som) EndEpoch(moved float64) (float64, string) { return moved, "" }

func (s *som) Model(common base) *SOMModel {
	m := &SOMModel{featureMap{codebook{base: common}, s.influence.Grid}, somState{Online: &s.recipe}}
	if s.outputs != nil {
		m.som.Outputs = split(s.outputs.Rows())
	}
	return m
}

func (s *som) Warnings(m *SOMModel) []string { return m.shapeWarnings(s.plan) }
