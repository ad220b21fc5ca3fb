package nnlib

import (
	"cmp"
	"context"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// BatchSOM is the map's counterpart of K-means. An epoch finds every winner, and then sets each
// unit to the mean of all samples, weighted by the neighbourhood of their winners. It has no rate.
type BatchSOM struct {
	// Rows and Cols size the lattice. Epochs is the number of passes; zero means 30.
	Rows, Cols, Epochs int
	Hex                bool
	Neighborhood       Neighborhood
	// Radius unset falls geometrically to 0.5 from a third of the longer side.
	// A Bubble that covers the whole map would put every unit at the same mean.
	Radius Schedule
	// Init unset is PCA.
	Init Init
	Seed uint64
	// Wrap joins opposite edges of the lattice.
	Wrap bool
}

// BatchSOMStep records one epoch of a batch map.
type BatchSOMStep struct {
	Moment
	Neighborhood Neighborhood
	Radius       float64
	// Hits counts the samples that each unit won.
	Hits []int
	// A unit's weights After are its row of Sums, Σhx, over its Totals entry, Σh. With a total of 0 it stays.
	Sums   [][]float64
	Totals []float64
	After  [][]float64
}

// Fit trains the map.
func (r BatchSOM) Fit(ctx context.Context, ds *Dataset) (*SOMModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the map, and keeps what w asks for.
func (r BatchSOM) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*SOMModel, BatchSOMStep], error) {
	g := r.grid()
	r.Epochs, r.Radius = cmp.Or(r.Epochs, 30), r.Radius.or(shrinkingRadius(g, 1.0/3))
	p, err := newPlan(ctx, ds, request{epochs: r.Epochs, batch: true, finishes: true, init: r.Init, seed: r.Seed})
	if err := cmp.Or(g.check(), checkOption("Neighborhood", r.Neighborhood, neighborhoodNames), err); err != nil {
		return nil, err
	}
	r.Init = r.Init.or(PCA())
	radius, radiusErr := r.Radius.curve("Radius", p.steps, largestValue)
	start, err := g.start(p, r.Init)
	if err := cmp.Or(radiusErr, err); err != nil {
		return nil, err
	}
	return train(p, w, "Batch self-organizing map", "largest move", &batchSOM{
		plan: p, layer: start, influence: newInfluence(g, r.Neighborhood), recipe: r, radius: radius,
		winners: nearest.NewPartition(p.x, start.units), mean: make([]float64, p.x.Cols),
	})
}

func (r BatchSOM) grid() Grid { return Grid{r.Rows, r.Cols, r.Hex, r.Wrap} }

type batchSOM struct {
	*plan
	layer
	influence *influence
	recipe    BatchSOM
	radius    curve
	winners   *nearest.Partition
	mean      []float64
	collapsed bool
}

func (s *batchSOM) Step(n, _ int, record *BatchSOMStep) error {
	// 1. Find the winner of every sample, and add up the samples of each.
	s.winners.Assign()

	// 2. Set each unit to w = Σhx / Σh.
	radius := s.radius.at(n)
	for j := range s.units.Len() {
		if err := s.interrupted(); err != nil {
			return err
		}
		total := 0.0
		clear(s.mean)
		for c, h := range s.influence.around(j, radius, 1) {
			if hits := s.winners.Size(c); h > 0 && hits > 0 {
				nearest.AddScaled(s.mean, h, s.winners.Sum(c))
				total += float64(h * float64(hits))
			}
		}
		if record != nil {
			record.Hits, record.Sums, record.Totals = append(record.Hits, s.winners.Size(j)), append(record.Sums, slices.Clone(s.mean)), append(record.Totals, total)
		}
		// Units that have met stay together in exact arithmetic, so rounding must not part them.
		if total > 0 && !s.collapsed {
			nearest.Divide(s.mean, total)
			s.units.Set(j, s.mean)
		}
	}
	s.collapsed = inOnePoint(s.Weights())
	if record != nil {
		record.Neighborhood, record.Radius, record.After = s.recipe.Neighborhood, radius, split(s.Weights())
	}
	return nil
}

func (s *batchSOM) EndEpoch(moved float64) (float64, string) { return moved, "" }

func (s *batchSOM) Model(common base) *SOMModel {
	return &SOMModel{featureMap{codebook{base: common}, s.influence.Grid}, somState{Batch: &s.recipe}}
}

func (s *batchSOM) Warnings(m *SOMModel) []string { return m.shapeWarnings(s.plan) }
