package nnlib

import (
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/vector"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// AdalineStep records one step or, in batch learning, one epoch. Its numbers are on the scale of training.
type AdalineStep struct {
	Moment
	// Response is the step's sample. It is empty in batch learning.
	Response
	// Responses has the first twelve samples of a batch epoch, out of Samples.
	Responses []Response
	Samples   int
	// Scaled reports that the recipe has scaled the inputs or the targets.
	Scaled bool
	// Cost is the mean of ½Σ(T − Y)² over the step's samples.
	Cost, Rate float64
	// Before + Change = After.
	Before, Change, After Layer
	Offset                Offset `json:",omitempty"`
}

// Response records an Adaline's answer Y to a sample X, whose target is T. Delta is T − Y.
type Response struct{ X, Y, T, Delta []float64 }

// add records a sample, whose x ends in −1.
func (s *AdalineStep) add(x, t, y []float64) {
	if s == nil {
		return
	}
	s.Samples++
	s.Cost += float64(rows.SquaredDistance(t, y) / 2)
	if s.Samples <= mostLines {
		r := Response{X: slices.Clone(x[:len(x)-1]), Y: slices.Clone(y), T: slices.Clone(t), Delta: slices.Clone(t)}
		vector.AddScaled(r.Delta, -1, y)
		s.Responses = append(s.Responses, r)
	}
}

func (a *adaline) Record(n, i int) (AdalineStep, error) {
	before := layerOf(a.net.output().w)
	s, err := recordStep(a, n, i, &a.record)
	s.Scaled = a.lesson.scales()
	s.Cost /= float64(s.Samples)
	s.Rate = a.plan.rate.at(n)
	s.Offset = a.recipe.Offset
	s.Before = before
	s.After = layerOf(a.net.output().w)
	s.Change = layerOf(a.total)
	if !a.recipe.Batch {
		s.Response = s.Responses[0]
		s.Responses = nil
		for j, delta := range s.Delta {
			s.Change.correct(j, s.Rate, delta, s.X, s.Offset)
		}
	}
	return s, err
}

// Explain writes the step as a worked solution.
func (s AdalineStep) Explain() sheet.Solution {
	out := s.solution()
	explainScale(&out, s.Scaled)
	if s.Row < 0 {
		s.explainBatch(&out)
		return out
	}
	var outputs, deltas, updates []sheet.Formula
	for j := range min(len(s.Y), mostLines) {
		sub := subscript(j, len(s.Y))
		outputs = append(outputs, sheet.Math(`Y%s = %s = %v`, sub, s.Offset.netSum(s.Before, j, s.X), s.Y[j]))
		deltas = append(deltas, sheet.Math(`\delta%s = T%[1]s - Y%[1]s = %v - %v = %v`,
			sub, s.T[j], sheet.Factor(s.Y[j]), s.Delta[j]))
		updates = append(updates, s.Offset.correction(j, s.Before, s.After, s.Rate, s.Delta[j], s.X)...)
	}
	rule := sheet.Say(s.Offset.wording(
		"The input is %v. An output is the weighted sum less the threshold.",
		"The input is %v. An output is the weighted sum plus the bias.",
		"The input is %v. An output is the weighted sum."), s.X)
	out.Add(sheet.Sentences(rule, firstOf(len(s.Y))), outputs...)
	out.Add(sheet.Say("Compare with the target."), deltas...)
	out.Add(s.Offset.deltaRule(), updates...)
	return out
}

func explainScale(out *sheet.Solution, scaled bool) {
	if scaled {
		out.Add(sheet.Say("The recipe has scaled the data, and these numbers are on that scale."))
	}
}

// netSum writes w·x − θ for unit j, term by term if it is short.
func (o Offset) netSum(l Layer, j int, x []float64) sheet.Formula {
	return sheet.Math(`%s%s`, sumOfProducts(l.Weights[j], x), o.term(l.Theta[j]))
}

// sumOfProducts writes a·b term by term or, if that is long, as its value.
func sumOfProducts(a, b []float64) sheet.Formula {
	if sum := strings.TrimSuffix(terms(a, b, product), " = "); sum != "" {
		return sheet.Formula(sum)
	}
	return sheet.Math(`%v`, rows.Dot(a, b))
}

func (s AdalineStep) explainBatch(out *sheet.Solution) {
	var responses []sheet.Formula
	for _, r := range s.Responses {
		responses = append(responses, sheet.Math(`X = %v:\quad Y = %v,\quad T = %v,\quad \delta = %v`,
			r.X, numberOrVector(r.Y), numberOrVector(r.T), numberOrVector(r.Delta)))
	}
	present := sheet.Say("Present every sample with the weights held still.")
	out.Add(sheet.Sentences(present, firstOf(s.Samples)), responses...)
	var updates []sheet.Formula
	for j := range min(len(s.After.Theta), mostLines) {
		updates = append(updates, s.Offset.addition(j, s.Before, s.Change, s.After)...)
	}
	rule := s.Offset.wording(
		"Add the means of ηδX and of −ηδ over all %d samples, with η = %v.",
		"Add the means of ηδX and of ηδ over all %d samples, with η = %v.",
		"Add the mean of ηδX over all %d samples, with η = %v.")
	out.Add(sheet.Say(rule, s.Samples, s.Rate), updates...)
}

func (s AdalineStep) cells() []cell {
	if s.Row < 0 {
		return append(s.row(cell{sheet.Say("cost"), s.Cost}), s.Offset.cells(s.After)...)
	}
	return append(s.row(
		symbolCell("X", numberOrVector(s.X)),
		symbolCell("Y", numberOrVector(s.Y)),
		symbolCell("T", numberOrVector(s.T)),
		symbolCell("δ", numberOrVector(s.Delta)),
	), s.Offset.cells(s.After)...)
}
