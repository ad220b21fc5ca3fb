package nnlib

import (
	"fmt"
	"strings"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// mostTerms is the longest sum that a worked solution writes out, and mostLines its longest list.
const (
	mostTerms = 4
	mostLines = 12
)

// terms writes the sum of a term for each pair of components, followed by " = ", or nothing if it is long.
func terms(a, b []float64, term func(a, b float64) sheet.Formula) string {
	if len(a) > mostTerms || len(a) != len(b) {
		return ""
	}
	parts := make([]string, len(a))
	for i := range a {
		parts[i] = string(term(a[i], b[i]))
	}
	return strings.Join(parts, " + ") + " = "
}

func product(a, b float64) sheet.Formula {
	return sheet.Math(`%v \cdot %v`, sheet.Factor(a), sheet.Factor(b))
}

// unitList writes a list of units, counted from 1.
func unitList(units []int) string {
	var names []string
	for _, j := range units[:min(len(units), mostLines)] {
		names = append(names, fmt.Sprint(j+1))
	}
	if len(units) > mostLines {
		names = append(names, "…")
	}
	if len(units) == 1 {
		return "unit " + names[0]
	}
	return "units " + strings.Join(names, ", ")
}

func (c Contest) explain(s *sheet.Solution) {
	measure, best := "squared distance", "smallest"
	switch c.Metric {
	case Cosine:
		measure, best = "cosine", "largest"
	case Dot:
		measure, best = "inner product", "largest"
	case Manhattan:
		measure = "Manhattan distance"
	}
	var scores, biased []sheet.Formula
	for _, rival := range c.rivals {
		scores = append(scores, c.score(rival.Unit, rival.Before))
		if j := rival.Unit; c.Biases != nil && best == "smallest" {
			biased = append(biased, sheet.Math(`\text{unit %d:}\quad %v - %v = %v`, j+1, c.Scores[j], sheet.Factor(c.Biases[j]), c.Scores[j]-c.Biases[j]))
		} else if c.Biases != nil {
			biased = append(biased, sheet.Math(`\text{unit %d:}\quad %v + %v = %v`, j+1, c.Scores[j], sheet.Factor(c.Biases[j]), c.Scores[j]+c.Biases[j]))
		}
	}
	text := fmt.Sprintf("Find each unit's %s to x = %s.", measure, sheet.Vector(c.X))
	if len(c.rivals) < len(c.Scores) {
		text += fmt.Sprintf(" These are the best of the %d.", len(c.Scores))
	}
	s.Add(text, scores...)
	if biased != nil {
		s.Add("The conscience favours the units that have won less than their share, by the bias b = C(1/K − p).", biased...)
	}
	s.Add(fmt.Sprintf("Unit %d has the %s, and wins.", c.Winner+1, best))
}

func (c Contest) score(j int, w []float64) sheet.Formula {
	switch c.Metric {
	case Cosine:
		return sheet.Math(`\cos\angle(\mathbf{x}, \mathbf{w}_{%d}) = \frac{%v}{%v \cdot %v} = %v`,
			j+1, nearest.Dot(c.X, w), nearest.Length(c.X), nearest.Length(w), c.Scores[j])
	case Dot:
		return sheet.Math(`\mathbf{x} \cdot \mathbf{w}_{%d} = %s%v`, j+1, terms(c.X, w, product), c.Scores[j])
	case Manhattan:
		gap := func(x, w float64) sheet.Formula { return sheet.Math(`|%v - %v|`, x, sheet.Factor(w)) }
		return sheet.Math(`\|\mathbf{x} - \mathbf{w}_{%d}\|_1 = %s%v`, j+1, terms(c.X, w, gap), c.Scores[j])
	}
	square := func(x, w float64) sheet.Formula { return sheet.Math(`(%v - %v)^2`, x, sheet.Factor(w)) }
	return sheet.Math(`\|\mathbf{x} - \mathbf{w}_{%d}\|^2 = %s%v`, j+1, terms(c.X, w, square), c.Scores[j])
}

// formulas writes the update, on two lines where one would be too wide for a page.
func (m Move) formulas(x []float64) []sheet.Formula {
	sign, rate := "+", m.Rate
	if rate < 0 {
		sign, rate = "-", -rate
	}
	update := sheet.Math(`\mathbf{w}_{%d} \leftarrow %v %s %v\,[%v - %[2]v]`, m.Unit+1, m.Before, sign, rate, x)
	if len(update.String()) > 110 {
		update = sheet.Math(`\mathbf{w}_{%d} \leftarrow \mathbf{w}_{%[1]d} %s %v\,(\mathbf{x} - \mathbf{w}_{%[1]d})`, m.Unit+1, sign, rate)
	}
	return equals(update, sheet.Math(`%v`, m.After))
}

// equals writes "left = right", on two lines where one would be too wide for a page.
func equals(left, right sheet.Formula) []sheet.Formula {
	if whole := left + " = " + right; len([]rune(whole.String())) <= 80 {
		return []sheet.Formula{whole}
	}
	return []sheet.Formula{left, `\quad = ` + right}
}

func moveFormulas(moves []Move, x []float64) (formulas []sheet.Formula) {
	for _, m := range moves {
		formulas = append(formulas, m.formulas(x)...)
	}
	return formulas
}

// cells starts a table row with the sample, the scores of a small layer, and the winner.
func (c Contest) cells() []cell {
	cells := []cell{{"x", c.X}}
	if len(c.Scores) <= mostTerms {
		for j, score := range c.Scores {
			cells = append(cells, cell{fmt.Sprintf(optionName(c.Metric, []string{"d%d²", "cos %d", "x·w%d", "d%d"}), j+1), score})
		}
	}
	return append(cells, cell{"winner", c.Winner + 1})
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
