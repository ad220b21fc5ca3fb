package nnlib

import (
	"fmt"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// subscript numbers unit j, unless it is the only one.
func subscript(j, units int) string {
	if units == 1 {
		return ""
	}
	return fmt.Sprintf("_{%d}", j+1)
}

// test writes the comparison that decides whether unit j fires.
func (f Firing) test(j int) string {
	signs := []string{`\le`, ">"}
	if f.FireAtThreshold {
		signs = []string{"<", `\ge`}
	}
	return signs[int(f.Y[j])] + " 0"
}

func (f Firing) explain(s *sheet.Solution, layer, output string) {
	var nets []sheet.Formula
	for j := range min(len(f.Y), mostLines) {
		sum := terms(f.Weights[j], f.X, product)
		if sum == "" {
			sum = string(sheet.Math(`%v = `, f.Net[j]+f.Theta[j]))
		}
		sub := subscript(j, len(f.Y))
		nets = append(nets, sheet.Math(`\text{net}%s = %s - %v = %v %s \quad\Rightarrow %s%[1]s = %[7]v`,
			sub, sum[:len(sum)-len(" = ")], sheet.Factor(f.Theta[j]), f.Net[j], f.test(j), output, f.Y[j]))
	}
	s.Add(fmt.Sprintf("%s gets %s. Its net input is the weighted sum less the threshold.%s", layer, sheet.Vector(f.X), firstOf(len(f.Y))), nets...)
}

func explainLayers(s *sheet.Solution, hidden []Firing, output Firing) {
	for i, f := range hidden {
		f.explain(s, fmt.Sprintf("Hidden layer %d", i+1), "h")
	}
	name := "The output layer"
	if len(output.Y) == 1 {
		name = "The output unit"
	}
	output.explain(s, name, "Y")
}

// Explain writes the sample's way through the network.
func (s McCullochPittsStep) Explain() sheet.Solution {
	out := s.solution()
	if last := len(s.Layers) - 1; last >= 0 {
		explainLayers(&out, s.Layers[:last], s.Layers[last])
	}
	return out
}

func (s McCullochPittsStep) cells() []cell {
	cells := []cell{{"sample", s.Row + 1}}
	for i, f := range s.Layers {
		if i == 0 {
			cells = append(cells, cell{"X", numberOrVector(f.X)})
		}
		if i < len(s.Layers)-1 {
			cells = append(cells, cell{fmt.Sprintf("hidden layer %d", i+1), numberOrVector(f.Y)})
		} else {
			cells = append(cells, cell{"net", numberOrVector(f.Net)}, cell{"Y", numberOrVector(f.Y)})
		}
	}
	return cells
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
		sub := subscript(j, len(s.Y))
		deltas = append(deltas, sheet.Math(`\delta%s = T%[1]s - Y%[1]s = %v - %v = %v`, sub, s.T[j], s.Y[j], s.Delta[j]))
		if s.Delta[j] != 0 {
			updates = append(updates, correction(j, s.Before, s.After, s.Rate, s.Delta[j], s.X)...)
		}
	}
	out.Add("Compare with the target.", deltas...)
	if s.Wrong == 0 {
		out.Add("There is no error, so nothing changes.")
	} else {
		out.Add("Correct the weights by ηδX, and the threshold by −ηδ.", updates...)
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
		trials = append(trials, sheet.Math(input+` = %v:\quad \text{net} = %v,\quad Y = %v,\quad T = %v,\quad \delta = %v`,
			t.X, numberOrVector(t.Net), numberOrVector(t.Y), numberOrVector(t.T), numberOrVector(t.Delta)))
	}
	out.Add("Present every sample with the weights held still."+firstOf(s.Samples), trials...)
	if s.Wrong == 0 {
		out.Add("There is no error, so nothing changes.")
		return
	}
	for j := range min(len(s.After.Theta), mostLines) {
		sub := subscript(j, len(s.After.Theta))
		updates = append(updates, equals(sheet.Math(`\mathbf{w}%s \leftarrow %v + %v`, sub, s.Before.Weights[j], s.Change.Weights[j]), sheet.Math(`%v`, s.After.Weights[j]))...)
		updates = append(updates, sheet.Math(`\theta%s \leftarrow %v + %v = %v`, sub, s.Before.Theta[j], sheet.Factor(s.Change.Theta[j]), s.After.Theta[j]))
	}
	out.Add(fmt.Sprintf("Errors: %d of %d. Add the means of ηδX and of −ηδ over all %[2]d samples, with η = %s.", s.Wrong, s.Samples, sheet.Number(s.Rate)), updates...)
}

func (s PerceptronStep) cells() []cell {
	cells := []cell{{"wrong", s.Wrong}}
	if s.Row >= 0 {
		cells = []cell{{"X", numberOrVector(s.X)}, {"net", numberOrVector(s.Net)}, {"Y", numberOrVector(s.Y)}, {"T", numberOrVector(s.T)}, {"δ", numberOrVector(s.Delta)}}
		if len(s.Hidden) > 0 {
			cells = append([]cell{{"X", numberOrVector(s.Hidden[0].X)}, {"h", numberOrVector(s.X)}}, cells[1:]...)
		}
	}
	return s.row(append(cells, s.After.cells()...)...)
}

func (l Layer) cells() (cells []cell) {
	for j := 0; j < len(l.Weights) && len(l.Weights) <= mostTerms; j++ {
		name := "new w"
		if len(l.Weights) > 1 {
			name += fmt.Sprint(j + 1)
		}
		cells = append(cells, cell{name, l.Weights[j]})
	}
	return append(cells, cell{"new θ", numberOrVector(l.Theta)})
}
