package nnlib

import (
	"fmt"
	"strings"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// bitString writes a binary pattern compactly. A long one is cut short.
func bitString(x []float64) string {
	const longest = 32
	var b strings.Builder
	for _, v := range x[:min(len(x), longest)] {
		b.WriteString(sheet.Number(v))
	}
	if len(x) > longest {
		b.WriteString("…")
	}
	return b.String()
}

func bitFormula(x []float64) string {
	return `\mathtt{` + strings.ReplaceAll(bitString(x), "…", `\dots`) + `}`
}

// explain writes the search. scores gives the formulas for S1 and S2 of attempt k, and note any words about its unit.
func (s Search) explain(out *sheet.Solution, scores func(a Attempt) (s1, s2 sheet.Formula), note func(k int) string) {
	if len(s.Tried) == 0 && s.New {
		out.Add(fmt.Sprintf("No unit has won before, so unit %d takes it.", s.Winner+1))
		return
	}
	for k, a := range s.Tried {
		if skipped := len(s.Tried) - 1 - mostRivals; skipped > 1 && k >= mostRivals && k < len(s.Tried)-1 {
			if k == mostRivals {
				out.Add(fmt.Sprintf("The next %d units are reset too.", skipped))
			}
			continue
		}
		s1, s2 := scores(a)
		sign, verdict := `\ge`, "It passes the vigilance test, and resonates."
		if a.WrongClass {
			verdict = "It passes the test but has the wrong class. Match tracking raises ρ just past its S2, and resets it."
		} else if a.Reset {
			sign, verdict = "<", "It fails the vigilance test, and is reset."
		}
		out.Add(fmt.Sprintf("Of the enabled units, unit %d%s has the largest S1. %s", a.Unit+1, note(k), verdict),
			s1, s2+sheet.Math(` %s \rho = %v`, sign, a.Vigilance))
	}
	s.explainFailure(out)
}

func (s Search) explainFailure(out *sheet.Solution) {
	if s.New {
		out.Add(fmt.Sprintf("No enabled unit is left, so the unused unit %d takes the sample.", s.Winner+1))
	} else if s.Winner < 0 {
		out.Add("No unit is left that could take the sample, so it is rejected and nothing is learned.")
	}
}

func noNote(int) string { return "" }

// ratios writes the two scores of ART 1 and Fuzzy ART.
func (a Attempt) ratios(x, constant string, sizeX, beta float64) (s1, s2 sheet.Formula) {
	both := fmt.Sprintf(`|\mathbf{%s} \wedge \mathbf{w}_{%d}|`, x, a.Unit+1)
	return sheet.Math(`S_1 = \frac{%s}{%s + |\mathbf{w}_{%d}|} = \frac{%v}{%v + %v} = %v`, both, constant, a.Unit+1, a.Overlap, beta, a.Size, a.S1),
		sheet.Math(`S_2 = \frac{%s}{|\mathbf{%s}|} = \frac{%v}{%v} = %v`, both, x, a.Overlap, sizeX, a.S2)
}

// explainAnd writes ART 1's learning, with the three patterns under one another.
func (s Search) explainAnd(out *sheet.Solution) {
	if s.New {
		out.Add("Its weights are all ones, so w ∧ x is x itself.", sheet.Math(`\mathbf{w}_{%d} \leftarrow %s`, s.Winner+1, bitFormula(s.After)))
	} else if s.Winner >= 0 {
		out.Add("It keeps only the ones that it shares with x.",
			sheet.Math(`%s \quad \mathbf{w}_{%d}`, bitFormula(s.Before), s.Winner+1),
			sheet.Math(`%s \quad \mathbf{x}`, bitFormula(s.X)),
			sheet.Math(`%s \quad \mathbf{w}_{%d} \leftarrow \mathbf{w}_{%[2]d} \wedge \mathbf{x}`, bitFormula(s.After), s.Winner+1))
	}
}

// cells lists the units that were tried, with their scores, and the outcome.
func (s Search) cells(m Moment) []cell {
	var units, s1, s2 []float64
	resets := 0
	for _, a := range s.Tried {
		units, s1, s2 = append(units, float64(a.Unit+1)), append(s1, a.S1), append(s2, a.S2)
		if a.Reset {
			resets++
		}
	}
	list := func(v []float64) string { return strings.Trim(sheet.Vector(v), "()") }
	return s.outcome(m, cell{"units tried", list(units)}, cell{"S1", list(s1)}, cell{"S2", list(s2)}, cell{"resets", resets})
}

func (s Search) outcome(m Moment, search ...cell) []cell {
	var winner any = s.Winner + 1
	outcome := "resonates"
	if s.New {
		outcome = "new unit"
	} else if s.Winner < 0 {
		winner, outcome = nil, "rejected"
	}
	return m.row(append(append([]cell{{"label", m.Label}}, search...), cell{"winner", winner}, cell{"outcome", outcome})...)
}

// Explain writes the search as a worked solution.
func (s ART1Step) Explain() sheet.Solution {
	out := s.solution()
	out.Add("Present the pattern.", sheet.Math(`\mathbf{x} = %s,\quad |\mathbf{x}| = %v`, bitFormula(s.X), sum(s.X)))
	s.explain(&out, func(a Attempt) (s1, s2 sheet.Formula) {
		if s.Hamming {
			return sheet.Math(`S_1 = -H = -(%v + %v - 2 \cdot %v) = %v`, sum(s.X), a.Size, a.Overlap, a.S1),
				sheet.Math(`S_2 = 1 - \frac{H}{P} = 1 - \frac{%v}{%d} = %v`, -a.S1, len(s.X), a.S2)
		}
		return a.ratios("x", `\beta`, sum(s.X), s.Beta)
	}, noNote)
	s.explainAnd(&out)
	return out
}

func (s ART1Step) cells() []cell { return s.Search.cells(s.Moment) }

// Explain writes the signals as a worked solution.
func (s ART1NetworkStep) Explain() sheet.Solution {
	out := s.solution()
	out.Add("Present the pattern at F0.", sheet.Math(`\mathbf{x} = %s`, bitFormula(s.X)))
	for _, r := range s.Rounds[:min(len(s.Rounds), mostRivals)] {
		out.Add(fmt.Sprintf("F2 is silent, so the gain is on and F1 copies x. Unit %d of F2 gets the largest input.", r.Winner+1),
			sheet.Math(`G = %v,\quad \mathbf{u} = %s`, r.Up.Gain, bitFormula(r.Up.U)), sheet.Math(`\text{net} = %v`, r.Net))
		sign, reset, verdict := `\ge`, 0, "Enough is left, so R stays off: resonance."
		if r.Reset {
			sign, reset, verdict = "<", 1, "Too little is left, so R fires and disables the winner."
		}
		out.Add("The winner turns the gain off and sends its prototype t down. By the 2/3 rule, F1 stays on only where both x and t are. "+verdict,
			sheet.Math(`G = %v,\quad \mathbf{t} = %s`, r.Down.Gain, bitFormula(r.Down.TopDown)), sheet.Math(`\mathbf{u} = %s`, bitFormula(r.Down.U)),
			sheet.Math(`\frac{|\mathbf{u}|}{|\mathbf{x}|} = \frac{%v}{%v} %s \rho = %v \quad\Rightarrow R = %d`, sum(r.Down.U), sum(s.X), sign, s.Vigilance, reset))
	}
	if more := len(s.Rounds) - mostRivals; more > 0 {
		out.Add("It takes " + sheet.Count(more, "more round") + " of the same kind.")
	}
	s.explainFailure(&out)
	s.explainAnd(&out)
	return out
}

func (s ART1NetworkStep) cells() []cell {
	var winners, left, resets []string
	for _, r := range s.Rounds[:min(len(s.Rounds), mostLines)] {
		reset := "0"
		if r.Reset {
			reset = "1"
		}
		winners, left, resets = append(winners, fmt.Sprint(r.Winner+1)), append(left, sheet.Number(sum(r.Down.U))), append(resets, reset)
	}
	return s.outcome(s.Moment, cell{"|x|", sum(s.X)}, cell{"F2 winners", strings.Join(winners, ", ")}, cell{"|u|", strings.Join(left, ", ")}, cell{"R", strings.Join(resets, ", ")})
}

// Explain writes the search as a worked solution.
func (s ART2Step) Explain() sheet.Solution {
	out := s.solution()
	out.Add("F1 scales x = "+sheet.Vector(s.X)+" to length 1 and drops its noise.", sheet.Math(`\mathbf{u} = %v`, s.U))
	s.explain(&out, func(a Attempt) (s1, s2 sheet.Formula) {
		return sheet.Math(`S_1 = \mathbf{b}_{%d} \cdot \mathbf{u} = %v`, a.Unit+1, a.S1),
			sheet.Math(`S_2 = \|\mathbf{r}\| = \frac{\|\mathbf{u} + c\,\mathbf{p}\|}{\|\mathbf{u}\| + c\,\|\mathbf{p}\|} = %v`, a.S2)
	}, noNote)
	if s.Winner >= 0 {
		out.Add(fmt.Sprintf("Its weights move towards u/(1 − d), in %s.", sheet.Count(s.Updates, "update")), sheet.Math(`\mathbf{t}_{%d} \leftarrow %v`, s.Winner+1, s.After))
	}
	return out
}

func (s ART2Step) cells() []cell { return s.Search.cells(s.Moment) }

// Explain writes the search as a worked solution.
func (s FuzzyARTStep) Explain() sheet.Solution {
	out := s.solution()
	out.Add("Code the sample a with its complement.", sheet.Math(`\mathbf{I} = (\mathbf{a},\, 1 - \mathbf{a}) = %v`, s.X))
	s.explain(&out, func(a Attempt) (s1, s2 sheet.Formula) { return a.ratios("I", `\alpha`, sum(s.X), s.Alpha) }, func(k int) string {
		if s.Classes == nil {
			return ""
		}
		return ", of class " + s.Classes[k] + ","
	})
	switch {
	case s.Conflict:
		out.Add("The labels conflict: a category of another class is this very point.")
	case s.New:
		out.Add("Its box is the point itself.", sheet.Math(`\mathbf{w}_{%d} \leftarrow \mathbf{I} = %v`, s.Winner+1, s.After))
	case s.Winner >= 0:
		out.Add(fmt.Sprintf("Its box grows towards the sample, by w ← β(I ∧ w) + (1 − β)w with β = %s.", sheet.Number(s.Rate)),
			sheet.Math(`\mathbf{w}_{%d} = %v`, s.Winner+1, s.Before), sheet.Math(`\mathbf{w}_{%d} \leftarrow %v`, s.Winner+1, s.After))
	}
	return out
}

func (s FuzzyARTStep) cells() []cell { return s.Search.cells(s.Moment) }
