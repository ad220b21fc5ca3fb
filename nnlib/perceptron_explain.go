package nnlib

import (
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// PerceptronStep records one step or, in batch learning, one epoch.
type PerceptronStep struct {
	Moment
	// Trial is the step's sample. It is empty in batch learning.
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
	if p.recipe.Batch {
		for i, layers := range fired.samples {
			s.Trials = append(s.Trials, newTrial(layers, p.teacher.target(i)))
		}
		return s, err
	}
	s.Trial = newTrial(fired.samples[0], p.teacher.target(i))
	s.Change.clear()
	for j, delta := range s.Delta {
		s.Change.correct(j, s.Rate, delta, s.X)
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
			subscript(j, len(s.Y)), s.T[j], s.Y[j], s.Delta[j]))
		if s.Delta[j] != 0 {
			updates = append(updates, correction(j, s.Before, s.After, s.Rate, s.Delta[j], s.X)...)
		}
	}
	out.Add(sheet.Say("Compare with the target."), deltas...)
	if s.Wrong == 0 {
		out.Add(sheet.Say("There is no error, so nothing changes."))
	} else {
		out.Add(sheet.Say("Correct the weights by ηδX, and the threshold by −ηδ."), updates...)
	}
	return out
}

// correction writes the update of threshold unit j by rate·signal·x.
func correction(j int, before, after Layer, rate, signal float64, x []float64) []sheet.Formula {
	sub, factor := subscript(j, len(after.Theta)), sheet.Factor(signal)
	weights := sheet.Math(`\mathbf{w}%s \leftarrow %v + %v \cdot %v \cdot %v`, sub, before.Weights[j], rate, factor, x)
	theta := sheet.Math(`\theta%s \leftarrow %v - %v \cdot %v = %v`, sub, before.Theta[j], rate, factor, after.Theta[j])
	return append(equals(weights, after.Weights[j]), theta)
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
		sub := subscript(j, len(s.After.Theta))
		weights := sheet.Math(`\mathbf{w}%s \leftarrow %v + %v`, sub, s.Before.Weights[j], s.Change.Weights[j])
		updates = append(updates, equals(weights, s.After.Weights[j])...)
		updates = append(updates, sheet.Math(`\theta%s \leftarrow %v + %v = %v`,
			sub, s.Before.Theta[j], sheet.Factor(s.Change.Theta[j]), s.After.Theta[j]))
	}
	out.Add(sheet.Say("Errors: %d of %d. Add the means of ηδX and of −ηδ over all %[2]d samples, with η = %v.",
		s.Wrong, s.Samples, s.Rate), updates...)
}

func (s PerceptronStep) cells() []cell {
	if s.Row < 0 {
		return append(s.row(cell{sheet.Say("wrong"), s.Wrong}), s.After.cells()...)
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
	return append(cells, s.After.cells()...)
}

func (l Layer) cells() (cells []cell) {
	for j := 0; j < len(l.Weights) && len(l.Weights) <= mostTerms; j++ {
		head := sheet.Say("new w")
		if len(l.Weights) > 1 {
			head = sheet.Say("new w%d", j+1)
		}
		cells = append(cells, cell{head, l.Weights[j]})
	}
	return append(cells, cell{sheet.Say("new θ"), numberOrVector(l.Theta)})
}
