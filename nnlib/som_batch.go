package nnlib

import (
	"cmp"
	"context"

	"github.com/nnlab-go/nnlab/nnlib/internal/check"
	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/vector"
)

// BatchSOM is the map's counterpart of K-means (chapter 10). It has no rate. In each epoch:
//
//  1. Find the winner of every sample, with the weights held still.
//
//  2. Set each unit to the mean of all samples, weighted by its strength h round their winners:
//
//     wⱼ ← Σ h·x / Σ h
//
// With missing values, both sums of a column run over the samples that have it.
type BatchSOM struct {
	// Rows and Cols size the lattice, as in SOM. Epochs is the number of passes; zero means 30.
	Rows, Cols, Epochs int
	Hex                bool
	Neighborhood       Neighborhood
	// Radius unset falls geometrically to 0.5 from a third of the longer side.
	// A Bubble that covers the whole map would put every unit at the same mean.
	Radius Schedule
	// Init unset is PCA.
	Init Init
	Seed uint64 // chooses all that is random: the same seed gives the same result
	// Wrap joins opposite edges of the lattice.
	Wrap bool
}

// batchSOM is a BatchSOM in training.
type batchSOM struct {
	recipe       BatchSOM
	plan         *plan
	layer        layer
	neighborhood *strengths
	radius       curve
	winners      *nearest.Partition
	sum          []float64 // Σhx
	totals       []float64 // Σh for each column, if there are gaps
	collapsed    bool
	record       *BatchSOMStep
}

func (s *batchSOM) Step(n, _ int) error {
	// 1. Find the winner of every sample, and add up the samples of each.
	// The code for both is in internal/nearest/partition.go.
	s.winners.Assign()

	// 2. Set each unit to Σhx / Σh. The code for h is in som_strength.go.
	radius := s.radius.at(n)
	for j := range s.layer.units.Len() {
		if err := s.plan.interrupted(); err != nil {
			return err
		}
		total := 0.0
		clear(s.sum)
		clear(s.totals)
		for c, h := range s.neighborhood.around(j, radius, 1) {
			if hits := s.winners.Size(c); h > 0 && hits > 0 {
				vector.AddScaled(s.sum, h, s.winners.Sum(c))
				total += float64(h * float64(hits))
				if s.plan.gaps {
					vector.AddScaled(s.totals, h, s.winners.Counts(c))
				}
			}
		}
		s.record.addUnit(s.winners.Size(j), s.sum, total, s.totals)
		// Units that have met stay together in exact arithmetic, so rounding must not part them.
		if total > 0 && !s.collapsed {
			s.layer.setToMean(j, s.sum, total, s.totals)
		}
	}
	w := s.Weights()
	s.collapsed = w.N > 1 && len(w.Distinct(2, nil)) == 1
	return nil
}

func (s *batchSOM) EndEpoch(moved float64) (float64, StopCode) { return moved, UnderWay }

// Fit trains the map.
func (r BatchSOM) Fit(ctx context.Context, ds *Dataset) (*SOMModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the map, and keeps what w asks for.
func (r BatchSOM) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*SOMModel, BatchSOMStep], error) {
	return trace(ctx, r, ds, w, r.train)
}

func (r BatchSOM) train(p *plan) (*Run[*SOMModel, BatchSOMStep], error) {
	g, err := r.grid().sizedFor(p.data, r.Init)
	if err := check.First(err, r.Neighborhood.check()); err != nil {
		return nil, err
	}
	r.Rows = g.Rows
	r.Cols = g.Cols
	r.Epochs = cmp.Or(r.Epochs, 30)
	r.Radius = r.Radius.or(shrinkingRadius(g, 1.0/3))
	r.Init = r.Init.or(PCA())
	err = p.accept(request{epochs: r.Epochs, batch: true, finishes: true, skipsGaps: true, init: r.Init, seed: r.Seed})
	if err != nil {
		return nil, err
	}
	radius, err := r.Radius.curve("Radius", p.steps, p.stepsPerEpoch, check.Largest)
	if err != nil {
		return nil, err
	}
	start, err := g.start(p)
	if err != nil {
		return nil, err
	}
	units := p.layerFor(start, Euclidean)
	net := &batchSOM{
		recipe:       r,
		plan:         p,
		layer:        units,
		neighborhood: r.Neighborhood.on(g),
		radius:       radius,
		winners:      nearest.NewPartition(p.x, units.units),
		sum:          make([]float64, p.x.Cols),
	}
	if p.gaps {
		net.totals = make([]float64, p.x.Cols)
	}
	return runLoop(p, "Batch self-organizing map", largestMove, net)
}

func (r BatchSOM) grid() Grid { return Grid{Rows: r.Rows, Cols: r.Cols, Hex: r.Hex, Wrap: r.Wrap} }

func (s *batchSOM) Weights() rows.Matrix { return s.layer.weights() }

func (s *batchSOM) Model(common base) *SOMModel {
	return &SOMModel{featureMap: newFeatureMap(common, s.recipe.grid()), som: somState{Batch: &s.recipe}}
}

func (s *batchSOM) Warnings(m *SOMModel) []warning { return m.shapeWarnings(s.plan) }
