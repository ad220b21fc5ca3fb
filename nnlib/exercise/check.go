package exercise

import (
	"fmt"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Answer has a row for each step, holding the numbers that the question asks
// for, in its order. Units count from 1, and two decimals are enough.
type Answer [][]float64

// Verdict is what Check found.
type Verdict struct {
	// Right is set when every step is there and is right.
	Right bool
	// WrongStep is the first wrong step, counted from 1, or 0 if none is wrong so far.
	WrongStep int
	// UnreadStep is the step at which checking stopped because its line of text could not be read, or else 0.
	UnreadStep int
	// Message says so in words, and gives no number of the answer away.
	Message string

	markdown string
}

func verdict(wrongStep int, message sheet.Prose) Verdict {
	return Verdict{WrongStep: wrongStep, Message: message.Plain, markdown: message.Markdown}
}

// String returns the message.
func (v Verdict) String() string { return v.Message }

// MIMEBundle gives the forms in which a notebook shows the verdict.
func (v Verdict) MIMEBundle() (map[string]any, error) {
	return sheet.Prose{Markdown: v.markdown, Plain: v.Message}.MIMEBundle()
}

// Check finds the first wrong step of an answer, which may stop short of the last step.
// The answer is an [Answer], or a text with a line for each step, written as on paper:
//
//	problem.Check(`
//		1, (5, 3)
//		winner 2, w2 = (13/2, 5)
//	`)
//
// A line may be numbered, as "1." or "Step 1:". One that cannot be read is neither right nor wrong.
func (p *Problem) Check(answer any) Verdict {
	if p.err != nil {
		return verdict(0, sheet.Markdown("%v", p.err))
	}
	var rows []row
	switch given := answer.(type) {
	case nil:
	case string:
		rows = p.read(given)
	case [][]float64:
		return p.Check(Answer(given))
	case Answer:
		for _, numbers := range given {
			rows = append(rows, row{numbers: numbers})
		}
	default:
		return verdict(0, say("An answer is a text between backquotes or an exercise.Answer, and this is a %v.",
			fmt.Sprintf("%T", answer)))
	}
	return p.check(rows)
}

func (p *Problem) check(rows []row) Verdict {
	if len(rows) == 0 {
		return verdict(0, say(p.wording.noAnswer, p.steps[0].layout()))
	}
	tolerance := 0.00501 // for rounding to two decimals
	if !hundredths.hold(p.Key()) {
		tolerance = 0.0101 // and on the way
	}
	for i, r := range rows {
		if i == len(p.steps) {
			return verdict(i+1, say(p.wording.tooLong, i))
		}
		if r.unreadable.Plain != "" {
			v := verdict(0, say(p.wording.unread, i+1, r.unreadable))
			v.UnreadStep = i + 1
			return v
		}
		if fault := p.steps[i].fault(r.numbers, tolerance); fault.Plain != "" {
			return verdict(i+1, say(p.wording.mistake, i+1, fault))
		}
	}
	if len(rows) < len(p.steps) {
		return verdict(0, say(p.wording.goOn, len(rows)+1))
	}
	v := verdict(0, say("Right."))
	if len(p.steps) > 1 {
		v = verdict(0, say(p.wording.right, len(p.steps)))
	}
	v.Right = true
	return v
}

// wording has the verdicts on a problem, which is worked by steps, by epochs or by units.
type wording struct{ heading, noAnswer, tooLong, unread, mistake, goOn, right sheet.Message }

var (
	bySteps = wording{
		heading:  "Step %d",
		noAnswer: "No answer yet. Give a row for each step. %v",
		tooLong:  "Right up to step %d, but the problem ends there.",
		unread:   "Step %d could not be read, so it is not marked: %v",
		mistake:  "The first mistake is in step %d: %v",
		goOn:     "Right so far. Go on with step %d.",
		right:    "Right in all %d steps.",
	}
	byEpochs = wording{
		heading:  "Epoch %d",
		noAnswer: "No answer yet. Give a row for each epoch. %v",
		tooLong:  "Right up to epoch %d, but the problem ends there.",
		unread:   "Epoch %d could not be read, so it is not marked: %v",
		mistake:  "The first mistake is in epoch %d: %v",
		goOn:     "Right so far. Go on with epoch %d.",
		right:    "Right in all %d epochs.",
	}
	byUnits = wording{
		heading:  "Unit %d",
		noAnswer: "No answer yet. Give a row for each unit. %v",
		tooLong:  "Right up to unit %d, but the problem ends there.",
		unread:   "Unit %d could not be read, so it is not marked: %v",
		mistake:  "The first mistake is at unit %d: %v",
		goOn:     "Right so far. Go on with unit %d.",
		right:    "Right for all %d units.",
	}
)

// fault names the first wrong quantity in a row. It is empty if the row is right.
func (s step) fault(given []float64, tolerance float64) sheet.Prose {
	if len(given) != s.length() {
		return s.lengthFault(len(given))
	}
	near := func(a, b float64) bool { return math.Abs(a-b) <= tolerance }
	for _, q := range s.quantities {
		if !slices.EqualFunc(given[:len(q.values)], q.values, near) {
			return say("look again at %v. %v", q.name(), q.hint())
		}
		given = given[len(q.values):]
	}
	return sheet.Prose{}
}

// lengthFault says that a row has too many or too few numbers.
func (s step) lengthFault(given int) sheet.Prose {
	if given > s.length() {
		return say("its row has %d numbers, and needs only %d. %v", given, s.length(), s.layout())
	}
	return say("its row needs %d numbers, and has %d. %v", s.length(), given, s.layout())
}

// layout says what a row holds, and shows one.
func (s step) layout() sheet.Prose {
	names := s.quantities[0].name()
	for _, q := range s.quantities[1:] {
		names = say("%v, then %v", names, q.name())
	}
	example := s.write(quantity.example)
	return say("A row holds %v. With made-up numbers it looks like this: %v",
		names, sheet.Prose{Markdown: "`" + example + "`", Plain: example})
}
