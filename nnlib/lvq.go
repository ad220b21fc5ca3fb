package nnlib

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/check"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// LVQ is learning vector quantization: a competitive layer in which every unit has a class (chapter 13).
//
//  1. Place the prototypes by clustering, with K-means or competitive learning.
//
//  2. Give each prototype the class of most of the samples that it wins.
//
//  3. Present a labelled sample x, and find the winner, c = argminⱼ ‖x − wⱼ‖.
//
//  4. Move the winner towards the sample if their classes agree, and away from it if not:
//
//     w_c ← w_c ± η·(x − w_c)
//
//  5. Go back to step 3, until the weights settle or the epochs run out.
//
// Steps 1 and 2 are its first stage, and the rest its second.
type LVQ struct {
	// K is the number of prototypes. Zero means as many as Init gives.
	// Epochs is an upper limit on the second stage. Zero means 30.
	K, Epochs int
	// Rate is η. Unset, it is Linear(0.03, 0); LVQ21 and LVQ3 start lower on a long run. For
	// OLVQ1 it is where each prototype's own rate starts and what caps it, and unset is Const(0.1).
	// For GLVQ it is a squared length, and unset falls linearly from a value that suits the data.
	Rate Schedule
	// Init is where the clustering starts or, with Classes, the prototypes themselves.
	Init Init
	// Classes has the class of each Given prototype. Setting it skips the first stage.
	Classes []string
	Order   Order
	Seed    uint64 // chooses all that is random: the same seed gives the same result
	// Tol stops training when an epoch moves no prototype farther than this.
	Tol float64
	// CompetitiveStart clusters by competitive learning instead of K-means.
	CompetitiveStart bool
	Rule             LVQRule
	// Window is the width ω of the border zone of LVQ21 and LVQ3; zero means 0.3.
	// Epsilon scales LVQ3's rate where both prototypes are right; zero means 0.1.
	Window, Epsilon float64
	// Steepness β makes GLVQ's cost of a sample the sigmoid 1/(1 + exp(−βμ)). Zero leaves it μ itself.
	// The steeper it is, the nearer the mean cost comes to the error rate.
	Steepness float64 `json:",omitempty"`
}

// LVQRule is a rule for step 4.
type LVQRule int

// The LVQ rules. Only LVQ1 is in the book.
const (
	LVQ1  LVQRule = iota // attract the winner if its class is right, and repel it if not
	LVQ21                // near a border, attract the right one of the two nearest and repel the wrong one
	LVQ3                 // as LVQ21, and attract both a little if both are right
	OLVQ1                // LVQ1 with a rate for each prototype, which falls when it is right
	GLVQ                 // gradient descent on the cost μ = (d⁺ − d⁻)/(d⁺ + d⁻), as lvq_generalized.go explains
)

var lvqRuleNames = []string{"LVQ1", "LVQ2.1", "LVQ3", "OLVQ1", "GLVQ"}

func (r LVQRule) String() string { return optionName(r, lvqRuleNames) }

// lvq is an LVQ in its second stage.
type lvq struct {
	recipe   LVQ
	plan     *plan
	layer    layer
	classes  labelling
	ownRates []float64 // OLVQ1's
	wrong    int       // samples in this epoch
	runnerUp int       // of the latest step of LVQ2.1 or LVQ3
	ratio    float64   // likewise: d₁/d₂

	// GLVQ's:
	distances []float64 // room for one sample's
	margin    Margin    // of the latest step
	cost      float64   // of this epoch
}

func (l *lvq) Step(n, i int) error {
	x, class, eta := l.plan.x.Row(i), l.classes.ofSample[i], l.plan.rate.at(n)
	var winner int
	switch l.recipe.Rule {
	case LVQ21, LVQ3:
		winner = l.tuneBorder(x, class, eta)
	case GLVQ:
		winner = l.descend(x, class, eta)
	default:
		winner = l.tuneWinner(x, class, eta)
	}
	if l.classes.ofUnit[winner] != class {
		l.wrong++
	}
	return nil
}

// tuneWinner is LVQ1 and OLVQ1.
func (l *lvq) tuneWinner(x []float64, class int, eta float64) (winner int) {
	// 3. Find the nearest prototype, of any class. The code for ‖x − w‖² is in internal/simd/portable_measure.go.
	winner = l.layer.compete(x)

	// 4. Attract it if it has the sample's class, and repel it if not. The move is pull, in competitive.go.
	sign := l.agreement(winner, class)
	if l.recipe.Rule == OLVQ1 {
		eta = min(eta, l.ownRates[winner])
		l.ownRates[winner] = eta / (1 + float64(sign*eta))
	}
	l.layer.pull(winner, x, sign*eta)
	return winner
}

// tuneBorder is LVQ2.1 and LVQ3.
func (l *lvq) tuneBorder(x []float64, class int, eta float64) (winner int) {
	// 3. Find the two nearest prototypes, at distances d₁ ≤ d₂.
	first, second := l.layer.nearestTwo(x)
	l.runnerUp = second.Unit
	l.ratio = 1
	if second.Cost > 0 {
		l.ratio = math.Sqrt(first.Cost / second.Cost)
	}

	// 4. If one is right and x lies in the window between them, attract that one and repel the other.
	a, b := l.agreement(first.Unit, class), l.agreement(second.Unit, class)
	if a != b && l.ratio > l.recipe.windowBound() {
		l.layer.pull(first.Unit, x, a*eta)
		l.layer.pull(second.Unit, x, b*eta)
	} else if a == 1 && b == 1 && l.recipe.Rule == LVQ3 {
		l.layer.pull(first.Unit, x, l.recipe.Epsilon*eta)
		l.layer.pull(second.Unit, x, l.recipe.Epsilon*eta)
	}
	return first.Unit
}

// windowBound is (1 − ω)/(1 + ω), which d₁/d₂ passes inside the window.
func (r *LVQ) windowBound() float64 { return (1 - r.Window) / (1 + r.Window) }

// agreement is +1 if prototype j has the class, and −1 if not.
func (l *lvq) agreement(j, class int) float64 {
	if l.classes.ofUnit[j] == class {
		return 1
	}
	return -1
}

// 5. Go on until the prototypes have settled.
func (l *lvq) EndEpoch(moved float64) (float64, StopCode) {
	total := float64(l.wrong)
	if l.recipe.Rule == GLVQ {
		total = l.cost
	}
	l.wrong = 0
	l.cost = 0
	return total / float64(l.plan.x.N), l.plan.settled(moved)
}

// Fit trains the network.
func (r LVQ) Fit(ctx context.Context, ds *Dataset) (*LVQModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for of its second stage.
func (r LVQ) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*LVQModel, LVQStep], error) {
	return trace(ctx, r, ds, w, r.train)
}

func (r LVQ) train(p *plan) (*Run[*LVQModel, LVQStep], error) {
	r.K = r.Init.units(r.K)
	r.Epochs = cmp.Or(r.Epochs, 30)
	r.Init = r.Init.or(PlusPlus())
	r.Classes = r.Init.classesOr(r.Classes)
	r.Window = cmp.Or(r.Window, 0.3)
	r.Epsilon = cmp.Or(r.Epsilon, 0.1)
	err := p.accept(request{epochs: r.Epochs, skipsGaps: true, tol: r.Tol, order: r.Order, init: r.Init, seed: r.Seed})
	if err != nil {
		return nil, err
	}
	err = check.First(
		check.Option("Rule", r.Rule, lvqRuleNames),
		check.Range("Window", r.Window, 0, 1),
		check.Range("Epsilon", r.Epsilon, 0, 1),
		check.NotNegative("Steepness", r.Steepness),
	)
	if err != nil {
		return nil, err
	}
	start, classes, err := r.firstStage(p)
	if err != nil {
		return nil, err
	}
	measure, rate, mostRate := errorRate, r.defaultRate(p.steps), 1.0
	if r.Rule == GLVQ {
		margins, err := classes.margins(p.x, start, r.Steepness)
		if err != nil {
			return nil, err
		}
		measure = meanCost
		rate = r.descentRate(margins)
		mostRate = check.Largest
	}
	r.Rate = r.Rate.or(rate)
	if err := p.setRate(r.Rate, mostRate); err != nil {
		return nil, err
	}
	p.anneals = r.Rule == OLVQ1 || p.rate.falls(p.steps)
	return runLoop(p, sheet.Message(r.Rule.String()), measure, &lvq{
		recipe:   r,
		plan:     p,
		layer:    p.layerFor(start, Euclidean),
		classes:  classes,
		ownRates: slices.Repeat([]float64{1}, r.K),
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

func (l *lvq) Weights() rows.Matrix { return l.layer.weights() }

func (l *lvq) Model(common base) *LVQModel {
	classes := rows.Pick(l.classes.names, l.classes.ofUnit)
	return &LVQModel{codebook: codebook{base: common}, recipe: l.recipe, classes: classes}
}

func (l *lvq) Warnings(m *LVQModel) []warning {
	winners, _ := l.layer.units.Assign(l.plan.x)
	warnings := slices.Concat(l.classes.warnings(winners), swampWarnings(l.plan))
	if first, last := m.history[0], m.history[len(m.history)-1]; last > first+0.1 {
		warnings = append(warnings, newWarning(WarnWorse).nextIf(l.recipe.Rule == GLVQ))
	}
	return warnings
}

// LVQModel is a set of labelled prototypes. Its History is the share of samples that were wrong when they
// were presented or, under GLVQ, their mean cost then. The snapshot at step 0 is the result of the first stage.
type LVQModel struct {
	codebook
	recipe  LVQ `trace:"shared"`
	classes []string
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
