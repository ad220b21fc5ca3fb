package nnlib

import (
	"fmt"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Explain writes the step as a worked solution.
func (s LVQStep) Explain() sheet.Solution {
	out := s.solution()
	s.explain(&out)
	updates := moveFormulas(s.Moves, s.X)
	if s.Rule == LVQ1 || s.Rule == OLVQ1 {
		if s.Class == s.Label {
			out.Add(fmt.Sprintf("It has the sample's class, %s, so attract it: w ← w + η(x − w).", s.Label), updates...)
		} else {
			out.Add(fmt.Sprintf("Its class is %s and the sample's is %s, so repel it: w ← w − η(x − w).", s.Class, s.Label), updates...)
		}
		return out
	}
	out.Add(fmt.Sprintf("Its class is %s. The runner-up is unit %d, of class %s. The sample's class is %s.", s.Class, s.RunnerUp+1, s.RunnerUpClass, s.Label))
	switch first, second := s.Class == s.Label, s.RunnerUpClass == s.Label; {
	case first != second && len(s.Moves) > 0:
		out.Add("One of the two is right, and the sample lies in the window between them.", sheet.Math(`\frac{d_1}{d_2} = %v > %v`, s.Ratio, s.Bound))
		out.Add("Attract the right one and repel the wrong one.", updates...)
	case first != second:
		out.Add("One of the two is right, but the sample lies outside the window between them, so nothing moves.", sheet.Math(`\frac{d_1}{d_2} = %v \le %v`, s.Ratio, s.Bound))
	case len(s.Moves) > 0:
		out.Add("Both are right, so attract both at the small rate εη.", updates...)
	default:
		out.Add("The sample's class has no border between these two, so nothing moves.")
	}
	return out
}

func (s LVQStep) cells() []cell {
	action := "none"
	for _, m := range s.Moves {
		if m.Unit == s.Winner && s.Class == s.Label {
			action = "attract"
		} else if m.Unit == s.Winner {
			action = "repel"
		}
	}
	cells := append([]cell{{"class", s.Label}}, s.Contest.cells()...)
	return s.row(append(cells, cell{"its class", s.Class}, cell{"action", action}, cell{"new w", s.after(s.Moves)})...)
}
