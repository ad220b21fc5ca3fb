package exercise

import (
	"context"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// SOM asks for three steps of a chain of four units, whose neighbourhood shrinks. Each step has another winner.
func SOM(seed uint64) *Problem { return firstGood(seed, drawSOM) }

func drawSOM(d dice) *Problem {
	const rate = 0.5
	points := d.points(7, 0, 8)
	start, samples := points[:4], points[4:]
	p := &Problem{data: dataset(samples), wording: bySteps}
	recipe := nnlib.SOM{
		Rows: 1, Cols: len(start), Steps: len(samples), Neighborhood: nnlib.Bubble,
		Rate: nnlib.Const(rate), Radius: nnlib.Values(1, 1, 0), Init: nnlib.Given(start...), Order: nnlib.InOrder,
	}
	run, err := recipe.Trace(context.Background(), p.data, everyStep)
	if err != nil {
		return nil
	}

	weights, won := slices.Clone(start), map[int]bool{}
	for _, s := range run.Steps {
		for _, m := range s.Moves {
			weights[m.Unit] = m.After
		}
		if !isClear(s.Contest) || !inHalves(weights...) || won[s.Winner] {
			return nil
		}
		won[s.Winner] = true
		p.add(s, winner(s.Contest), quantity{"the weights of all four units", slices.Concat(weights...),
			"The winner and the units within the radius of it, counted along the chain, become w + η(x − w). The others stay."})
	}
	p.question.Title = sheet.Say("Three steps of a self-organizing map")
	p.question.Add(sheet.Say("Units 1 to 4 form a chain, and start from"), listed("w", start, 4)...)
	p.question.Add(sheet.Say("Every unit within the radius of the winner learns at the rate η = %v. "+
		"The radius is 1 in the first two steps, and 0 in the third. Present these samples in order:", rate),
		listed("x", samples, 3)...)
	p.question.Add(sheet.Say("For each step give the winner, then the weights of all four units."))
	return p
}
