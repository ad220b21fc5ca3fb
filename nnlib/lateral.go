package nnlib

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Lateral is a row of units that excite their near neighbours and inhibit those farther off:
//
//	yⱼ ← φ(Iⱼ + β·Σ cₖ·yⱼ₊ₖ), where φ holds its input between 0 and Ceiling
//
// Its data is one row, the stimulus I, with a column a unit. There is no activity beyond the ends.
// The weights stay fixed: what changes, from step to step, is the activity.
type Lateral struct {
	// Hat has the weights cₖ from k = −K to K, so its length is odd. Nil means MexicanHat(5, 16, 0.15, -0.05).
	Hat []float64
	// Feedback is β.
	Feedback float64
	// Ceiling is the most activity that a unit can have. Zero means 10.
	Ceiling float64
	// Steps is an upper limit. Zero means 200.
	Steps int
	// Tol stops the run when a step moves the activity no farther than this.
	Tol float64
	// Start is the activity before the first step. Nil means none.
	Start []float64
}

// MexicanHat returns stepped lateral weights: excite up to near units away, and inhibit from there up to far.
func MexicanHat(near, far int, excite, inhibit float64) []float64 {
	if far < 0 || far > mostUnits {
		return []float64{}
	}
	hat := slices.Repeat([]float64{inhibit}, 2*far+1)
	for k := 0; k <= min(near, far); k++ {
		hat[far-k], hat[far+k] = excite, excite
	}
	return hat
}

// LateralModel is the row of units at one moment. Its Weights link each unit to every other.
type LateralModel struct {
	base
	recipe             Lateral `trace:"shared"`
	stimulus, activity []float64
}

// LateralStep records one update of all units.
type LateralStep struct {
	Moment
	Feedback, Ceiling float64
	// Sums has Σ cₖ·yⱼ₊ₖ for each unit, and Activity the new y.
	Stimulus, Sums, Activity []float64
}

// Fit lets the activity develop.
func (r Lateral) Fit(ctx context.Context, ds *Dataset) (*LateralModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace lets the activity develop, and keeps what w asks for.
func (r Lateral) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*LateralModel, LateralStep], error) {
	r = r.clone()
	r.Steps, r.Ceiling = cmp.Or(r.Steps, 200), cmp.Or(r.Ceiling, 10)
	if r.Hat == nil {
		r.Hat = MexicanHat(5, 16, 0.15, -0.05)
	}
	p, err := newPlan(ctx, ds, request{steps: r.Steps, batch: true, tol: r.Tol})
	if err != nil {
		return nil, err
	}
	units := p.x.Cols
	switch {
	case p.x.N != 1:
		return nil, fmt.Errorf("the data has %d rows, but a stimulus is one row with a column a unit", p.x.N)
	case len(r.Hat)%2 == 0:
		return nil, fmt.Errorf("the Hat has %d weights, but needs an odd number, with the unit's own in the middle", len(r.Hat))
	case r.Start != nil && len(r.Start) != units:
		return nil, fmt.Errorf("there are %d values in Start for %d units", len(r.Start), units)
	}
	err = cmp.Or(checkSize(units, units), checkNotNegative("Feedback", r.Feedback), checkNotNegative("Ceiling", r.Ceiling),
		checkWeights("Hat", oneRow(r.Hat)), checkWeights("Start", oneRow(r.Start)))
	if err != nil {
		return nil, err
	}
	net := &lateral{p, r, nearest.NewRows(units, units), make([]float64, units), make([]float64, units)}
	copy(net.activity, r.Start)
	for j := range units {
		for k, c := range r.Hat {
			if other := j + k - len(r.Hat)/2; other >= 0 && other < units {
				net.links.Row(j)[other] = c
			}
		}
	}
	return train(p, w, "Lateral feedback", "change in activity", net)
}

type lateral struct {
	*plan
	recipe         Lateral
	links          nearest.Rows
	activity, sums []float64
}

func (l *lateral) Step(_, _ int, record *LateralStep) error {
	r, stimulus := &l.recipe, l.x.Row(0)
	// Every unit hears the old activity of the others.
	for j := range l.sums {
		l.sums[j] = nearest.Dot(l.activity, l.links.Row(j))
	}
	for j, heard := range l.sums {
		l.activity[j] = min(max(stimulus[j]+float64(r.Feedback*heard), 0), r.Ceiling)
	}
	if record != nil {
		record.Feedback, record.Ceiling = r.Feedback, r.Ceiling
		record.Stimulus, record.Sums, record.Activity = slices.Clone(stimulus), slices.Clone(l.sums), slices.Clone(l.activity)
	}
	return nil
}

// Weights gives the loop the activity, which is what changes here.
func (l *lateral) Weights() nearest.Rows { return oneRow(l.activity) }

func (l *lateral) EndEpoch(moved float64) (float64, string) {
	if moved <= l.tol {
		return moved, "the activity has settled"
	}
	return moved, ""
}

func (l *lateral) Model(common base) *LateralModel {
	activity := common.weights.Data
	common.weights = l.links
	return &LateralModel{common, l.recipe, slices.Clone(l.x.Row(0)), activity}
}

func (l *lateral) Warnings(*LateralModel) []string { return nil }

// Activity returns the output y of each unit.
func (m *LateralModel) Activity() []float64 { return slices.Clone(m.activity) }

// Stimulus returns the input I of each unit.
func (m *LateralModel) Stimulus() []float64 { return slices.Clone(m.stimulus) }

// Table lists the stimulus and the activity of each unit.
func (m *LateralModel) Table() sheet.Table {
	t := sheet.NewTable("Activity", "unit", "stimulus", "activity")
	for j, y := range m.activity {
		t.Add(j+1, m.stimulus[j], y)
	}
	return t
}

// Recipe returns the settings that the model was made with, defaults filled in.
func (m *LateralModel) Recipe() Lateral { return m.recipe.clone() }

func (r Lateral) clone() Lateral {
	r.Hat, r.Start = slices.Clone(r.Hat), slices.Clone(r.Start)
	return r
}

func (m *LateralModel) state() any {
	return &struct {
		Recipe             *Lateral
		Stimulus, Activity *[]float64
	}{&m.recipe, &m.stimulus, &m.activity}
}

func (m *LateralModel) restore() (fits bool) {
	return m.weights.N == m.inputs && m.weights.Cols == m.inputs && len(m.stimulus) == m.inputs && len(m.activity) == m.inputs
}
