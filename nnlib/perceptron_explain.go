package nnlib

import (
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// PerceptronStep records one step or, in batch learning, one epoch.
type PerceptronStep struct {
	Moment
	// Trial is the step's sample. In batch learning it has only its Offset.
	Trial
	// Trials has the first twelve samples of a batch epoch, out of Samples.
	Trials  []Trial
	Samples int
	// Wrong counts the step's samples with any wrong output.
	Wrong int
	Rate  float64
	// Before + Change = After, for the output layer.
	Before, Change, After Layer
}

// Trial records a perceptron's answer to one sample.
type Trial struct {
	// Hidden has the work of the hidden layers, and Firing that of the output layer.
	Hidden []Firing
	Firing
	// T is the target, and Delta is T − Y.
	T, Delta []float64
}

func (p *perceptron) Record(n, i int) (PerceptronStep, error) {
	s := PerceptronStep{Rate: p.plan.rate.at(n), Before: p.layers.output().clone()}
	wrongBefore := p.wrong
	fired, err := recordStep(p, n, i, &p.layers.record)
	s.Samples = fired.count
	s.Wrong = p.wrong - wrongBefore
	s.After = p.layers.output().clone()
	s.Change = p.total.clone()
	s.Offset = p.recipe.Offset
	if p.recipe.Batch {
		for i, layers := range fired.samples {
			s.Trials = append(s.Trials, newTrial(layers, p.teacher.target(i)))
		}
		return s, err
	}
	s.Trial = newTrial(fired.samples[0], p.teacher.target(i))
	s.Change.clear()
	for j, delta := range s.Delta {
		s.Change.correct(j, s.Rate, delta, s.X, s.Offset)
	}
	return s, err
}

func newTrial(layers []Firing, target []float64) Trial {
	last := len(layers) - 1
	t := Trial{Firing: layers[last], T: slices.Clone(target)}
	t.Hidden = append(t.Hidden, layers[:last]...)
	for j, y := range t.Y {
		t.Delta = append(t.Delta, t.T[j]-y)
	}
	return t
}

// Explain writes the step as a worked solution.
func (s PerceptronStep) Explain() sheet.Solution {
	out := s.solution()
	if s.Row < 0 {
		s.explainBatch(&out)
		return out
	}
	explainLayers(&out, s.Hidden, s.Firing)
	var deltas, updates []sheet.Formula
	for j := range min(len(s.Y), mostLines) {
		deltas = append(deltas, sheet.Math(`\delta%s = T%[1]s - Y%[1]s = %v - %v = %v`,
			subscript(j, len(s.Y)), s.T[j], sheet.Factor(s.Y[j]), s.Delta[j]))
		if s.Delta[j] != 0 {
			updates = append(updates, s.Offset.correction(j, s.Before, s.After, s.Rate, s.Delta[j], s.X)...)
		}
	}
	out.Add(sheet.Say("Compare with the target."), deltas...)
	if s.Wrong == 0 {
		out.Add(sheet.Say("There is no error, so nothing changes."))
	} else {
		out.Add(s.Offset.deltaRule(), updates...)
	}
	return out
}

func (s PerceptronStep) explainBatch(out *sheet.Solution) {
	var trials, updates []sheet.Formula
	for _, t := range s.Trials {
		input := "X"
		if len(t.Hidden) > 0 {
			input = "h"
		}
		trials = append(trials, sheet.Math(`%s = %v:\quad \text{net} = %v,\quad Y = %v,\quad T = %v,\quad \delta = %v`,
			input, t.X, numberOrVector(t.Net), numberOrVector(t.Y), numberOrVector(t.T), numberOrVector(t.Delta)))
	}
	out.Add(sheet.Sentences(sheet.Say("Present every sample with the weights held still."), firstOf(s.Samples)), trials...)
	if s.Wrong == 0 {
		out.Add(sheet.Say("There is no error, so nothing changes."))
		return
	}
	for j := range min(len(s.After.Theta), mostLines) {
		updates = append(updates, s.Offset.addition(j, s.Before, s.Change, s.After)...)
	}
	rule := s.Offset.wording(
		"Errors: %d of %d. Add the means of ηδX and of −ηδ over all %[2]d samples, with η = %v.",
		"Errors: %d of %d. Add the means of ηδX and of ηδ over all %[2]d samples, with η = %v.",
		"Errors: %d of %d. Add the mean of ηδX over all %[2]d samples, with η = %v.")
	out.Add(sheet.Say(rule, s.Wrong, s.Samples, s.Rate), updates...)
}

func (s PerceptronStep) cells() []cell {
	if s.Row < 0 {
		return append(s.row(cell{sheet.Say("wrong"), s.Wrong}), s.Offset.cells(s.After)...)
	}
	cells := s.row(symbolCell("X", numberOrVector(s.X)))
	if len(s.Hidden) > 0 {
		cells = s.row(symbolCell("X", numberOrVector(s.Hidden[0].X)), symbolCell("h", numberOrVector(s.X)))
	}
	cells = append(cells,
		symbolCell("net", numberOrVector(s.Net)),
		symbolCell("Y", numberOrVector(s.Y)),
		symbolCell("T", numberOrVector(s.T)),
		symbolCell("δ", numberOrVector(s.Delta)),
	)
	return append(cells, s.Offset.cells(s.After)...)
}
