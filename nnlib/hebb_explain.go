package nnlib

import (
	"fmt"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Explain writes the step as a worked solution.
func (s SupervisedHebbStep) Explain() sheet.Solution {
	out := s.solution()
	var updates []sheet.Formula
	for j := range min(len(s.T), mostLines) {
		updates = append(updates, correction(j, s.Before, s.After, s.Rate, s.T[j], s.X)...)
	}
	out.Add(fmt.Sprintf("With X = %s and T = %s, change the weights by ηTX and the threshold by −ηT.", sheet.Vector(s.X), sheet.Text(numberOrVector(s.T))), updates...)
	return out
}

// correction writes the update of threshold unit j by rate·signal·x.
func correction(j int, before, after Layer, rate, signal float64, x []float64) []sheet.Formula {
	sub := subscript(j, len(after.Theta))
	return append(
		equals(sheet.Math(`\mathbf{w}%s \leftarrow %v + %v \cdot %v \cdot %v`, sub, before.Weights[j], rate, sheet.Factor(signal), x), sheet.Math(`%v`, after.Weights[j])),
		sheet.Math(`\theta%s \leftarrow %v - %v \cdot %v = %v`, sub, before.Theta[j], rate, sheet.Factor(signal), after.Theta[j]))
}

func (s SupervisedHebbStep) cells() []cell {
	return s.row(append([]cell{{"X", numberOrVector(s.X)}, {"T", numberOrVector(s.T)}}, s.After.cells()...)...)
}

// Explain writes the step as a worked solution.
func (s HebbianStep) Explain() sheet.Solution {
	out := s.solution()
	var outputs, residuals, updates []sheet.Formula
	for j := range min(len(s.Y), mostLines) {
		sub, y, from := subscript(j, len(s.Y)), sheet.Factor(s.Y[j]), s.X
		if s.Rule == Sanger && j > 0 {
			from = s.Residuals[j-1]
		}
		outputs = append(outputs, sheet.Math(`y%s = \mathbf{w}%[1]s \cdot \mathbf{x} = %s%v`, sub, terms(s.Before[j], s.X, product), s.Y[j]))
		residuals = append(residuals, equals(sheet.Math(`\mathbf{r}%s = %v - %v \cdot %v`, sub, from, y, s.Before[j]), sheet.Math(`%v`, s.Residuals[j]))...)
		updates = append(updates, equals(sheet.Math(`\mathbf{w}%s \leftarrow %v + %v \cdot %v \cdot %v`, sub, s.Before[j], s.Rate, y, s.Residuals[j]), sheet.Math(`%v`, s.After[j]))...)
	}
	out.Add("Find the output for x = "+sheet.Vector(s.X)+"."+firstOf(len(s.Y)), outputs...)
	switch s.Rule {
	case PlainHebb:
		out.Add("Add ηyx to the weights.", updates...)
		return out
	case Oja:
		out.Add("Take off x the part yw that the unit explains.", residuals...)
	default:
		out.Add("Take off x the parts yw that this unit and those before it explain.", residuals...)
	}
	out.Add("Add ηyr to the weights.", updates...)
	return out
}

func (s HebbianStep) cells() []cell {
	cells := []cell{{"x", s.X}, {"y", numberOrVector(s.Y)}, {"η", s.Rate}}
	for j := 0; j < len(s.After) && len(s.After) <= mostTerms; j++ {
		cells = append(cells, cell{fmt.Sprintf("new w%d", j+1), s.After[j]}, cell{fmt.Sprintf("‖w%d‖", j+1), nearest.Length(s.After[j])})
	}
	return s.row(cells...)
}
