package nnlib

import (
	"fmt"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Explain writes the step as a worked solution.
func (s SOMStep) Explain() sheet.Solution {
	out := s.solution()
	s.explain(&out)
	var reached []int
	for j, h := range s.Strengths {
		if h > 0 {
			reached = append(reached, j)
		}
	}
	place := ""
	if row, col := s.Grid.cell(s.Winner); s.Grid.Rows > 1 && s.Grid.Cols > 1 {
		place = fmt.Sprintf("It stands in row %d, column %d. ", row+1, col+1)
	}
	if s.Neighborhood == Bubble || s.Radius == 0 {
		out.Add(fmt.Sprintf("%sIts neighbourhood of radius %s holds %s, for which h = 1.", place, sheet.Number(s.Radius), unitList(reached)))
	} else {
		var strengths []sheet.Formula
		for _, m := range s.Moves {
			strengths = append(strengths, sheet.Math(`h_{%d} = \exp\left(-\frac{%v}{2 \cdot %v^2}\right) = %v,\quad \eta h_{%[1]d} = %[5]v`,
				m.Unit+1, s.Grid.squaredDistance(s.Winner, m.Unit), sheet.Factor(s.Radius), s.Strengths[m.Unit], m.Rate))
		}
		out.Add(place+"A unit at lattice distance d from it has the strength h = exp(−d²/2σ²).", strengths...)
	}
	text := fmt.Sprintf("Move the units by w ← w + ηh(x − w), with η = %s.", sheet.Number(s.Rate))
	if len(s.Moves) == mostMoves && len(reached) > mostMoves {
		text += fmt.Sprintf(" These are %d of the %d that move.", len(s.Moves), len(reached))
	}
	out.Add(text, moveFormulas(s.Moves, s.X)...)
	return out
}

func (s SOMStep) cells() []cell {
	return s.row(append(s.Contest.cells(), cell{"η", s.Rate}, cell{"radius", s.Radius}, cell{"winner's new w", s.after(s.Moves)})...)
}

// Explain writes the epoch as a worked solution.
func (s BatchSOMStep) Explain() sheet.Solution {
	out := s.solution()
	var hits []float64
	var means []sheet.Formula
	for j := range min(len(s.Hits), mostLines) {
		if s.Totals[j] == 0 {
			means = append(means, sheet.Math(`\mathbf{w}_{%d} \text{ stays at } %v`, j+1, s.After[j]))
		} else {
			means = append(means, equals(sheet.Math(`\mathbf{w}_{%d} \leftarrow \frac{%v}{%v}`, j+1, s.Sums[j], s.Totals[j]), sheet.Math(`%v`, s.After[j]))...)
		}
	}
	for _, n := range s.Hits {
		hits = append(hits, float64(n))
	}
	out.Add("Find the winner of every sample. The numbers of samples that the units win are " + sheet.Vector(hits) + ".")
	out.Add(fmt.Sprintf("Set each unit to Σhx / Σh over all samples, where h is its strength in the %v neighbourhood, of radius %s, round the sample's winner.%s",
		s.Neighborhood, sheet.Number(s.Radius), firstOf(len(s.Hits))), means...)
	return out
}

func (s BatchSOMStep) cells() []cell {
	winners, most := 0, 0
	for _, hits := range s.Hits {
		winners, most = winners+min(hits, 1), max(most, hits)
	}
	return s.row(cell{"radius", s.Radius}, cell{"units that won", winners}, cell{"most samples won", most})
}

// Explain writes the step as a worked solution.
func (s DSOMStep) Explain() sheet.Solution {
	out := s.solution()
	s.explain(&out)
	out.Add("Move the weights towards x, at a rate that falls with the lattice distance from the winner. These units move most.", moveFormulas(s.Moves, s.X)...)
	var drifts []sheet.Formula
	for _, m := range s.Drifts {
		drifts = append(drifts, equals(sheet.Math(`\mathbf{p}_{%d} \leftarrow %v + %v\,[%v - %[2]v]`, m.Unit+1, m.Before, m.Rate, s.Target), sheet.Math(`%v`, m.After))...)
	}
	out.Add("Move the positions towards the winner's. The rate is highest for a unit that is already near it, and about as far from x as it is.", drifts...)
	return out
}

func (s DSOMStep) cells() []cell {
	return s.row(append(s.Contest.cells(), cell{"winner's new w", s.after(s.Moves)}, cell{"winner's position", s.Target})...)
}
