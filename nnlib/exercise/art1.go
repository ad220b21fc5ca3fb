package exercise

import (
	"context"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// ART1 asks for one epoch of ART 1 on five patterns of six bits. They make three
// categories at most; a unit is reset, and a prototype loses a bit.
func ART1(seed uint64) *Problem { return firstGood(seed, drawART1) }

func drawART1(d dice) *Problem {
	const beta, bits = 0.5, 6
	vigilance := d.whole(6, 7) / 10 // no share of four bits or fewer equals either
	var patterns [][]float64
	for len(patterns) < 5 {
		x := make([]float64, bits)
		for _, i := range d.Perm(bits)[:int(d.whole(2, 4))] {
			x[i] = 1
		}
		if !slices.ContainsFunc(patterns, func(other []float64) bool { return slices.Equal(other, x) }) {
			patterns = append(patterns, x)
		}
	}
	p := &Problem{data: dataset(patterns), wording: bySteps}
	run, err := nnlib.ART1{Vigilance: vigilance, Beta: beta, Epochs: 1}.Trace(context.Background(), p.data, everyStep)
	if err != nil {
		return nil
	}

	prototypes := map[int][]float64{}
	shrank := false
	for _, s := range run.Steps {
		scores := map[float64]bool{}
		for _, w := range prototypes {
			s1, _ := nnlib.ART1Scores(s.X, w, beta)
			scores[s1] = true
		}
		if len(scores) < len(prototypes) {
			return nil // a tie in the order of the search
		}
		prototypes[s.Winner] = s.After
		shrank = shrank || !s.New && !slices.Equal(s.Before, s.After)
		p.add(s,
			quantity{"the unit that learns", []float64{float64(s.Winner + 1)},
				"Try the used units from the largest S1 down, and take the first whose S2 reaches ρ. " +
					"If none does, take a new unit. Units count from 1."},
			quantity{"its new prototype", s.After, "It is w ∧ x, which for a new unit is x itself."})
	}
	// Only a reset leads to a second unit.
	if !shrank || len(prototypes) < 2 || len(prototypes) > 3 {
		return nil
	}
	p.question.Title = sheet.Say("One epoch of ART 1")
	p.question.Add(sheet.Say("A network starts with no categories. It orders its search by S1, and tests S2 against the vigilance:"),
		sheet.Math(`S_1 = \frac{|\mathbf{x} \wedge \mathbf{w}|}{%v + |\mathbf{w}|},\quad S_2 = \frac{|\mathbf{x} \wedge \mathbf{w}|}{|\mathbf{x}|},\quad \rho = %v`, beta, vigilance))
	p.question.Add(sheet.Say("Present these patterns in order:"), listed("x", patterns, 2)...)
	p.question.Add(sheet.Say("For each step give the unit that learns, and its new prototype."))
	return p
}
