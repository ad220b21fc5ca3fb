package nnlib

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// ART2 clusters vectors of non-negative values by their direction. It follows
// Fausett's form, with a = b = 10, c = 0.1 and d = 0.9.
type ART2 struct {
	// Vigilance is ρ. Only values from about 0.7 to 1 have any effect.
	Vigilance float64
	// Noise is θ: components of the input below it, once that has length 1, are dropped.
	Noise float64
	// Rate is α. Zero means 0.6.
	Rate float64
	// Updates is how often the winner learns from each sample. 1 is slow learning. Zero means 100, which is nearly fast learning.
	Updates int
	// Units limits the number of categories; zero lets it grow freely.
	// Epochs is an upper limit; zero means 10.
	Units, Epochs int
	// Tol stops training when an epoch moves no prototype farther than this.
	Tol float64
	// Init unset starts with no categories. Given weights are top-down and bottom-up alike.
	Init  Init
	Order Order
	Seed  uint64
}

const (
	art2A, art2B = 10.0, 10.0 // the gains of F1's two feedback loops
	art2C        = 0.1        // the weight of p in the reset test
	art2D        = 0.9        // the output of the winner
)

// ART2Model is a trained ART 2. Its Weights are the top-down ones, and its History is the number of categories.
type ART2Model struct {
	base
	recipe   ART2 `trace:"shared"`
	bottomUp [][]float64
}

// ART2Step records one sample's search. S1 is b·u, and S2 is ‖r‖.
type ART2Step struct {
	Moment
	Search
	// U is the input as F1 passes it on: of length 1, with its noise dropped.
	U       []float64
	Updates int
}

// Fit trains the network.
func (r ART2) Fit(ctx context.Context, ds *Dataset) (*ART2Model, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r ART2) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*ART2Model, ART2Step], error) {
	r.Rate, r.Updates, r.Epochs = cmp.Or(r.Rate, 0.6), cmp.Or(r.Updates, 100), cmp.Or(r.Epochs, 10)
	p, err := newPlan(ctx, ds, artRequest(&r.Epochs, r.Tol, r.Order, r.Init, r.Seed))
	if err != nil {
		return nil, err
	}
	r.Init = r.Init.or(Init{})
	c, topDown, err := newCategories(p, r.Vigilance, r.Units, p.x.Cols)
	err = cmp.Or(err, checkRange("Noise", r.Noise, 0, 1), checkRange("Rate", r.Rate, 0, 1), checkRange("Updates", float64(r.Updates), 1, 100_000),
		r.checkInputs(p.data), checkEach(topDown, describeGivenWeight, art2Rule, isNotNegative))
	if err != nil {
		return nil, err
	}
	bottomUp := split(topDown)
	if earlier, ok := p.init.from.(*ART2Model); ok {
		bottomUp = cloneRows(earlier.bottomUp)
	}
	return train(p, w, "ART 2", "number of categories", &art2{categories: c, art2Units: newART2Units(r, topDown, bottomUp)})
}

const art2Rule = "ART 2 takes no negative values; use MinMax"

func isNotNegative(v float64) bool { return v >= 0 }

func (r ART2) checkInputs(ds *Dataset) error {
	x := view(ds.X)
	if err := cmp.Or(checkEach(x, ds.describeColumn, art2Rule, isNotNegative), checkNoZeroRow(x, "ART 2 needs a direction")); err != nil {
		return err
	}
	for i := range x.N {
		// F1 normalises again, so a component right at θ could round to either side of it.
		if length := nearest.Length(x.Row(i)); length == 0 || slices.Max(x.Row(i))/length < r.Noise*(1+1e-12) {
			return fmt.Errorf("row %d has no component above Noise %g once it has length 1, so nothing of it is left: lower Noise", i+1, r.Noise)
		}
	}
	return nil
}

type art2 struct {
	*categories
	*art2Units
	searcher
}

func (a *art2) Step(_, i int, record *ART2Step) (err error) {
	var search *Search
	if record != nil {
		search = &record.Search
	}
	a.score(a.x.Row(i), a.begin(a.recipe.Vigilance, record != nil))
	winner, _ := a.search(a.recipe.Vigilance, nil, search)
	if winner < 0 {
		if winner, err = a.recruit(search); winner >= 0 {
			n := a.x.Cols
			a.topDown.Data, a.topDown.N = append(a.topDown.Data, make([]float64, n)...), a.topDown.N+1
			a.bottomUp = append(a.bottomUp, slices.Repeat([]float64{1 / ((1 - art2D) * math.Sqrt(float64(n)))}, n))
		}
	} else if record != nil {
		record.Before = slices.Clone(a.topDown.Row(winner))
	}
	if record != nil {
		record.X, record.U, record.Winner, record.Updates = slices.Clone(a.x.Row(i)), slices.Clone(a.u), winner, a.recipe.Updates
	}
	if winner < 0 {
		return err
	}
	// z ← αd·u + (1 + αd(d − 1))·z, for the top-down and the bottom-up weights.
	t, b, gain := a.topDown.Row(winner), a.bottomUp[winner], float64(a.recipe.Rate*art2D)
	keep := 1 + float64(gain*(art2D-1))
	for range a.recipe.Updates {
		nearest.Combine(t, gain, a.u, keep, t)
		nearest.Combine(b, gain, a.u, keep, b)
		a.refresh(t)
	}
	if record != nil {
		record.After = slices.Clone(t)
	}
	return nil
}

func (a *art2) Weights() nearest.Rows { return a.topDown }

func (a *art2) Model(common base) *ART2Model {
	return &ART2Model{common, a.recipe, cloneRows(a.bottomUp)}
}

func (a *art2) Warnings(*ART2Model) []string { return a.advice() }

// art2Units holds the weights, and the signals of F1 for the current input s.
type art2Units struct {
	recipe     ART2
	topDown    nearest.Rows
	bottomUp   [][]float64
	s, u, w, p []float64
}

func newART2Units(r ART2, topDown nearest.Rows, bottomUp [][]float64) *art2Units {
	signals := nearest.NewRows(4, topDown.Cols)
	return &art2Units{r, topDown, bottomUp, signals.Row(0), signals.Row(1), signals.Row(2), signals.Row(3)}
}

// refresh goes once round F1, with the winner's top-down weights t or, before there is a winner, nil.
func (a *art2Units) refresh(t []float64) {
	nearest.Combine(a.w, 1, a.s, art2A, a.u) // w = s + a·u
	copy(a.p, a.u)
	if t != nil {
		nearest.AddScaled(a.p, art2D, t) // p = u + d·t
	}
	nearest.Normalize(a.w)
	nearest.Normalize(a.p)
	nearest.Combine(a.u, 1, a.denoise(a.w), art2B, a.denoise(a.p)) // u = f(w) + b·f(p)
	nearest.Normalize(a.u)
}

// denoise is f, which drops the components below θ.
func (a *art2Units) denoise(signal []float64) []float64 {
	if theta := a.recipe.Noise; theta > 0 {
		for h, v := range signal {
			if v < theta {
				signal[h] = 0
			}
		}
	}
	return signal
}

func (a *art2Units) score(x []float64, to *searcher) {
	copy(a.s, x)
	nearest.Normalize(a.s)
	clear(a.u)
	a.refresh(nil)
	a.refresh(nil)
	length := nearest.Length(a.u)
	for j, b := range a.bottomUp {
		// r = (u + c·p)/(‖u‖ + c‖p‖) has length 1 only if p and u point the same way.
		var rr, pp float64
		t := a.topDown.Row(j)
		for h, u := range a.u {
			p := u + float64(art2D*t[h])
			r := u + float64(art2C*p)
			rr, pp = rr+float64(r*r), pp+float64(p*p)
		}
		match := math.Sqrt(rr) / (length + float64(art2C*math.Sqrt(pp)))
		if match > 1-1e-12 {
			match = 1 // so that rounding cannot fail a perfect match at vigilance 1
		}
		if match >= to.floor {
			to.add(j, nearest.Dot(a.u, b), match)
		}
	}
}

// Assign returns the category of each sample, or -1 if none passes the vigilance test. It learns nothing.
func (m *ART2Model) Assign(ds *Dataset) ([]int, error) {
	ds, err := m.prepare(ds)
	if err == nil {
		err = m.recipe.checkInputs(ds)
	}
	if err != nil {
		return nil, err
	}
	return m.recall(view(ds.X), m.recipe.Vigilance, func() scorer { return newART2Units(m.recipe, m.weights, m.bottomUp) }), nil
}

// Recipe returns the settings that the model was trained with, defaults filled in.
func (m *ART2Model) Recipe() ART2 { return m.recipe }

func (m *ART2Model) state() any {
	return &struct {
		Recipe   *ART2
		BottomUp *[][]float64
	}{&m.recipe, &m.bottomUp}
}

func (m *ART2Model) restore() (fits bool) {
	b, err := gather("the bottom-up weights", m.bottomUp)
	return err == nil && b.N == m.weights.N && b.Cols == m.inputs && m.weights.Cols == m.inputs
}
