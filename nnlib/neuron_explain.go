package nnlib

import (
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// McCullochPittsStep records one sample passing through the layers.
type McCullochPittsStep struct {
	Moment
	Layers []Firing
}

// Firing records the work of a layer on one input: Net = Weights·X − Theta, and Y is 1 where a unit fired.
type Firing struct {
	Layer
	X, Net, Y []float64
	// FireAtThreshold reports that a net input of 0 fires.
	FireAtThreshold bool
	Offset          Offset `json:",omitempty"`
}

// firings records the work of every layer on each of the first samples that a cascade is given.
type firings struct {
	samples [][]Firing
	count   int
}

// add records that layer i has worked on x.
func (f *firings) add(c *cascade, i int, x []float64) {
	if f != nil {
		f.keep(c, i, x)
	}
}

func (f *firings) keep(c *cascade, i int, x []float64) {
	if i == 0 {
		f.count++
	}
	if f.count > mostLines {
		return
	}
	if i == 0 {
		f.samples = append(f.samples, nil)
	}
	firing := Firing{
		Layer:           c.layers[i].clone(),
		X:               slices.Clone(x),
		Y:               slices.Clone(c.outputs[i]),
		FireAtThreshold: c.atThreshold,
	}
	if c.offset != NoOffset || i == len(c.layers)-1 { // hidden units keep their thresholds
		firing.Offset = c.offset
	}
	for j, w := range firing.Weights {
		firing.Net = append(firing.Net, rows.Dot(x, w)-firing.Theta[j])
	}
	f.samples[f.count-1] = append(f.samples[f.count-1], firing)
}

func (f *fixedNet) Record(n, i int) (McCullochPittsStep, error) {
	fired, err := recordStep(f, n, i, &f.layers.record)
	return McCullochPittsStep{Layers: fired.samples[0]}, err
}

// Explain writes the sample's way through the network.
func (s McCullochPittsStep) Explain() sheet.Solution {
	out := s.solution()
	if last := len(s.Layers) - 1; last >= 0 {
		explainLayers(&out, s.Layers[:last], s.Layers[last])
	}
	return out
}

func explainLayers(out *sheet.Solution, hidden []Firing, output Firing) {
	for i, f := range hidden {
		f.explain(out, sheet.Say("Hidden layer %d gets %v.", i+1, f.X), "h")
	}
	if len(output.Y) == 1 {
		output.explain(out, sheet.Say("The output unit gets %v.", output.X), "Y")
	} else {
		output.explain(out, sheet.Say("The output layer gets %v.", output.X), "Y")
	}
}

func (f Firing) explain(out *sheet.Solution, gets, output string) {
	var nets []sheet.Formula
	for j := range min(len(f.Y), mostLines) {
		sum := sheet.Formula(strings.TrimSuffix(terms(f.Weights[j], f.X, product), " = "))
		if sum == "" {
			sum = sheet.Math(`%v`, f.Net[j]+f.Theta[j])
		}
		nets = append(nets, sheet.Math(`\text{net}%s = %s%v = %v %s \quad\Rightarrow %s%[1]s = %[7]v`,
			subscript(j, len(f.Y)), sum, f.Offset.term(f.Theta[j]), f.Net[j], f.test(j), output, f.Y[j]))
	}
	rule := sheet.Say(f.Offset.wording(
		"Its net input is the weighted sum less the threshold.",
		"Its net input is the weighted sum plus the bias.",
		"Its net input is the weighted sum."))
	out.Add(sheet.Sentences(gets, rule, firstOf(len(f.Y))), nets...)
}

// test writes the comparison that decides whether unit j fires.
func (f Firing) test(j int) string {
	signs := []string{`\le`, ">"}
	if f.FireAtThreshold {
		signs = []string{"<", `\ge`}
	}
	return signs[rows.OneIf(f.Y[j] > 0)] + " 0"
}

func (s McCullochPittsStep) cells() []cell {
	cells := []cell{{sheet.Say("sample"), s.Row + 1}}
	for i, f := range s.Layers {
		if i == 0 {
			cells = append(cells, symbolCell("X", numberOrVector(f.X)))
		}
		if i < len(s.Layers)-1 {
			cells = append(cells, cell{sheet.Say("hidden layer %d", i+1), numberOrVector(f.Y)})
		} else {
			cells = append(cells, symbolCell("net", numberOrVector(f.Net)), symbolCell("Y", numberOrVector(f.Y)))
		}
	}
	return cells
}
