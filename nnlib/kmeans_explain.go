package nnlib

import (
	"fmt"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Explain writes the epoch as a worked solution.
func (s KMeansStep) Explain() sheet.Solution {
	out := s.solution()
	var centres, samples, means []sheet.Formula
	for j := range min(len(s.Before), mostLines) {
		centres = append(centres, sheet.Math(`\mathbf{c}_{%d} = %v`, j+1, s.Before[j]))
		means = append(means, equals(sheet.Math(`\mathbf{c}_{%d} \leftarrow \frac{%v}{%d}`, j+1, s.Sums[j], s.Sizes[j]), sheet.Math(`%v`, s.After[j]))...)
	}
	text := "Give each sample to its nearest centre."
	for i, c := range s.Contests {
		score := optionName(c.Metric, []string{"d^2", `\cos`, `\mathbf{x} \cdot \mathbf{c}`, "d"})
		samples = append(samples, sheet.Math(`\mathbf{x}_{%d} = %v:\quad %s = %v \Rightarrow \text{cluster %d}`, i+1, c.X, score, c.Scores, c.Winner+1))
		text = "Measure each sample against every centre, and give it to the nearest."
	}
	out.Add("The centres stand at:"+firstOf(len(s.Before)), centres...)
	out.Add(text, samples...)
	changed := fmt.Sprintf("%s changed cluster. ", sheet.Count(s.Changed, "sample"))
	if s.Epoch == 1 {
		changed = ""
	}
	out.Add(changed + "The squared error is " + sheet.Number(s.SquaredError) + ".")
	for _, r := range s.Refills {
		out.Add(fmt.Sprintf("Cluster %d is empty, so it takes sample %d, which lies farthest from its own centre.", r.Unit+1, r.Row+1))
	}
	out.Add("Move each centre to the sum of its samples over their number.", means...)
	return out
}

// firstOf says that a list of n is cut short, if it is.
func firstOf(n int) string {
	if n <= mostLines {
		return ""
	}
	return fmt.Sprintf(" (the first %d of %d)", mostLines, n)
}

func (s KMeansStep) cells() []cell {
	sizes := make([]float64, len(s.Sizes))
	for j, size := range s.Sizes {
		sizes[j] = float64(size)
	}
	cells := []cell{{"changed", s.Changed}, {"squared error", s.SquaredError}, {"sizes", sizes}, {"refilled", len(s.Refills)}}
	for j := 0; j < len(s.After) && len(s.After) <= mostTerms; j++ {
		cells = append(cells, cell{fmt.Sprintf("new c%d", j+1), s.After[j]})
	}
	return s.row(cells...)
}
