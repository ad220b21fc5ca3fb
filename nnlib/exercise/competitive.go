package exercise

import (
	"context"
	"math"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Competitive asks for one epoch of competitive learning with two units and four samples.
// The units win equally often. Its options are Samples, Inputs, Units and Rate.
func Competitive(seed uint64, options ...Option) *Problem {
	return contest{
		name: "Competitive", high: 8,
		title: "One epoch of competitive learning",
		rule:  "The units compete by Euclidean distance, and learn at the rate %v. They start from",
	}.make(seed, options)
}

// Cosine is Competitive with the largest cosine as the winner, which is not always the nearest unit.
func Cosine(seed uint64, options ...Option) *Problem {
	return contest{
		name: "Cosine", low: -4, high: 4, metric: nnlib.Cosine,
		title: "Competitive learning by the cosine",
		rule: "The unit with the largest cosine to the sample wins, and learns at the rate %v. " +
			"No weights are normalized. They start from",
	}.make(seed, options)
}

// InnerProduct is Competitive with the largest inner product as the winner, which is not always the nearest unit.
func InnerProduct(seed uint64, options ...Option) *Problem {
	return contest{
		name: "InnerProduct", low: -3, high: 4, metric: nnlib.Dot,
		title: "Competitive learning by the inner product",
		rule: "The unit with the largest inner product with the sample wins, and learns at the rate %v. " +
			"No weights are normalized. They start from",
	}.make(seed, options)
}

// Conscience is Competitive with a conscience, which takes a win from the nearest unit.
func Conscience(seed uint64, options ...Option) *Problem {
	return contest{
		name: "Conscience", high: 8, conscience: nnlib.Conscience{Rate: 0.5, Strength: 32},
		title: "Competitive learning with a conscience",
		rule:  "The units compete with a conscience, and the winner learns at the rate %v. They start from",
	}.make(seed, options)
}

// LVQ asks for one epoch of LVQ1 with two prototypes and four samples.
// Every prototype wins, and one step in four repels. Its options are Samples, Inputs, Units and Rate.
func LVQ(seed uint64, options ...Option) *Problem {
	return kind{name: "LVQ", defaults: contestDefaults, write: writeLVQ}.make(seed, options)
}

var contestDefaults = settings{samples: 4, inputs: 2, units: 2, learningRate: 0.5}

// A contest is a kind of problem on competitive learning.
type contest struct {
	name        string
	low, high   int // of the coordinates
	metric      nnlib.Metric
	conscience  nnlib.Conscience
	title, rule sheet.Message
}

func (c contest) make(seed uint64, options []Option) *Problem {
	return kind{name: c.name, defaults: contestDefaults, write: c.write}.make(seed, options)
}

func (c contest) write(d *Draft) bool {
	start, xs, ok := d.startAndSamples(c.low, c.high)
	if !ok {
		return false
	}
	run, err := nnlib.Competitive{
		Metric: c.metric, Conscience: c.conscience, Rate: nnlib.Const(d.set[learningRate]),
		Epochs: 1, Init: nnlib.Given(start...), Order: nnlib.InOrder,
	}.Trace(context.Background(), d.problem.data, everyStep)
	if err != nil {
		return false
	}

	weights, wins, upsets := slices.Clone(start), make([]int, len(start)), 0
	for _, s := range run.Steps {
		if !isClear(s.Contest) || c.metric != nnlib.Euclidean && (isZero(s.X) || slices.ContainsFunc(weights, isZero)) {
			return false
		}
		own := rows.Distance(s.X, weights[s.Winner])
		if slices.ContainsFunc(weights, func(w []float64) bool { return rows.Distance(s.X, w) < own }) {
			upsets++
		}
		weights[s.Winner] = s.Moves[0].After
		wins[s.Winner]++
		if s.Biases != nil {
			c.wantBiases(d, s.Biases)
		}
		d.wantWinner(s.Contest)
		d.want("its new weights", s.Moves[0].After, "They are %v.", attracted)
		d.endWith(s)
	}
	plain := c.metric == nnlib.Euclidean && c.conscience.Strength == 0
	if !areEven(wins) || !plain && upsets == 0 || !d.isEasy() {
		return false
	}
	d.Work(upsets)

	d.Title(sheet.Say(c.title))
	d.ask(say(c.rule, is(eta, d.set[learningRate])), listed(weight, start)...)
	task := say("For each step give the winner and its new weights.")
	if c.conscience.Strength > 0 {
		c.askConscience(d)
		task = say("For each step give the biases, the winner and its new weights.")
	}
	d.ask(say("Present these samples in order:"), listed(sample, xs)...)
	d.ask(task)
	return true
}

func (c contest) biasRule(k int) sheet.Formula {
	return sheet.Math(`%v = %v\,(\frac{1}{%d} - %v)`, bias, c.conscience.Strength, k, share)
}

func (c contest) shareRule() sheet.Formula {
	return sheet.Math(`%v \leftarrow %[1]v + %v\,(%v - %[1]v)`, share, c.conscience.Rate, won)
}

func (c contest) askConscience(d *Draft) {
	k := d.set.count(units)
	d.ask(say("Each unit's share of the wins starts at %v. "+
		"The winner has the smallest squared distance less its bias %v. "+
		"After that contest every share becomes %v, with %v for the winner and %v for the rest.",
		is(share, sheet.Math(`\frac{1}{%d}`, k)), c.biasRule(k), c.shareRule(), is(won, 1), is(won, 0)))
}

func (c contest) wantBiases(d *Draft, biases []float64) {
	k := len(biases)
	shares := make([]float64, k)
	for j, b := range biases {
		shares[j] = 1/float64(k) - b/c.conscience.Strength
	}
	d.open.working.AddProse(say("The shares stand at %v, which gives the biases.", is(share, shares)),
		is(c.biasRule(k), biases))
	d.want("the biases", biases, "They are %v, and the last step changed every share by %v.", c.biasRule(k), c.shareRule())
}

func writeLVQ(d *Draft) bool {
	start, xs, ok := d.startAndSamples(0, 8)
	if !ok {
		return false
	}
	classes := slices.Repeat([]string{"A", "B"}, len(start))[:len(start)]
	for _, i := range d.dice.Perm(len(xs)) {
		d.problem.data.Labels = append(d.problem.data.Labels, classes[i%2])
	}
	run, err := nnlib.LVQ{
		Rate: nnlib.Const(d.set[learningRate]), Epochs: 1, Init: nnlib.Given(start...), Classes: classes,
		Order: nnlib.InOrder,
	}.Trace(context.Background(), d.problem.data, everyStep)
	if err != nil {
		return false
	}

	repels, winners := 0, map[int]bool{}
	for _, s := range run.Steps {
		if !isClear(s.Contest) {
			return false
		}
		if s.Class != s.Label {
			repels++
		}
		winners[s.Winner] = true
		d.wantWinner(s.Contest)
		d.want("its new weights", s.Moves[0].After, "They are %v if the winner has the sample's class, and %v if not.",
			attracted, repelled)
		d.endWith(s)
	}
	if repels != max(1, len(xs)/4) || len(winners) < min(len(start), len(xs)) || !d.isEasy() {
		return false
	}
	d.Title(sheet.Say("One epoch of LVQ1"))
	d.ask(say("The prototypes learn at the rate %v. They start from", is(eta, d.set[learningRate])),
		listed(weight, start, ofClass(classes)...)...)
	d.ask(say("Present these samples in order:"), listed(sample, xs, ofClass(d.problem.data.Labels)...)...)
	d.ask(say("For each step give the winner and its new weights."))
	return true
}

func ofClass(labels []string) (notes []sheet.Formula) {
	for _, label := range labels {
		notes = append(notes, sheet.Math(`\text{ %s}`, sheet.Say("of class %s", label)))
	}
	return notes
}

func (d *Draft) wantWinner(c nnlib.Contest) {
	hint := map[nnlib.Metric]sheet.Message{
		nnlib.Euclidean: "It has the smallest squared distance to %v, with the weights as the last step left them. " +
			"Units count from 1.",
		nnlib.Cosine: "It has the largest cosine to %v, with the weights as the last step left them. Units count from 1.",
		nnlib.Dot: "It has the largest inner product with %v, with the weights as the last step left them. " +
			"Units count from 1.",
	}[c.Metric]
	if c.Biases != nil {
		hint = "It has the smallest squared distance to %v once its bias is taken off. Units count from 1."
	}
	d.want("the winner", c.Winner+1, hint, sample)
}

// isClear reports whether no other unit comes close to the winner.
func isClear(c nnlib.Contest) bool {
	scores := slices.Clone(c.Scores)
	for j, b := range c.Biases {
		scores[j] -= b
	}
	best := scores[c.Winner]
	return !slices.ContainsFunc(slices.Delete(scores, c.Winner, c.Winner+1),
		func(s float64) bool { return math.Abs(s-best) < margin })
}

// areEven reports whether the units have shared the wins as evenly as they can.
func areEven(wins []int) bool { return slices.Max(wins)-slices.Min(wins) <= 1 }
