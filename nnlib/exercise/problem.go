// Package exercise makes problems that are small enough to work by hand.
//
// A problem comes from a seed. Its numbers are whole or halves, no winner is
// decided by a tie, and its answers are read from a trace of the real network.
// Showing a problem shows the question alone.
//
// The environment variable NNLAB_VARIANT is mixed into every seed. That is how
// "nnlab handout --variants" makes different sheets from one notebook.
package exercise

import (
	"strings"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Problem is a question with its worked answer.
type Problem struct {
	question sheet.Solution
	data     *nnlib.Dataset
	wording  wording
	steps    []step
}

// A step is one step of the trace, and the quantities that a student reports for it.
type step struct {
	record     nnlib.Step
	quantities []quantity
}

type quantity struct {
	name   sheet.Message
	values []float64
	hint   sheet.Message // the rule to look at again; it holds no number of the answer
}

func (p *Problem) add(s nnlib.Step, quantities ...quantity) {
	p.steps = append(p.steps, step{s, quantities})
}

// String writes the question as plain text.
func (p *Problem) String() string { return p.question.String() }

// MIMEBundle gives the forms in which a notebook shows the question.
func (p *Problem) MIMEBundle() (map[string]any, error) { return p.question.MIMEBundle() }

// Data returns a copy of the question's samples, to draw them or to train on them.
func (p *Problem) Data() *nnlib.Dataset {
	ds := dataset(rows(p.data))
	ds.Labels = append([]string(nil), p.data.Labels...)
	return ds
}

// Key returns the right answer, as Check expects it.
func (p *Problem) Key() Answer {
	key := make(Answer, len(p.steps))
	for i, s := range p.steps {
		for _, q := range s.quantities {
			key[i] = append(key[i], q.values...)
		}
	}
	return key
}

// Solution works through every step.
func (p *Problem) Solution() Working {
	var w Working
	for _, s := range p.steps {
		w = append(w, s.record.Explain())
	}
	return w
}

// Working is the worked solution of a problem, a step at a time.
type Working []sheet.Solution

// String writes the steps as plain text.
func (w Working) String() string { return w.join(sheet.Solution.String) }

// MIMEBundle gives the forms in which a notebook shows the steps.
func (w Working) MIMEBundle() (map[string]any, error) {
	return map[string]any{"text/markdown": w.join(sheet.Solution.Markdown), "text/plain": w.String()}, nil
}

func (w Working) join(write func(sheet.Solution) string) string {
	texts := make([]string, len(w))
	for i, s := range w {
		texts[i] = write(s)
	}
	return strings.Join(texts, "\n\n")
}
