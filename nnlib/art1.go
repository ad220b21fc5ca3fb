package nnlib

import (
	"cmp"
	"context"
	"slices"
)

// ART1 clusters patterns of 0 and 1 by adaptive resonance, in the book's
// algorithmic form. It stops after an epoch that changes no prototype.
type ART1 struct {
	// Vigilance is ρ, the share of a pattern's ones that a prototype must have.
	// Beta is β in the choice score; zero means 1/2.
	Vigilance, Beta float64
	// Units limits the number of categories; zero lets it grow freely.
	// Epochs is an upper limit; zero means 100.
	Units, Epochs int
	// Hamming scores by the Hamming distance H instead: S1 = −H, and S2 = 1 − H/P for P columns.
	Hamming bool
	// Init unset starts with no categories.
	Init  Init
	Order Order
	Seed  uint64
}

// ART1Model is a set of binary prototypes. Its History is the number of categories.
type ART1Model struct {
	base
	recipe ART1 `trace:"shared"`
}

// ART1Step records one pattern's search.
type ART1Step struct {
	Moment
	Search
	Beta    float64
	Hamming bool
}

// Fit trains the network.
func (r ART1) Fit(ctx context.Context, ds *Dataset) (*ART1Model, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r ART1) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*ART1Model, ART1Step], error) {
	net, err := r.start(ctx, ds)
	if err != nil {
		return nil, err
	}
	return train(net.plan, w, "ART 1", "number of categories", net)
}

func (r ART1) start(ctx context.Context, ds *Dataset) (*art1, error) {
	p, err := newPlan(ctx, ds, artRequest(&r.Epochs, 0, r.Order, r.Init, r.Seed))
	if err != nil {
		return nil, err
	}
	r.Beta, r.Init = cmp.Or(r.Beta, 0.5), r.Init.or(Init{})
	c, start, err := newCategories(p, r.Vigilance, r.Units, p.x.Cols)
	err = cmp.Or(err, checkNotNegative("Beta", r.Beta), checkPatterns(p.data),
		checkEach(start, describeGivenWeight, binaryRule, isBit))
	return &art1{categories: c, binaryUnits: newBinaryUnits(start, r)}, err
}

const binaryRule = "ART 1 takes only 0 and 1; for other values use FuzzyART or ART2"

func isBit(v float64) bool { return v == 0 || v == 1 }

func checkPatterns(ds *Dataset) error {
	return cmp.Or(checkEach(view(ds.X), ds.describeColumn, binaryRule, isBit), checkNoZeroRow(view(ds.X), "ART 1 needs at least one 1 to match"))
}

type art1 struct {
	*categories
	*binaryUnits
	searcher
}

func (a *art1) Step(_, i int, record *ART1Step) error {
	var search *Search
	if record != nil {
		search, record.Beta, record.Hamming = &record.Search, a.recipe.Beta, a.recipe.Hamming
	}
	// Steps 2 to 5: score the units that have won before, and search them.
	a.score(a.x.Row(i), a.begin(a.recipe.Vigilance, record != nil))
	winner, _ := a.search(a.recipe.Vigilance, nil, search)
	if record != nil {
		for k, tried := range record.Tried {
			record.Tried[k].Overlap, record.Tried[k].Size = float64(a.shared(tried.Unit)), float64(a.sizes[tried.Unit])
		}
	}
	return a.learn(i, winner, search)
}

// learn is step 6: w ← w ∧ x. A sample that matched no unit takes an unused one, whose weights are all ones.
func (a *art1) learn(i, winner int, record *Search) (err error) {
	if winner < 0 {
		if winner, err = a.recruit(record); winner >= 0 {
			a.addPattern()
		}
	} else {
		if record != nil {
			record.Before = a.unpack(winner)
		}
		a.intersect(winner)
	}
	if record != nil {
		record.X, record.Winner = slices.Clone(a.x.Row(i)), winner
		if winner >= 0 {
			record.After = a.unpack(winner)
		}
	}
	return err
}

func (a *art1) Model(common base) *ART1Model { return &ART1Model{common, a.recipe} }

func (a *art1) Warnings(*ART1Model) []string { return a.advice() }

// Assign returns the category of each pattern, or -1 if none passes the vigilance test. It learns nothing.
func (m *ART1Model) Assign(ds *Dataset) ([]int, error) {
	ds, err := m.prepare(ds)
	if err == nil {
		err = checkPatterns(ds)
	}
	if err != nil {
		return nil, err
	}
	return m.recall(view(ds.X), m.recipe.Vigilance, func() scorer { return newBinaryUnits(m.weights, m.recipe) }), nil
}

// Recipe returns the settings that the model was trained with, defaults filled in.
func (m *ART1Model) Recipe() ART1 { return m.recipe }

func (m *ART1Model) state() any           { return &m.recipe }
func (m *ART1Model) restore() (fits bool) { return m.weights.Cols == m.inputs }
