package exercise

import (
	"context"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Competitive asks for one epoch of competitive learning with two units and four samples. Each unit wins twice.
func Competitive(seed uint64) *Problem { return firstGood(seed, drawCompetitive) }

func drawCompetitive(d dice) *Problem {
	const rate = 0.5
	points := d.points(6, 0, 8)
	start, samples := points[:2], points[2:]
	p := &Problem{data: dataset(samples), wording: bySteps}
	recipe := nnlib.Competitive{Rate: nnlib.Const(rate), Epochs: 1, Init: nnlib.Given(start...), Order: nnlib.InOrder}
	run, err := recipe.Trace(context.Background(), p.data, everyStep)
	if err != nil {
		return nil
	}

	var wins [2]int
	for _, s := range run.Steps {
		if !isClear(s.Contest) || !inHalves(s.Moves[0].After) {
			return nil
		}
		wins[s.Winner]++
		p.add(s, winner(s.Contest), quantity{"its new weights", s.Moves[0].After, "They are w + η(x − w)."})
	}
	if wins[0] != wins[1] {
		return nil
	}
	p.question.Title = sheet.Say("One epoch of competitive learning")
	p.question.Add(sheet.Say("Two units compete by Euclidean distance, and learn at the rate η = %v. They start from", rate),
		listed("w", start, 2)...)
	p.question.Add(sheet.Say("Present these samples in order:"), listed("x", samples, 4)...)
	p.question.Add(sheet.Say("For each step give the winner and its new weights."))
	return p
}
