package nnlib

import (
	"context"
	"slices"
)

// ART1Network is ART 1 as a circuit: an input layer F0, a feature layer F1, a
// winner-take-all layer F2, a gain unit G and a reset unit R. It learns exactly
// what ART1 does with the same settings, more slowly, and its trace has every signal.
type ART1Network struct {
	// The settings are those of ART1.
	Vigilance, Beta float64
	Units, Epochs   int
	Init            Init
	Order           Order
	Seed            uint64
}

// ART1NetworkStep records the signals for one pattern.
type ART1NetworkStep struct {
	Moment
	// Search has the outcome. Its Tried is empty: Rounds stands in for it.
	Search
	Beta, Vigilance float64
	Rounds          []Round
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

// Fit trains the network.
func (r ART1Network) Fit(ctx context.Context, ds *Dataset) (*ART1Model, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r ART1Network) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*ART1Model, ART1NetworkStep], error) {
	net, err := ART1{Vigilance: r.Vigilance, Beta: r.Beta, Units: r.Units, Epochs: r.Epochs, Init: r.Init, Order: r.Order, Seed: r.Seed}.start(ctx, ds)
	if err != nil {
		return nil, err
	}
	return train(net.plan, w, "ART 1", "number of categories", art1Circuit{net})
}

type art1Circuit struct{ *art1 }

func (a art1Circuit) Step(_, i int, record *ART1NetworkStep) error {
	x, topDown, winner := a.x.Row(i), a.Weights(), -1
	disabled := make([]bool, topDown.N)
	var rounds []Round
	for winner < 0 && slices.Contains(disabled, false) {
		// F2 is silent, so G is on and F1 copies the input.
		r := Round{Up: featureLayer(x, nil), Net: make([]float64, topDown.N), Winner: slices.Index(disabled, false)}

		// The bottom-up weights are b = t/(β + |t|). Dividing last keeps exact ties exact.
		for j := range r.Net {
			if t := topDown.Row(j); !disabled[j] {
				r.Net[j] = overlap(r.Up.U, t) / (a.recipe.Beta + sum(t))
			}
			if r.Net[j] > r.Net[r.Winner] {
				r.Winner = j
			}
		}

		// The winner turns G off and sends its prototype down. R fires if too little of the input is left.
		r.Down = featureLayer(x, topDown.Row(r.Winner))
		r.Reset = sum(r.Down.U)/sum(x) < a.recipe.Vigilance
		if disabled[r.Winner] = r.Reset; !r.Reset {
			winner = r.Winner
		}
		if record != nil {
			rounds = append(rounds, r)
		}
	}
	var outcome *Search
	if record != nil {
		outcome, record.Rounds, record.Beta, record.Vigilance = &record.Search, rounds, a.recipe.Beta, a.recipe.Vigilance
	}
	a.present(x)
	return a.learn(i, winner, outcome)
}

// featureLayer applies the gain control and the 2/3 rule. topDown is nil while F2 is silent.
func featureLayer(x, topDown []float64) Signals {
	s := Signals{TopDown: make([]float64, len(x)), U: make([]float64, len(x))}
	copy(s.TopDown, topDown)
	if topDown == nil && sum(x) > 0 {
		s.Gain = 1
	}
	for h := range x {
		if x[h]+s.Gain+s.TopDown[h] >= 2 {
			s.U[h] = 1
		}
	}
	return s
}
