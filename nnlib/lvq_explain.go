package nnlib

import "github.com/nnlab-go/nnlab/nnlib/sheet"

// LVQStep records one step of the second stage.
type LVQStep struct {
	Moment
	Contest
	Rule LVQRule
	// Class is the winner's class; the sample's is Label.
	Class string
	// RunnerUp and its class are set under LVQ21 and LVQ3. The sample is in the
	// window if Ratio, the nearer distance over the farther, is above Bound.
	RunnerUp      int
	RunnerUpClass string
	Ratio, Bound  float64
	// Moves has the updates. A negative rate repels.
	Moves []Move
}

func (l *lvq) Record(n, i int) (LVQStep, error) {
	layer, err := recordStep(l, n, i, &l.layer.record)
	classOf := func(j int) string { return l.classes.names[l.classes.ofUnit[j]] }
	s := LVQStep{Contest: layer.contest, Rule: l.recipe.Rule, Class: classOf(layer.contest.Winner), Moves: layer.moves}
	if s.Rule == LVQ21 || s.Rule == LVQ3 {
		s.RunnerUp = l.runnerUp
		s.RunnerUpClass = classOf(l.runnerUp)
		s.Ratio = l.ratio
		s.Bound = l.recipe.windowBound()
	}
	return s, err
}

// Explain writes the step as a worked solution.
func (s LVQStep) Explain() sheet.Solution {
	out := s.solution()
	s.Contest.explain(&out)
	updates := moveFormulas(s.Moves, s.sample())
	switch {
	case s.Rule == LVQ21 || s.Rule == LVQ3:
		s.explainBorder(&out, updates)
	case s.Class == s.Label:
		out.Add(sheet.Say("It has the sample's class, %s, so attract it: w ← w + η(x − w).", s.Label), updates...)
	default:
		out.Add(sheet.Say("Its class is %s and the sample's is %s, so repel it: w ← w − η(x − w).",
			s.Class, s.Label), updates...)
	}
	return out
}

func (s LVQStep) explainBorder(out *sheet.Solution, updates []sheet.Formula) {
	out.Add(sheet.Say("Its class is %s. The runner-up is unit %d, of class %s. The sample's class is %s.",
		s.Class, s.RunnerUp+1, s.RunnerUpClass, s.Label))
	switch first, second := s.Class == s.Label, s.RunnerUpClass == s.Label; {
	case first != second && len(s.Moves) > 0:
		out.Add(sheet.Say("One of the two is right, and the sample lies in the window between them."),
			sheet.Math(`\frac{d_1}{d_2} = %v > %v`, s.Ratio, s.Bound))
		out.Add(sheet.Say("Attract the right one and repel the wrong one."), updates...)
	case first != second:
		out.Add(sheet.Say("One of the two is right, but the sample lies outside the window between them, "+
			"so nothing moves."), sheet.Math(`\frac{d_1}{d_2} = %v \le %v`, s.Ratio, s.Bound))
	case len(s.Moves) > 0:
		out.Add(sheet.Say("Both are right, so attract both at the small rate εη."), updates...)
	default:
		out.Add(sheet.Say("The sample's class has no border between these two, so nothing moves."))
	}
}

func (s LVQStep) cells() []cell {
	after := s.Contest.after(s.Moves)
	action := sheet.Say("repel")
	if after == nil {
		action = sheet.Say("none")
	} else if s.Class == s.Label {
		action = sheet.Say("attract")
	}
	cells := append(s.row(cell{sheet.Say("class"), s.Label}), s.Contest.cells()...)
	return append(cells,
		cell{sheet.Say("its class"), s.Class},
		cell{sheet.Say("action"), action},
		cell{sheet.Say("new w"), after},
	)
}
