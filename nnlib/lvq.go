package nnlib

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// LVQRule is a rule for tuning labelled prototypes.
type LVQRule int

// The LVQ rules. Only LVQ1 is in the book.
const (
	LVQ1  LVQRule = iota // attract the winner if its class is right, and repel it if not
	LVQ21                // near a border, attract the right one of the two nearest and repel the wrong one
	LVQ3                 // as LVQ21, and attract both a little if both are right
	OLVQ1                // LVQ1 with a rate for each prototype, which falls when it is right
)

var lvqRuleNames = []string{"LVQ1", "LVQ2.1", "LVQ3", "OLVQ1"}

func (r LVQRule) String() string { return optionName(r, lvqRuleNames) }

// LVQ is learning vector quantization. Its first stage clusters the samples and
// gives each prototype a class by vote. Its second tunes the prototypes on the Labels.
type LVQ struct {
	// K is the number of prototypes. Zero means as many as Init gives.
	// Epochs is an upper limit on the second stage. Zero means 30.
	K, Epochs int
	// Rate is η. Unset, it is Linear(0.03, 0); LVQ21 and LVQ3 start lower on a long run. For
	// OLVQ1 it is where each prototype's own rate starts and what caps it, and unset is Const(0.1).
	Rate Schedule
	// Init is where the clustering starts or, with Classes, the prototypes themselves.
	Init Init
	// Classes has the class of each Given prototype. Setting it skips the first stage.
	Classes []string
	Order   Order
	Seed    uint64
	// Tol stops training when an epoch moves no prototype farther than this.
	Tol float64
	// CompetitiveStart clusters by competitive learning instead of K-means.
	CompetitiveStart bool
	Rule             LVQRule
	// Window is the width ω of the border zone of LVQ21 and LVQ3; zero means 0.3.
	// Epsilon scales LVQ3's rate where both prototypes are right; zero means 0.1.
	Window, Epsilon float64
}

// LVQModel is a set of labelled prototypes. Its History is the share of samples
// that were wrong when they were presented. The snapshot at step 0 is the result of the first stage.
type LVQModel struct {
	codebook
	recipe  LVQ `trace:"shared"`
	classes []string
}

// LVQStep records one step of the second stage.
type LVQStep struct {
	Moment
	Contest
	Rule LVQRule
	// Class is the winner's class; the sample's is Label.
	Class string
	// RunnerUp and its class are set under LVQ21 and LVQ3. The sample is in the
	// window if Ratio, the nearer distance over the farther, is above Bound.
	RunnerUp      int
	RunnerUpClass string
	Ratio, Bound  float64
	// Moves has the updates. A negative rate repels.
	Moves []Move
}

// Fit trains the network.
func (r LVQ) Fit(ctx context.Context, ds *Dataset) (*LVQModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for of its second stage.
func (r LVQ) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*LVQModel, LVQStep], error) {
	r.K, r.Epochs = r.Init.units(r.K), cmp.Or(r.Epochs, 30)
	r.Window, r.Epsilon, r.Classes = cmp.Or(r.Window, 0.3), cmp.Or(r.Epsilon, 0.1), slices.Clone(r.Classes)
	p, err := newPlan(ctx, ds, request{epochs: r.Epochs, tol: r.Tol, order: r.Order, init: r.Init, seed: r.Seed})
	if err != nil {
		return nil, err
	}
	if earlier, ok := r.Init.from.(interface{ Classes() []string }); ok && r.Classes == nil {
		r.Classes = earlier.Classes()
	}
	r.Init, r.Rate = r.Init.or(PlusPlus()), r.Rate.or(r.defaultRate(p.steps))
	rate, err := r.Rate.curve("Rate", p.steps, 1)
	err = cmp.Or(err, checkOption("Rule", r.Rule, lvqRuleNames), checkRange("Window", r.Window, 0, 1), checkRange("Epsilon", r.Epsilon, 0, 1))
	if err != nil {
		return nil, err
	}
	start, err := r.prototypes(p)
	if err != nil {
		return nil, err
	}
	p.classOf = start.sampleClass
	return train(p, w, r.Rule.String(), "error rate", &lvq{
		plan: p, layer: newLayer(start.points, Euclidean), prototypes: start, recipe: r, rate: rate, ownRates: slices.Repeat([]float64{1}, r.K),
	})
}

func (r LVQ) defaultRate(steps int) Schedule {
	switch r.Rule {
	case OLVQ1:
		// From the customary 0.3, prototypes that start out mostly wrong push each other away for good.
		return Const(0.1)
	case LVQ21, LVQ3:
		// Tuned for longer than about 300 steps a prototype at 0.03, the prototypes drift apart.
		return Linear(0.03*min(300*float64(max(r.K, 1))/float64(steps), 1), 0)
	}
	return Linear(0.03, 0)
}

type lvq struct {
	*plan
	layer
	*prototypes
	recipe   LVQ
	rate     curve
	ownRates []float64 // OLVQ1's
	wrong    int       // in this epoch
}

func (l *lvq) Step(n, i int, record *LVQStep) error {
	x, class, rate := l.x.Row(i), l.sampleClass[i], l.rate.at(n)
	var contest *Contest
	var moves *[]Move
	if record != nil {
		contest, moves = &record.Contest, &record.Moves
	}
	var winner int
	if l.recipe.Rule == LVQ21 || l.recipe.Rule == LVQ3 {
		winner = l.tuneBorder(x, class, rate, record, moves)
	} else {
		// 1. Find the nearest prototype, of any class.
		winner = l.compete(x, contest)

		// 2. Attract it if it has the sample's class, and repel it if not.
		sign := l.agreement(winner, class)
		if l.recipe.Rule == OLVQ1 {
			rate = min(rate, l.ownRates[winner])
			l.ownRates[winner] = rate / (1 + float64(sign*rate))
		}
		l.pull(winner, x, sign*rate, moves)
	}
	if l.unitClass[winner] != class {
		l.wrong++
	}
	if record != nil {
		record.Rule, record.Class = l.recipe.Rule, l.names[l.unitClass[winner]]
	}
	return nil
}

// agreement is +1 if prototype j has the class, and −1 if not.
func (l *lvq) agreement(j, class int) float64 {
	if l.unitClass[j] == class {
		return 1
	}
	return -1
}

// tuneBorder is LVQ2.1 and LVQ3. It returns the winner.
func (l *lvq) tuneBorder(x []float64, class int, rate float64, record *LVQStep, moves *[]Move) int {
	first, second := l.units.NearestTwo(x)
	ratio, bound := 1.0, (1-l.recipe.Window)/(1+l.recipe.Window)
	if second.Cost > 0 {
		ratio = math.Sqrt(first.Cost / second.Cost)
	}
	if record != nil {
		l.record(x, first.Unit, &record.Contest)
		record.RunnerUp, record.RunnerUpClass, record.Ratio, record.Bound = second.Unit, l.names[l.unitClass[second.Unit]], ratio, bound
	}
	a, b := l.agreement(first.Unit, class), l.agreement(second.Unit, class)
	if a != b && ratio > bound {
		l.pull(first.Unit, x, a*rate, moves)
		l.pull(second.Unit, x, b*rate, moves)
	} else if a == 1 && b == 1 && l.recipe.Rule == LVQ3 {
		l.pull(first.Unit, x, l.recipe.Epsilon*rate, moves)
		l.pull(second.Unit, x, l.recipe.Epsilon*rate, moves)
	}
	return first.Unit
}

// 3. Stop when the prototypes have settled.
func (l *lvq) EndEpoch(moved float64) (float64, string) {
	errorRate := float64(l.wrong) / float64(l.x.N)
	l.wrong = 0
	return errorRate, l.settled(moved)
}

func (l *lvq) Model(common base) *LVQModel {
	return &LVQModel{codebook{base: common}, l.recipe, pickItems(l.names, l.unitClass)}
}

func (l *lvq) Warnings(m *LVQModel) []string {
	warnings := append(l.notes, swampWarning(l.plan))
	if first, last := m.history[0], m.history[len(m.history)-1]; last > first+0.1 {
		warnings = append(warnings, "Tuning made the error rate worse: the prototypes have pushed each other away from their samples. Lower the Rate, train for fewer Epochs, or raise K.")
	}
	return warnings
}

// Classes returns the class of each prototype.
func (m *LVQModel) Classes() []string { return slices.Clone(m.classes) }

// Classify returns the class of each sample's nearest prototype.
func (m *LVQModel) Classify(ds *Dataset) ([]string, error) { return classify(m, m.classes, ds) }

// Table lists the weights and the class of each prototype.
func (m *LVQModel) Table() sheet.Table { return withColumn(m.base.Table(), "class", m.classes) }

// Recipe returns the settings that the model was trained with, defaults filled in.
func (m *LVQModel) Recipe() LVQ {
	r := m.recipe
	r.Classes = slices.Clone(r.Classes)
	return r
}

func (m *LVQModel) state() any {
	return &struct {
		Recipe  *LVQ
		Classes *[]string
	}{&m.recipe, &m.classes}
}

func (m *LVQModel) restore() (fits bool) {
	return m.codebook.restore() && len(m.classes) == m.weights.N
}
