package nnlib

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/vector"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// ART1Network is ART 1 as a circuit (chapter 7): an input layer F0, a feature layer F1, a winner-take-all
// layer F2, a gain unit G and a reset unit R. With t for the top-down weights of the winner in F2:
//
//	G    = 1 if x has any 1 and F2 is silent, and otherwise 0
//	uₕ   = 1 if xₕ + G + tₕ ≥ 2, and otherwise 0: the 2/3 rule
//	netⱼ = Σₕ bⱼₕ·uₕ, with the bottom-up weights bⱼₕ = tⱼₕ/(β + |tⱼ|)
//	R    = 1 if |u|/|x| < ρ, and otherwise 0
//
// It learns exactly what ART1 does with the same settings, more slowly, and its trace has every signal.
type ART1Network struct {
	// The settings are those of ART1.
	Vigilance, Beta float64
	Units, Epochs   int
	Init            Init
	Order           Order
	Seed            uint64 // chooses all that is random: the same seed gives the same result
}

// art1Circuit is an ART1Network in training.
type art1Circuit struct {
	*art1
	rounds []Round // of the latest step
}

func (a *art1Circuit) Step(_, i int) error {
	x, topDown := a.plan.x.Row(i), a.Weights()
	a.units.present(x)
	a.rounds = nil
	for disabled := make([]bool, topDown.N); slices.Contains(disabled, false); {
		// F2 is silent, so G is on and F1 copies the input.
		r := Round{Up: featureLayer(x, nil), Net: make([]float64, topDown.N), Winner: slices.Index(disabled, false)}

		// Dividing by β + |t| last keeps exact ties exact.
		for j := range r.Net {
			if t := topDown.Row(j); !disabled[j] {
				r.Net[j] = overlap(r.Up.U, t) / (a.recipe.Beta + rows.Sum(t))
			}
			if r.Net[j] > r.Net[r.Winner] {
				r.Winner = j
			}
		}

		// The winner turns G off and sends its prototype down. R fires if too little of the input is left.
		r.Down = featureLayer(x, topDown.Row(r.Winner))
		r.Reset = rows.Sum(r.Down.U)/rows.Sum(x) < a.vigilance
		a.rounds = append(a.rounds, r)
		if !r.Reset {
			return a.learn(r.Winner)
		}
		disabled[r.Winner] = true
	}
	return a.learn(none)
}

// featureLayer applies the gain control and the 2/3 rule. topDown is nil while F2 is silent.
func featureLayer(x, topDown []float64) Signals {
	s := Signals{TopDown: make([]float64, len(x)), U: make([]float64, len(x))}
	copy(s.TopDown, topDown)
	if topDown == nil && rows.Sum(x) > 0 {
		s.Gain = 1
	}
	for h := range x {
		if x[h]+s.Gain+s.TopDown[h] >= 2 {
			s.U[h] = 1
		}
	}
	return s
}

// Fit trains the network.
func (r ART1Network) Fit(ctx context.Context, ds *Dataset) (*ART1Model, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r ART1Network) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*ART1Model, ART1NetworkStep], error) {
	return trace(ctx, r, ds, w, r.train)
}

func (r ART1Network) train(p *plan) (*Run[*ART1Model, ART1NetworkStep], error) {
	net, err := ART1{
		Vigilance: r.Vigilance,
		Beta:      r.Beta,
		Units:     r.Units,
		Epochs:    r.Epochs,
		Init:      r.Init,
		Order:     r.Order,
		Seed:      r.Seed,
	}.start(p)
	if err != nil {
		return nil, err
	}
	return runLoop(p, "ART 1", categoryCount, &art1Circuit{art1: net})
}

// ART1NetworkStep records the signals for one pattern.
type ART1NetworkStep struct {
	Moment
	// Search has the outcome. Its Tried is empty: Rounds stands in for it.
	Search
	Beta, Vigilance float64
	Rounds          []Round
	// BottomUp has the winner's bottom-up weights after the step. It is nil if the pattern was rejected.
	BottomUp []float64
}

// Round records one pass up to F2 and back down.
type Round struct {
	// Up has the signals while F2 is silent, and Down those once it has a winner.
	Up, Down Signals
	// Net has the input to each unit of F2 that has won before, which is 0 for a disabled one.
	Net    []float64
	Winner int
	// Reset is the output of R.
	Reset bool
}

// Signals is the state of F1: a unit of U is on if at least two of its input, Gain and TopDown are.
type Signals struct {
	Gain       float64
	TopDown, U []float64
}

func (a *art1Circuit) Record(n, i int) (ART1NetworkStep, error) {
	search, err := a.recordSearch(a, n, i)
	s := ART1NetworkStep{Search: search, Beta: a.recipe.Beta, Vigilance: a.vigilance, Rounds: a.rounds}
	if s.Winner != none {
		s.BottomUp = bottomUpOf(s.After, s.Beta)
	}
	return s, err
}

// bottomUpOf returns b = t/(β + |t|).
func bottomUpOf(topDown []float64, beta float64) []float64 {
	b := slices.Clone(topDown)
	vector.Divide(b, beta+rows.Sum(topDown))
	return b
}

// BottomUp returns the bottom-up weights b = t/(β + |t|), a row a unit. The top-down weights t are its Weights.
// Books that write L·t/(L − 1 + |t|) have L times these, with β = L − 1.
func (m *ART1Model) BottomUp() *mat.Dense {
	b := m.weights.Clone()
	for j := range b.N {
		copy(b.Row(j), bottomUpOf(b.Row(j), m.recipe.Beta))
	}
	return b.Dense()
}

// Explain writes the signals as a worked solution.
func (s ART1NetworkStep) Explain() sheet.Solution {
	out := s.solution()
	out.Add(sheet.Say("Present the pattern at F0."), sheet.Math(`\mathbf{x} = %s`, bitFormula(s.X)))
	for _, r := range s.Rounds[:min(len(s.Rounds), mostRivals)] {
		s.explainRound(&out, r)
	}
	if more := len(s.Rounds) - mostRivals; more > 0 {
		out.Add(sheet.Say("It takes %v more {round|rounds} of the same kind.", more))
	}
	s.Search.explainFailure(&out)
	s.Search.explainAnd(&out)
	if s.BottomUp != nil {
		b := sheet.Math(`\mathbf{b}_{%d} \leftarrow \frac{\mathbf{t}}{\beta + |\mathbf{t}|} = \frac{\mathbf{t}}{%v + %v}`,
			s.Winner+1, s.Beta, rows.Sum(s.After))
		out.Add(sheet.Say("Those are its top-down weights t. Its bottom-up weights b follow from them."),
			equals(b, s.BottomUp)...)
	}
	return out
}

func (s ART1NetworkStep) explainRound(out *sheet.Solution, r Round) {
	chosen := sheet.Say("Unit %d of F2 gets the largest input.", r.Winner+1)
	if net := r.Net[r.Winner]; net > 0 && slices.Contains(r.Net[r.Winner+1:], net) {
		chosen = sheet.Say("Unit %d of F2 is the first of those that tie for the largest input.", r.Winner+1)
	}
	out.Add(sheet.Sentences(sheet.Say("F2 is silent, so the gain is on and F1 copies x."), chosen),
		sheet.Math(`G = %v,\quad \mathbf{u} = %s`, r.Up.Gain, bitFormula(r.Up.U)),
		sheet.Math(`\text{net} = %v`, r.Net))

	sign, verdict := `\ge`, sheet.Say("Enough is left, so R stays off: resonance.")
	if r.Reset {
		sign = "<"
		verdict = sheet.Say("Too little is left, so R fires and disables the winner.")
	}
	down := sheet.Say("The winner turns the gain off and sends its prototype t down. " +
		"By the 2/3 rule, F1 stays on only where both x and t are.")
	out.Add(sheet.Sentences(down, verdict),
		sheet.Math(`G = %v,\quad \mathbf{t} = %s`, r.Down.Gain, bitFormula(r.Down.TopDown)),
		sheet.Math(`\mathbf{u} = %s`, bitFormula(r.Down.U)),
		sheet.Math(`\frac{|\mathbf{u}|}{|\mathbf{x}|} = \frac{%v}{%v} %s \rho = %v \quad\Rightarrow R = %s`,
			rows.Sum(r.Down.U), rows.Sum(s.X), sign, s.Vigilance, r.resetSignal()))
}

func (r Round) resetSignal() string {
	if r.Reset {
		return "1"
	}
	return "0"
}

func (s ART1NetworkStep) cells() []cell {
	var winners, left, resets []string
	for _, r := range s.Rounds[:min(len(s.Rounds), mostLines)] {
		winners = append(winners, strconv.Itoa(r.Winner+1))
		left = append(left, sheet.Number(rows.Sum(r.Down.U)))
		resets = append(resets, r.resetSignal())
	}
	return s.Search.outcome(s.Moment,
		symbolCell("|x|", rows.Sum(s.X)),
		cell{sheet.Say("F2 winners"), strings.Join(winners, ", ")},
		symbolCell("|u|", strings.Join(left, ", ")),
		symbolCell("R", strings.Join(resets, ", ")),
	)
}
