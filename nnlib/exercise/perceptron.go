package exercise

import (
	"context"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Perceptron asks for one epoch of step learning on four samples that a line
// separates. The unit errs both ways, and net is never exactly 0.
func Perceptron(seed uint64) *Problem { return firstGood(seed, drawPerceptron) }

func drawPerceptron(d dice) *Problem {
	const rate = 0.5
	samples, line := d.points(4, -2, 3), d.points(1, -2, 2)[0]
	w, theta := []float64{d.whole(-3, 3) / 2, d.whole(-3, 3) / 2}, d.whole(-2, 2)/2
	ds := dataset(samples)
	var notes []string
	for _, x := range samples {
		target := "0"
		if x[0]*line[0]+x[1]*line[1] > 0.5 {
			target = "1"
		}
		ds.Labels, notes = append(ds.Labels, target), append(notes, sheet.Say("with T = %s", target))
	}
	recipe := nnlib.Perceptron{Rate: nnlib.Const(rate), Epochs: 1, Init: nnlib.Given(w), Theta: []float64{theta}, Order: nnlib.InOrder}
	run, err := recipe.Trace(context.Background(), ds, everyStep)
	if err != nil || len(ds.Classes()) < 2 {
		return nil
	}

	p := &Problem{data: ds, wording: bySteps}
	var deltas []float64
	for _, s := range run.Steps {
		if s.Net[0] == 0 {
			return nil
		}
		deltas = append(deltas, s.Delta[0])
		p.add(s,
			quantity{"net", s.Net, "It is w·x − θ, with w and θ as the last step left them."},
			quantity{"Y", s.Y, "The unit fires when net is above 0."},
			quantity{"the new w", s.After.Weights[0], "It changes by η(T − Y)x."},
			quantity{"the new θ", s.After.Theta, "It changes by −η(T − Y): its sign is opposite to the weights'."})
	}
	if !slices.Contains(deltas, -1) || !slices.Contains(deltas, 0) || !slices.Contains(deltas, 1) {
		return nil
	}
	p.question.Title = sheet.Say("One epoch of the perceptron rule")
	p.question.Add(sheet.Say("A unit gives Y = 1 when net = w·x − θ is above 0, and Y = 0 otherwise. It starts from"),
		sheet.Math(`\mathbf{w} = %v,\quad \theta = %v,\quad \eta = %v`, w, theta, rate))
	p.question.Add(sheet.Say("Present these samples in order, and learn after each:"), listed("x", samples, 2, notes...)...)
	p.question.Add(sheet.Say("For each step give net, Y, the new w and the new θ."))
	return p
}
