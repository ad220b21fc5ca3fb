package nnlib

import (
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// SOMStep records one step of a map.
type SOMStep struct {
	Moment
	Contest
	Grid         Grid
	Neighborhood Neighborhood
	Rate, Radius float64
	// Strengths has h for every unit.
	Strengths []float64
	// Moves has the updates of the units, or of the twelve that are pulled hardest, in unit order.
	Moves []Move
}

func (s *som) Record(n, i int) (SOMStep, error) {
	layer, err := recordStep(s, n, i, &s.layer.record)
	radius := s.radius.at(n)
	return SOMStep{
		Contest:      layer.contest,
		Grid:         s.recipe.grid(),
		Neighborhood: s.recipe.Neighborhood,
		Rate:         s.plan.rate.at(n),
		Radius:       radius,
		Strengths:    slices.Clone(s.neighborhood.around(layer.contest.Winner, radius, 1)),
		Moves:        layer.moves,
	}, err
}

// Explain writes the step as a worked solution.
func (s SOMStep) Explain() sheet.Solution {
	out := s.solution()
	s.Contest.explain(&out)
	reached := rows.Where(len(s.Strengths), func(j int) bool { return s.Strengths[j] > 0 })
	var place string
	if row, col := s.Grid.lattice().Cell(s.Winner); s.Grid.Rows > 1 && s.Grid.Cols > 1 {
		place = sheet.Say("It stands in row %d, column %d.", row+1, col+1)
	}
	if s.Neighborhood == Bubble || s.Radius == 0 {
		out.Add(sheet.Sentences(place, sheet.Say("Its neighbourhood of radius %v holds {3:unit|units} %s, for which h = 1.",
			s.Radius, unitList(reached), len(reached))))
	} else {
		var strengths []sheet.Formula
		for _, m := range s.Moves {
			strengths = append(strengths, sheet.Math(
				`h_{%d} = \exp\left(-\frac{%v}{2 \cdot %v^2}\right) = %v,\quad \eta h_{%[1]d} = %[5]v`, m.Unit+1,
				s.Grid.lattice().SquaredDistance(s.Winner, m.Unit), sheet.Factor(s.Radius),
				s.Strengths[m.Unit], m.Rate))
		}
		rule := sheet.Say("A unit at lattice distance d from it has the strength h = exp(−d²/2σ²).")
		out.Add(sheet.Sentences(place, rule), strengths...)
	}
	text := sheet.Say("Move the units by w ← w + ηh(x − w), with η = %v.", s.Rate)
	if len(s.Moves) == mostMoves && len(reached) > mostMoves {
		text = sheet.Sentences(text, sheet.Say("These are %d of the %d that move.", len(s.Moves), len(reached)))
	}
	out.Add(text, moveFormulas(s.Moves, s.sample())...)
	return out
}

func (s SOMStep) cells() []cell {
	return append(s.row(s.Contest.cells()...),
		symbolCell("η", s.Rate),
		cell{sheet.Say("radius"), s.Radius},
		cell{sheet.Say("winner's new w"), s.Contest.after(s.Moves)},
	)
}

// BatchSOMStep records one epoch of a batch map.
type BatchSOMStep struct {
	Moment
	Neighborhood Neighborhood
	Radius       float64
	// Hits counts the samples that each unit won.
	Hits []int
	// A unit's weights After are its row of Sums, Σhx, over its Totals entry, Σh. With a total of 0 it stays.
	Sums   [][]float64
	Totals []float64
	After  [][]float64
	// ColumnTotals is nil unless the data has gaps. It then takes the place of Totals, with a Σh for each column.
	ColumnTotals [][]float64 `json:",omitempty"`
}

func (s *batchSOM) Record(n, i int) (BatchSOMStep, error) {
	step, err := recordStep(s, n, i, &s.record)
	step.Neighborhood = s.recipe.Neighborhood
	step.Radius = s.radius.at(n)
	step.After = s.Weights().Split()
	return step, err
}

func (s *BatchSOMStep) addUnit(hits int, sum []float64, total float64, totals []float64) {
	if s != nil {
		s.Hits = append(s.Hits, hits)
		s.Sums = append(s.Sums, slices.Clone(sum))
		s.Totals = append(s.Totals, total)
		if totals != nil {
			s.ColumnTotals = append(s.ColumnTotals, slices.Clone(totals))
		}
	}
}

// Explain writes the epoch as a worked solution.
func (s BatchSOMStep) Explain() sheet.Solution {
	out := s.solution()
	var means []sheet.Formula
	for j := range min(len(s.Hits), mostLines) {
		if s.Totals[j] == 0 {
			means = append(means, sheet.Math(`\mathbf{w}_{%d} %s %v`, j+1, words(" "+sheet.Say("stays at")+" "), s.After[j]))
			continue
		}
		total := any(s.Totals[j])
		if s.ColumnTotals != nil {
			total = s.ColumnTotals[j]
		}
		mean := sheet.Math(`\mathbf{w}_{%d} \leftarrow \frac{%v}{%v}`, j+1, s.Sums[j], total)
		means = append(means, equals(mean, s.After[j])...)
	}
	out.Add(sheet.Say("Find the winner of every sample. The numbers of samples that the units win are %v.",
		asVector(s.Hits)))
	rule := sheet.Say("Set each unit to Σhx / Σh over all samples, where h is its strength "+
		"in the %s neighbourhood, of radius %v, round the sample's winner.", s.Neighborhood, s.Radius)
	out.Add(sheet.Sentences(rule, columnByColumn(s.ColumnTotals), firstOf(len(s.Hits))), means...)
	return out
}

func (s BatchSOMStep) cells() []cell {
	winners, most := 0, 0
	for _, hits := range s.Hits {
		winners += min(hits, 1)
		most = max(most, hits)
	}
	return s.row(
		cell{sheet.Say("radius"), s.Radius},
		cell{sheet.Say("units that won"), winners},
		cell{sheet.Say("most samples won"), most},
	)
}

// DSOMStep records one step of a double map.
type DSOMStep struct {
	Moment
	Contest
	// Target is the winner's position.
	Target []float64
	// Moves and Drifts have the twelve strongest updates of the weights and of the positions.
	Moves, Drifts []Move
}

func (d *dsom) Record(n, i int) (DSOMStep, error) {
	var plane layerRecord
	d.plane.record = &plane
	layer, err := recordStep(d, n, i, &d.layer.record)
	d.plane.record = nil
	target := slices.Clone(d.target)
	return DSOMStep{Contest: layer.contest, Target: target, Moves: layer.moves, Drifts: plane.moves}, err
}

// Explain writes the step as a worked solution.
func (s DSOMStep) Explain() sheet.Solution {
	out := s.solution()
	s.Contest.explain(&out)
	out.Add(sheet.Say("Move the weights towards x, at a rate that falls with the lattice distance from the winner. "+
		"These units move most."), moveFormulas(s.Moves, s.sample())...)
	var drifts []sheet.Formula
	for _, m := range s.Drifts {
		drift := sheet.Math(`\mathbf{p}_{%d} \leftarrow %v + %v\,[%v - %[2]v]`, m.Unit+1, m.Before, m.Rate, s.Target)
		drifts = append(drifts, equals(drift, m.After)...)
	}
	out.Add(sheet.Say("Move the positions towards the winner's. "+
		"The rate is highest for a unit that is already near it, and about as far from x as it is."), drifts...)
	return out
}

func (s DSOMStep) cells() []cell {
	return append(s.row(s.Contest.cells()...),
		cell{sheet.Say("winner's new w"), s.Contest.after(s.Moves)},
		cell{sheet.Say("winner's position"), s.Target},
	)
}
