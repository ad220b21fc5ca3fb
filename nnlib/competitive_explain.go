package nnlib

import "github.com/nnlab-go/nnlab/nnlib/sheet"

// Explain writes the step as a worked solution.
func (s CompetitiveStep) Explain() sheet.Solution {
	out := s.solution()
	s.explain(&out)
	text := "Move the winner towards x, by w ← w + η(x − w). The other units stay."
	if len(s.Moves) > 1 {
		text = "Move the winner towards x, by w ← w + η(x − w), and the losers a little."
	}
	out.Add(text, moveFormulas(s.Moves, s.X)...)
	if s.Normalized != nil {
		out.Add("Scale it back to length 1.", sheet.Math(`\mathbf{w}_{%d} = %v`, s.Winner+1, s.Normalized))
	}
	return out
}

func (s CompetitiveStep) cells() []cell {
	after := s.after(s.Moves)
	if s.Normalized != nil {
		after = s.Normalized
	}
	return s.row(append(s.Contest.cells(), cell{"η", s.Rate}, cell{"new w", after})...)
}
