package exercise

import (
	"context"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// ART1 asks for one epoch of ART 1 on five patterns of six bits. A unit is reset, and a prototype loses a bit.
// Its options are Samples, Inputs and Vigilance, which is otherwise 0.6 or 0.7.
func ART1(seed uint64, options ...Option) *Problem {
	defaults := settings{samples: 5, inputs: 6, vigilance: 0}
	return kind{name: "ART1", defaults: defaults, binary: true, write: writeART1}.make(seed, options)
}

// FuzzyART asks for one epoch of Fuzzy ART on four points of the unit square, with fast learning.
// A unit is reset, and a box grows. Its options are Samples, Inputs and Vigilance.
func FuzzyART(seed uint64, options ...Option) *Problem {
	defaults := settings{samples: 4, inputs: 2, vigilance: 0.7}
	return kind{name: "FuzzyART", defaults: defaults, grain: hundredths, write: writeFuzzyART}.make(seed, options)
}

func writeART1(d *Draft) bool {
	r := resonance{input: sample, constant: 0.5, vigilance: d.set[vigilance]}
	if r.vigilance == 0 {
		r.vigilance = d.Whole(6, 7) / 10 // no share of four bits or fewer equals either
	}
	patterns := d.patterns()
	if patterns == nil {
		return false
	}
	d.problem.data = dataset(patterns)
	recipe := nnlib.ART1{Vigilance: r.vigilance, Beta: r.constant, Epochs: 1}
	run, err := recipe.Trace(context.Background(), d.problem.data, everyStep)
	if err != nil {
		return false
	}
	for _, s := range run.Steps {
		if !r.want(d, s.Search, bits(s.After)) {
			return false
		}
		d.endWith(s)
	}
	d.Title(sheet.Say("One epoch of ART 1"))
	return r.ask(d, say("Present these patterns in order:"), listed(sample, patterns))
}

// patterns draws different binary samples, with ones in two places or more, and in two thirds at most.
func (d *Draft) patterns() (patterns [][]float64) {
	n, length := d.set.count(samples), d.set.count(inputs)
	if length < 3 {
		return nil
	}
	for range 10 * n {
		x := make([]float64, length)
		for _, i := range d.dice.Perm(length)[:int(d.Whole(2, (2*length+1)/3))] {
			x[i] = 1
		}
		if !slices.ContainsFunc(patterns, func(other []float64) bool { return slices.Equal(other, x) }) {
			patterns = append(patterns, x)
		}
		if len(patterns) == n {
			return patterns
		}
	}
	return nil
}

func writeFuzzyART(d *Draft) bool {
	r := resonance{input: coded, constant: 0.1, vigilance: d.set[vigilance]}
	xs := d.points(d.set.count(samples), 1, 9)
	if xs == nil {
		return false
	}
	for _, x := range xs {
		for i := range x {
			x[i] /= 10
		}
	}
	d.problem.data = dataset(xs)
	recipe := nnlib.FuzzyART{Vigilance: r.vigilance, Alpha: r.constant, Epochs: 1, Order: nnlib.InOrder}
	run, err := recipe.Trace(context.Background(), d.problem.data, everyStep)
	if err != nil {
		return false
	}
	for _, s := range run.Steps {
		if !r.want(d, s.Search, s.After) {
			return false
		}
		d.endWith(s)
	}
	d.Title(sheet.Say("One epoch of Fuzzy ART"))
	present := say("Here %v takes the lesser of each pair, and learning is fast. "+
		"Code each sample as %v, and present them in order:", sheet.Formula(`\wedge`), coded+` = (`+raw+`,\, 1 - `+raw+`)`)
	return r.ask(d, present, listed(raw, xs))
}

// A resonance follows the searches of ART 1 or Fuzzy ART.
type resonance struct {
	input               sheet.Formula
	constant, vigilance float64

	prototypes      [][]float64
	resets, changes int
}

// want asks for the outcome of a search, and reports whether it is free of ties.
func (r *resonance) want(d *Draft, s nnlib.Search, prototype any) bool {
	var scores []float64
	for _, w := range r.prototypes {
		overlap := 0.0
		for i, v := range w {
			overlap += min(v, s.X[i])
		}
		score := overlap / (r.constant + rows.Sum(w))
		if slices.ContainsFunc(scores, func(other float64) bool { return math.Abs(other-score) < margin }) {
			return false
		}
		scores = append(scores, score)
	}
	for _, tried := range s.Tried {
		if math.Abs(tried.S2-r.vigilance) < margin/4 {
			return false
		}
		if tried.Reset {
			r.resets++
		}
	}
	if s.New {
		r.prototypes = append(r.prototypes, nil)
	} else if !slices.Equal(s.Before, s.After) {
		r.changes++
	}
	r.prototypes[s.Winner] = s.After

	d.want("the unit that learns", s.Winner+1,
		"Try the used units from the largest %v down, and take the first whose %v reaches %v. "+
			"If none does, take a new unit. Units count from 1.", choice, match, rho)
	d.want("its new prototype", prototype, "It is %v, which for a new unit is %v itself.", r.both(), r.input)
	return true
}

func (r *resonance) both() sheet.Formula { return r.input + ` \wedge ` + weight }

// ask writes the question, and reports whether the searches were worth asking for.
func (r *resonance) ask(d *Draft, present sheet.Prose, xs []sheet.Formula) bool {
	d.Work(r.resets, r.changes, len(r.prototypes))
	d.ask(say("A network starts with no categories. It orders its search by %v, and tests %v against the vigilance:",
		choice, match),
		together(
			sheet.Math(`%v = \frac{|%v|}{%v + |%v|}`, choice, r.both(), r.constant, weight),
			sheet.Math(`%v = \frac{|%v|}{|%v|}`, match, r.both(), r.input),
			is(rho, r.vigilance),
		))
	d.ask(present, xs...)
	d.ask(say("For each step give the unit that learns, and its new prototype."))
	return r.resets > 0 && r.changes > 0 && len(r.prototypes) <= max(2, d.set.count(samples)-2)
}
