package nnlib

import (
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/internal/vector"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// CustomStep records what a Custom rule did for one sample.
type CustomStep struct {
	Moment
	X, Targets   []float64
	Rate, Radius float64
	// Notes has the lines that the rule added.
	Notes []string
	// Moved counts the units that changed. Changes has them, or the twelve that moved farthest, in unit order.
	Moved   int
	Changes []Change
}

// Change records the weights of a unit on either side of a step.
type Change struct {
	Unit          int
	Before, After []float64
}

func (c *custom) Record(n, i int) (CustomStep, error) {
	before := c.w.Clone()
	s, err := recordStep(c, n, i, &c.record)
	s.X = slices.Clone(c.plan.x.Row(i))
	if targets := c.plan.data.Targets; targets != nil {
		s.Targets = slices.Clone(targets.RawRowView(i))
	}
	s.Rate = c.plan.rate.at(n)
	s.Radius = c.radius.at(n)
	moved := rows.Where(c.w.N, func(j int) bool { return !slices.Equal(before.Row(j), c.w.Row(j)) })
	s.Moved = len(moved)
	farthest := rows.Lowest(len(moved), mostMoves, func(k int) float64 {
		return -rows.SquaredDistance(before.Row(moved[k]), c.w.Row(moved[k]))
	})
	for _, j := range rows.Pick(moved, farthest) {
		change := Change{Unit: j, Before: slices.Clone(before.Row(j)), After: slices.Clone(c.w.Row(j))}
		s.Changes = append(s.Changes, change)
	}
	return s, err
}

// Explain writes the step as a worked solution, with the rule's notes.
func (s CustomStep) Explain() sheet.Solution {
	out := s.solution()
	if s.Targets == nil {
		out.Add(sheet.Say("Present x = %v, with η = %v.", s.X, s.Rate))
	} else {
		out.Add(sheet.Say("Present x = %v and its target T = %v, with η = %v.", s.X, numberOrVector(s.Targets), s.Rate))
	}
	for _, note := range s.Notes {
		out.Add(note)
	}
	var updates []sheet.Formula
	for _, c := range s.Changes {
		delta := slices.Clone(c.After)
		vector.AddScaled(delta, -1, c.Before)
		update := sheet.Math(`\mathbf{w}_{%d} \leftarrow %v + %v`, c.Unit+1, c.Before, delta)
		updates = append(updates, equals(update, c.After)...)
	}
	switch {
	case s.Moved == 0:
		out.Add(sheet.Say("The rule changes nothing."))
	case s.Moved > len(s.Changes):
		out.Add(sheet.Say("The rule changes %v units. These %d move farthest.", s.Moved, len(s.Changes)), updates...)
	default:
		out.Add(sheet.Say("The rule changes %v {unit|units}.", s.Moved), updates...)
	}
	return out
}

func (s CustomStep) cells() []cell {
	var unit, after any
	farthest := -1.0
	for _, c := range s.Changes {
		if move := rows.SquaredDistance(c.Before, c.After); move > farthest {
			farthest = move
			unit = c.Unit + 1
			after = c.After
		}
	}
	return s.row(
		symbolCell("x", s.X),
		symbolCell("η", s.Rate),
		cell{sheet.Say("units moved"), s.Moved},
		cell{sheet.Say("moved most"), unit},
		cell{sheet.Say("its new w"), after},
	)
}
