package nnlib

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// FuzzyART is ART 1 for values from 0 to 1, such as the result of MinMax. It codes a
// sample a as I = (a, 1 − a), which makes each category a box round its samples.
type FuzzyART struct {
	// Vigilance is ρ. The sides of a box add up to at most 1 − ρ times the number of columns.
	Vigilance float64
	// Alpha is α in the choice score; zero means 0.001. Rate is β; zero means 1, which is fast learning.
	Alpha, Rate float64
	// Units limits the number of categories; zero lets it grow freely.
	// Epochs is an upper limit; zero means 100.
	Units, Epochs int
	// Tol stops training when an epoch moves no prototype farther than this.
	Tol float64
	// Init unset starts with no categories. Given prototypes are coded, so twice as long as a sample.
	Init  Init
	Order Order
	Seed  uint64
}

// FuzzyARTModel is a set of boxes. A row of its Weights is (low, 1 − high), and its History is the number of categories.
type FuzzyARTModel struct {
	boxes
	recipe FuzzyART `trace:"shared"`
}

// FuzzyARTStep records one sample's search, in Fuzzy ART or ARTMAP. X is the coded sample.
type FuzzyARTStep struct {
	Moment
	Search
	Alpha, Rate float64
	// Classes has the class of each unit in Tried, in ARTMAP.
	Classes []string
	// Conflict reports that ARTMAP had already learned this very point with another class.
	Conflict bool
}

// Fit trains the network.
func (r FuzzyART) Fit(ctx context.Context, ds *Dataset) (*FuzzyARTModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r FuzzyART) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*FuzzyARTModel, FuzzyARTStep], error) {
	net, err := r.start(ctx, ds)
	if err != nil {
		return nil, err
	}
	return train(net.plan, w, "Fuzzy ART", "number of categories", net)
}

func (r FuzzyART) start(ctx context.Context, ds *Dataset) (*fuzzyART, error) {
	p, err := newPlan(ctx, ds, artRequest(&r.Epochs, r.Tol, r.Order, r.Init, r.Seed))
	if err != nil {
		return nil, err
	}
	r.Alpha, r.Rate, r.Init = cmp.Or(r.Alpha, 0.001), cmp.Or(r.Rate, 1), r.Init.or(Init{})
	c, start, err := newCategories(p, r.Vigilance, r.Units, 2*p.x.Cols)
	const rule = "Fuzzy ART takes values from 0 to 1; train on the result of MinMax"
	inUnitRange := func(v float64) bool { return v >= 0 && v <= 1 }
	err = cmp.Or(err, checkNotNegative("Alpha", r.Alpha), checkRange("Rate", r.Rate, 0, 1),
		checkEach(start, describeGivenWeight, rule, inUnitRange))
	if p.init.from == nil || p.data.Scaler == nil { // an earlier model's scale is never fitted again, so new values are clamped to it
		err = cmp.Or(err, checkEach(p.x, p.data.describeColumn, rule, inUnitRange))
	}
	return &fuzzyART{categories: c, fuzzyUnits: newFuzzyUnits(start, r.Alpha), recipe: r}, err
}

type fuzzyART struct {
	*categories
	*fuzzyUnits
	searcher
	recipe FuzzyART
}

func (f *fuzzyART) Step(_, i int, record *FuzzyARTStep) error {
	winner, _ := f.choose(i, nil, record)
	return f.learn(winner, record)
}

// choose codes sample i, scores the categories and searches them.
func (f *fuzzyART) choose(i int, objects func(unit int) bool, record *FuzzyARTStep) (winner int, vigilance float64) {
	f.score(f.x.Row(i), f.begin(f.recipe.Vigilance, record != nil))
	if record == nil {
		return f.search(f.recipe.Vigilance, objects, nil)
	}
	winner, vigilance = f.search(f.recipe.Vigilance, objects, &record.Search)
	record.X, record.Winner, record.Alpha, record.Rate = slices.Clone(f.coded), winner, f.alpha, f.recipe.Rate
	for k, tried := range record.Tried {
		record.Tried[k].Overlap, record.Tried[k].Size = -f.costs[tried.Unit], f.sizes[tried.Unit]
	}
	return winner, vigilance
}

// learn does w ← β(I ∧ w) + (1 − β)w. A sample that matched no category becomes a new one.
func (f *fuzzyART) learn(winner int, record *FuzzyARTStep) (err error) {
	var search *Search
	if record != nil {
		search = &record.Search
	}
	if winner < 0 {
		if winner, err = f.recruit(search); winner < 0 {
			return err
		}
		f.w.Append(f.coded)
		f.sizes = append(f.sizes, 0)
	} else if record != nil {
		record.Before = f.w.Unit(nil, winner)
	}
	w := f.w.Unit(f.prototype, winner)
	for h, v := range f.coded {
		least := min(v, w[h])
		w[h] = least + float64((1-f.recipe.Rate)*(w[h]-least)) // in this form, a weight that should stay does so exactly
	}
	f.w.Set(winner, w)
	f.sizes[winner] = sum(w)
	if record != nil {
		record.Winner, record.After = winner, slices.Clone(w)
	}
	return nil
}

func (f *fuzzyART) Weights() nearest.Rows { return f.w.Rows() }

func (f *fuzzyART) Model(common base) *FuzzyARTModel { return &FuzzyARTModel{boxes{common}, f.recipe} }

func (f *fuzzyART) Warnings(*FuzzyARTModel) []string { return f.advice() }

// fuzzyUnits holds the prototypes and the current coded sample.
type fuzzyUnits struct {
	w            *nearest.Units
	alpha        float64
	sizes, coded []float64
	costs        []float64 // −|I ∧ w| of each unit
	prototype    []float64 // room for one
}

func newFuzzyUnits(w nearest.Rows, alpha float64) *fuzzyUnits {
	u := &fuzzyUnits{w: nearest.NewUnits(w, nearest.Overlap), alpha: alpha, coded: make([]float64, w.Cols), prototype: make([]float64, w.Cols)}
	for j := range w.N {
		u.sizes = append(u.sizes, sum(w.Row(j)))
	}
	return u
}

func (u *fuzzyUnits) score(x []float64, to *searcher) {
	for c, v := range x {
		v = min(max(v, 0), 1)
		u.coded[c], u.coded[len(x)+c] = v, 1-v
	}
	size := sum(u.coded)
	least := to.leastOverlap(size)
	u.costs = u.w.Costs(u.costs, u.coded)
	for j, cost := range u.costs {
		if -cost >= least {
			s1, s2 := artScores(-cost, size, u.sizes[j], u.alpha)
			to.add(j, s1, s2)
		}
	}
}

// boxes is the shared part of the fuzzy models.
type boxes struct{ base }

// Boxes returns the lowest and the highest corner of each category, a row a category, on the scale of the training data.
func (m *boxes) Boxes() (low, high *mat.Dense) {
	lows, highs := nearest.NewRows(m.weights.N, m.inputs), nearest.NewRows(m.weights.N, m.inputs)
	for j := range m.weights.N {
		w := m.weights.Row(j)
		for c := range m.inputs {
			lows.Row(j)[c], highs.Row(j)[c] = w[c], 1-w[m.inputs+c]
		}
	}
	return dense(lows), dense(highs)
}

// Table lists the corners of each category's box.
func (m *boxes) Table() sheet.Table {
	low, high := m.Boxes()
	t := sheet.NewTable("Boxes", "unit", "lowest corner", "highest corner")
	for j := range m.weights.N {
		t.Add(j+1, low.RawRowView(j), high.RawRowView(j))
	}
	return t
}

func (m *boxes) assign(ds *Dataset, vigilance, alpha float64) ([]int, error) {
	x, err := m.samples(ds)
	if err != nil {
		return nil, err
	}
	return m.recall(x, vigilance, func() scorer { return newFuzzyUnits(m.weights, alpha) }), nil
}

func (m *boxes) restore() (fits bool) { return m.weights.Cols == 2*m.inputs }

// Assign returns the category of each sample, or -1 if none passes the vigilance
// test. Values outside the range of training are clamped to it. It learns nothing.
func (m *FuzzyARTModel) Assign(ds *Dataset) ([]int, error) {
	return m.assign(ds, m.recipe.Vigilance, m.recipe.Alpha)
}

// Recipe returns the settings that the model was trained with, defaults filled in.
func (m *FuzzyARTModel) Recipe() FuzzyART { return m.recipe }

func (m *FuzzyARTModel) state() any { return &m.recipe }
