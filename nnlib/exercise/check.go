package exercise

import (
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Answer has a row for each step, holding the numbers that the question asks
// for, in its order. Units count from 1, and two decimals are enough.
type Answer [][]float64

// tolerance accepts a number that is rounded to two decimals.
const tolerance = 0.00501

// Verdict is what Check found.
type Verdict struct {
	// Right is set when every step is there and is right.
	Right bool
	// WrongStep is the first wrong step, counted from 1, or 0 if none is wrong so far.
	WrongStep int
	// Message says so in words, and gives no number of the answer away.
	Message string
}

// String returns the message.
func (v Verdict) String() string { return v.Message }

// MIMEBundle gives the forms in which a notebook shows the verdict.
func (v Verdict) MIMEBundle() (map[string]any, error) {
	return map[string]any{"text/markdown": sheet.EscapeMarkdown(v.Message), "text/plain": v.Message}, nil
}

// Check finds the first wrong step of an answer, which may stop short of the last step.
func (p *Problem) Check(answer Answer) Verdict {
	if len(answer) == 0 {
		return Verdict{Message: sheet.Say(p.wording.noAnswer, p.steps[0].layout())}
	}
	for i, row := range answer {
		if i == len(p.steps) {
			return Verdict{WrongStep: i + 1, Message: sheet.Say(p.wording.tooLong, i)}
		}
		if fault := p.steps[i].fault(row); fault != "" {
			return Verdict{WrongStep: i + 1, Message: sheet.Say(p.wording.mistake, i+1, fault)}
		}
	}
	if len(answer) < len(p.steps) {
		return Verdict{Message: sheet.Say(p.wording.goOn, len(answer)+1)}
	}
	return Verdict{Right: true, Message: sheet.Say(p.wording.right, len(p.steps))}
}

// wording has the verdicts on a problem, which is worked by steps or by epochs.
type wording struct{ noAnswer, tooLong, mistake, goOn, right sheet.Message }

var (
	bySteps = wording{
		noAnswer: "No answer yet. Give a row for each step, with %s.",
		tooLong:  "Right up to step %d, but the problem ends there.",
		mistake:  "The first mistake is in step %d: %s",
		goOn:     "Right so far. Go on with step %d.",
		right:    "Right in all %d steps.",
	}
	byEpochs = wording{
		noAnswer: "No answer yet. Give a row for each epoch, with %s.",
		tooLong:  "Right up to epoch %d, but the problem ends there.",
		mistake:  "The first mistake is in epoch %d: %s",
		goOn:     "Right so far. Go on with epoch %d.",
		right:    "Right in all %d epochs.",
	}
)

// fault names the first wrong quantity in a row, or returns "".
func (s step) fault(row []float64) string {
	if len(row) != s.length() {
		return sheet.Say("its row has %v {number|numbers}, and needs %s.", len(row), s.layout())
	}
	near := func(a, b float64) bool { return math.Abs(a-b) <= tolerance }
	for _, q := range s.quantities {
		if !slices.EqualFunc(row[:len(q.values)], q.values, near) {
			return sheet.Say("look again at %s. %s", sheet.Say(q.name), sheet.Say(q.hint))
		}
		row = row[len(q.values):]
	}
	return ""
}

func (s step) length() (n int) {
	for _, q := range s.quantities {
		n += len(q.values)
	}
	return n
}

// layout says what a row holds. It is the same for every step of a problem.
func (s step) layout() string {
	var names []string
	for _, q := range s.quantities {
		name := sheet.Say(q.name)
		if len(q.values) > 1 {
			name = sheet.Say("%s (%d)", name, len(q.values))
		}
		names = append(names, name)
	}
	return sheet.Say("%v {number|numbers}: %s", s.length(), strings.Join(names, ", "))
}
