package nnlib

import (
	"fmt"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Explain works the step through for the most stimulated unit, and for two between it and the left end.
func (s LateralStep) Explain() sheet.Solution {
	out := sheet.Solution{Title: fmt.Sprintf("Step %d", s.Step)}
	if len(s.Stimulus) == 0 {
		return out
	}
	var updates []sheet.Formula
	peak := argmax(s.Stimulus)
	for _, j := range slices.Compact([]int{peak / 4, peak / 2, peak}) {
		updates = append(updates, sheet.Math(`y_{%d} \leftarrow \varphi(%v + %v \cdot %v) = %v`, j+1, s.Stimulus[j], s.Feedback, sheet.Factor(s.Sums[j]), s.Activity[j]))
	}
	out.Add(fmt.Sprintf("Each unit adds β times the weighted activity round it to its stimulus, and φ holds the result between 0 and %s.", sheet.Number(s.Ceiling)), updates...)
	active, saturated := s.count()
	out.Add(fmt.Sprintf("Active units: %d of %d, with %d at the ceiling.", active, len(s.Activity), saturated))
	return out
}

func (s LateralStep) count() (active, saturated int) {
	for _, y := range s.Activity {
		if y > 0 {
			active++
		}
		if y == s.Ceiling {
			saturated++
		}
	}
	return active, saturated
}

func (s LateralStep) cells() []cell {
	active, saturated := s.count()
	return []cell{{"step", s.Step}, {"peak", slices.Max(s.Activity)}, {"active units", active}, {"at the ceiling", saturated}}
}
