package nnlib

import (
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// CompetitiveStep records one step of competitive learning.
type CompetitiveStep struct {
	Moment
	Contest
	Rate float64
	// Moves has the winner's update and, under Leak, up to eleven others, in unit order.
	Moves []Move
	// Normalized has the winner's final weights under Normalize, and is otherwise nil.
	Normalized []float64
}

// Contest records how the winner of a sample was found.
type Contest struct {
	X []float64
	// Gaps lists the columns that the sample lacks. They count in no score, and X has the winner's own weights there.
	Gaps   []int `json:",omitempty"`
	Metric Metric
	// Scores has each unit's squared Euclidean distance, cosine, inner product or Manhattan distance.
	Scores []float64
	// Biases has each unit's bias under a conscience, and is otherwise nil.
	Biases []float64
	Winner int
	// Rivals has the winner and the few best units, which Explain works through.
	Rivals []Rival
}

// Rival is a unit with the weights that it brought to a contest.
type Rival struct {
	Unit    int
	Weights []float64
}

// Move records the update of one unit: After = Before + Rate·(x − Before).
type Move struct {
	Unit          int
	Rate          float64
	Before, After []float64
}

func (c *competitive) Record(n, i int) (CompetitiveStep, error) {
	layer, err := recordStep(c, n, i, &c.layer.record)
	s := CompetitiveStep{Contest: layer.contest, Rate: c.plan.rate.at(n), Moves: layer.moves}
	if c.recipe.Normalize {
		s.Normalized = c.layer.units.Unit(nil, s.Winner)
	}
	return s, err
}

// Explain writes the step as a worked solution.
func (s CompetitiveStep) Explain() sheet.Solution {
	out := s.solution()
	s.Contest.explain(&out)
	text := sheet.Say("Move the winner towards x, by w ← w + η(x − w). The other units stay.")
	if len(s.Moves) > 1 {
		text = sheet.Say("Move the winner towards x, by w ← w + η(x − w), and the losers a little.")
	}
	out.Add(text, moveFormulas(s.Moves, s.sample())...)
	if s.Normalized != nil {
		out.Add(sheet.Say("Scale it back to length 1."), sheet.Math(`\mathbf{w}_{%d} = %v`, s.Winner+1, s.Normalized))
	}
	return out
}

func (s CompetitiveStep) cells() []cell {
	after := s.Contest.after(s.Moves)
	if s.Normalized != nil {
		after = s.Normalized
	}
	return append(s.row(s.Contest.cells()...), symbolCell("η", s.Rate), cell{sheet.Say("new w"), after})
}

// sample returns X as it was presented, with a NaN in each gap.
func (c Contest) sample() []float64 {
	x := slices.Clone(c.X)
	for _, column := range c.Gaps {
		x[column] = math.NaN()
	}
	return x
}

// measured returns v without the columns of the gaps.
func (c Contest) measured(v []float64) []float64 { return rows.Measured(nil, v, c.sample()) }

func (c Contest) explain(out *sheet.Solution) {
	if c.Gaps != nil {
		out.Add(sheet.Say("The sample has no value in {2:column|columns} %s. "+
			"The units compete on the other columns, and move only in those.", unitList(c.Gaps), len(c.Gaps)))
	}
	var scores, biased []sheet.Formula
	for _, rival := range c.Rivals {
		j := rival.Unit
		scores = append(scores, c.score(j, c.measured(c.X), c.measured(rival.Weights)))
		if c.Biases == nil {
			continue
		}
		sign := "-"
		if c.Metric.isSimilarity() {
			sign = "+"
		}
		biased = append(biased, sheet.Math(`%s\quad %v %s %v = %v`,
			words(sheet.Say("unit %d:", j+1)), c.Scores[j], sign, sheet.Factor(c.Biases[j]), c.finalScore(j)))
	}
	find := map[Metric]sheet.Message{
		Euclidean: "Find each unit's squared distance to x = %v.",
		Cosine:    "Find each unit's cosine to x = %v.",
		Dot:       "Find each unit's inner product to x = %v.",
		Manhattan: "Find each unit's Manhattan distance to x = %v.",
	}
	text := sheet.Say(find[c.Metric], c.measured(c.X))
	if len(c.Rivals) < len(c.Scores) {
		text = sheet.Sentences(text, sheet.Say("These are the best of the %d.", len(c.Scores)))
	}
	out.Add(text, scores...)
	if biased != nil {
		out.Add(sheet.Say("The conscience favours the units that have won less than their share, "+
			"by the bias b = C(1/K − p)."), biased...)
	}
	out.Add(c.verdict())
}

func (c Contest) verdict() string {
	switch tied := c.tied(); {
	case len(tied) > 1 && c.Metric.isSimilarity():
		return sheet.Say("Units %s tie for the largest. The lowest number wins a tie: unit %d.",
			unitList(tied), c.Winner+1)
	case len(tied) > 1:
		return sheet.Say("Units %s tie for the smallest. The lowest number wins a tie: unit %d.",
			unitList(tied), c.Winner+1)
	case c.Metric.isSimilarity():
		return sheet.Say("Unit %d has the largest, and wins.", c.Winner+1)
	}
	return sheet.Say("Unit %d has the smallest, and wins.", c.Winner+1)
}

// tied returns the winner, and any units that scored exactly as well.
func (c Contest) tied() []int {
	return rows.Where(len(c.Scores), func(j int) bool { return c.finalScore(j) == c.finalScore(c.Winner) })
}

// finalScore is the score of unit j with any bias.
func (c Contest) finalScore(j int) float64 {
	switch {
	case c.Biases == nil:
		return c.Scores[j]
	case c.Metric.isSimilarity():
		return c.Scores[j] + c.Biases[j]
	}
	return c.Scores[j] - c.Biases[j]
}

func (c Contest) score(j int, x, w []float64) sheet.Formula {
	switch c.Metric {
	case Cosine:
		return sheet.Math(`\cos\angle(\mathbf{x}, \mathbf{w}_{%d}) = \frac{%v}{%v \cdot %v} = %v`,
			j+1, rows.Dot(x, w), rows.Length(x), rows.Length(w), c.Scores[j])
	case Dot:
		return sheet.Math(`\mathbf{x} \cdot \mathbf{w}_{%d} = %s%v`, j+1, terms(x, w, product), c.Scores[j])
	case Manhattan:
		gap := func(x, w float64) sheet.Formula { return sheet.Math(`|%v - %v|`, x, sheet.Factor(w)) }
		return sheet.Math(`\|\mathbf{x} - \mathbf{w}_{%d}\|_1 = %s%v`, j+1, terms(x, w, gap), c.Scores[j])
	}
	square := func(x, w float64) sheet.Formula { return sheet.Math(`(%v - %v)^2`, x, sheet.Factor(w)) }
	return sheet.Math(`\|\mathbf{x} - \mathbf{w}_{%d}\|^2 = %s%v`, j+1, terms(x, w, square), c.Scores[j])
}

// formulas writes the update, in symbols where the numbers would be too wide for a page.
func (m Move) formulas(x []float64) []sheet.Formula {
	sign, rate := "+", m.Rate
	if rate < 0 {
		sign = "-"
		rate = -rate
	}
	w := sheet.Math(`\mathbf{w}_{%d}`, m.Unit+1)
	update := sheet.Math(`%s \leftarrow %v %s %v\,[%v - %[2]v]`, w, m.Before, sign, rate, x)
	if rows.HasGap(x) { // write x − w, which is 0 in a gap
		difference := make([]float64, len(x))
		for c, v := range x {
			if !math.IsNaN(v) {
				difference[c] = v - m.Before[c]
			}
		}
		update = sheet.Math(`%s \leftarrow %v %s %v\,%v`, w, m.Before, sign, rate, difference)
	}
	if len(update.String()) > 110 {
		update = sheet.Math(`%s \leftarrow %[1]s %s %v\,(\mathbf{x} - %[1]s)`, w, sign, rate)
	}
	return equals(update, m.After)
}

func moveFormulas(moves []Move, x []float64) (formulas []sheet.Formula) {
	for _, m := range moves {
		formulas = append(formulas, m.formulas(x)...)
	}
	return formulas
}

// cells has the sample, the scores of a small layer, and the winner.
func (c Contest) cells() []cell {
	cells := []cell{symbolCell("x", c.sample())}
	if len(c.Scores) <= mostTerms {
		symbol := optionName(c.Metric, []string{"d%d²", "cos %d", "x·w%d", "d%d"})
		for j, score := range c.Scores {
			cells = append(cells, symbolCell(fmt.Sprintf(symbol, j+1), score))
		}
	}
	return append(cells, cell{sheet.Say("winner"), c.Winner + 1})
}

// after returns the winner's new weights, or nil if it did not move.
func (c Contest) after(moves []Move) any {
	for _, m := range moves {
		if m.Unit == c.Winner {
			return m.After
		}
	}
	return nil
}
