package exercise

import (
	"context"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// LVQ asks for one epoch of LVQ1 with two prototypes and four samples. Both prototypes win, and one step repels.
func LVQ(seed uint64) *Problem { return firstGood(seed, drawLVQ) }

func drawLVQ(d dice) *Problem {
	const rate = 0.5
	points, classes := d.points(6, 0, 8), []string{"A", "B"}
	start, samples := points[:2], points[2:]
	p := &Problem{data: dataset(samples), wording: bySteps}
	for _, i := range d.Perm(len(samples)) {
		p.data.Labels = append(p.data.Labels, classes[i%2])
	}
	recipe := nnlib.LVQ{Rate: nnlib.Const(rate), Epochs: 1, Init: nnlib.Given(start...), Classes: classes, Order: nnlib.InOrder}
	run, err := recipe.Trace(context.Background(), p.data, everyStep)
	if err != nil {
		return nil
	}

	repelled := 0 // with two samples a class, a single miss means that both prototypes win
	for _, s := range run.Steps {
		if !isClear(s.Contest) || !inHalves(s.Moves[0].After) {
			return nil
		}
		if s.Class != s.Label {
			repelled++
		}
		p.add(s, winner(s.Contest), quantity{"its new weights", s.Moves[0].After,
			"They are w + η(x − w) if the winner has the sample's class, and w − η(x − w) if not."})
	}
	if repelled != 1 {
		return nil
	}
	p.question.Title = sheet.Say("One epoch of LVQ1")
	p.question.Add(sheet.Say("Two prototypes learn at the rate η = %v. They start from", rate),
		listed("w", start, 2, ofClass(classes)...)...)
	p.question.Add(sheet.Say("Present these samples in order:"), listed("x", samples, 2, ofClass(p.data.Labels)...)...)
	p.question.Add(sheet.Say("For each step give the winner and its new weights."))
	return p
}

func ofClass(labels []string) (notes []string) {
	for _, label := range labels {
		notes = append(notes, sheet.Say("of class %s", label))
	}
	return notes
}
