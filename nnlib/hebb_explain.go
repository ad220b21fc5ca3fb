package nnlib

import (
	"fmt"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// SupervisedHebbStep records one step of the Hebb rule.
type SupervisedHebbStep struct {
	Moment
	X, T          []float64
	Rate          float64
	Before, After Layer
	Offset        Offset `json:",omitempty"`
}

func (h *supervisedHebb) Record(n, i int) (SupervisedHebbStep, error) {
	before := h.output.clone()
	err := h.Step(n, i)
	return SupervisedHebbStep{
		X:      slices.Clone(h.plan.x.Row(i)),
		T:      slices.Clone(h.teacher.target(i)),
		Rate:   h.plan.rate.at(n),
		Before: before,
		After:  h.output.clone(),
		Offset: h.recipe.Offset,
	}, err
}

// Explain writes the step as a worked solution.
func (s SupervisedHebbStep) Explain() sheet.Solution {
	out := s.solution()
	var updates []sheet.Formula
	for j := range min(len(s.T), mostLines) {
		updates = append(updates, s.Offset.correction(j, s.Before, s.After, s.Rate, s.T[j], s.X)...)
	}
	rule := s.Offset.wording(
		"With X = %v and T = %v, change the weights by ηTX and the threshold by −ηT.",
		"With X = %v and T = %v, change the weights by ηTX and the bias by ηT.",
		"With X = %v and T = %v, change the weights by ηTX.")
	out.Add(sheet.Say(rule, s.X, numberOrVector(s.T)), updates...)
	return out
}

func (s SupervisedHebbStep) cells() []cell {
	cells := s.row(symbolCell("X", numberOrVector(s.X)), symbolCell("T", numberOrVector(s.T)))
	return append(cells, s.Offset.cells(s.After)...)
}

// HebbianStep records one step of Hebbian learning.
type HebbianStep struct {
	Moment
	Rule HebbianRule
	X, Y []float64
	Rate float64
	// Residuals has what each unit learns from: x, less what the rule takes off it.
	Before, Residuals, After [][]float64
}

func (h *hebbian) Record(n, i int) (HebbianStep, error) {
	before := h.w.Split()
	s, err := recordStep(h, n, i, &h.record)
	s.Rule = h.recipe.Rule
	s.X = slices.Clone(h.plan.x.Row(i))
	s.Rate = h.plan.rate.at(n)
	s.Before = before
	s.After = h.w.Split()
	return s, err
}

func (s *HebbianStep) addUnit(y float64, residual []float64) {
	if s != nil {
		s.Y = append(s.Y, y)
		s.Residuals = append(s.Residuals, slices.Clone(residual))
	}
}

// Explain writes the step as a worked solution.
func (s HebbianStep) Explain() sheet.Solution {
	out := s.solution()
	var outputs, residuals, updates []sheet.Formula
	for j := range min(len(s.Y), mostLines) {
		sub, y, w, from := subscript(j, len(s.Y)), sheet.Factor(s.Y[j]), s.Before[j], s.X
		if s.Rule == Sanger && j > 0 {
			from = s.Residuals[j-1]
		}
		output := sheet.Math(`y%s = \mathbf{w}%[1]s \cdot \mathbf{x} = %s%v`, sub, terms(w, s.X, product), s.Y[j])
		residual := sheet.Math(`\mathbf{r}%s = %v - %v \cdot %v`, sub, from, y, w)
		update := sheet.Math(`\mathbf{w}%s \leftarrow %v + %v \cdot %v \cdot %v`, sub, w, s.Rate, y, s.Residuals[j])
		outputs = append(outputs, output)
		residuals = append(residuals, equals(residual, s.Residuals[j])...)
		updates = append(updates, equals(update, s.After[j])...)
	}
	out.Add(sheet.Sentences(sheet.Say("Find the output for x = %v.", s.X), firstOf(len(s.Y))), outputs...)
	switch s.Rule {
	case PlainHebb:
		out.Add(sheet.Say("Add ηyx to the weights."), updates...)
		return out
	case Oja:
		out.Add(sheet.Say("Take off x the part y·w that the unit explains."), residuals...)
	default:
		out.Add(sheet.Say("Take off x the parts y·w that this unit and those before it explain."), residuals...)
	}
	out.Add(sheet.Say("Add ηyr to the weights."), updates...)
	return out
}

func (s HebbianStep) cells() []cell {
	cells := s.row(symbolCell("x", s.X), symbolCell("y", numberOrVector(s.Y)), symbolCell("η", s.Rate))
	for j := 0; j < len(s.After) && len(s.After) <= mostTerms; j++ {
		cells = append(cells,
			cell{sheet.Say("new w%d", j+1), s.After[j]},
			symbolCell(fmt.Sprintf("‖w%d‖", j+1), rows.Length(s.After[j])),
		)
	}
	return cells
}
