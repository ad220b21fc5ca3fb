package nnlib

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// Perceptron is a layer of threshold units that learns from its errors. It
// learns the data's Targets, which are 0 or 1, or else its Labels: with one
// output for two classes, and otherwise an output a class.
type Perceptron struct {
	// Rate is η. Unset, it is Geometric(0.5, 0.0005), which lets the
	// weights come to rest on classes that no line separates.
	Rate Schedule
	// Epochs is an upper limit; an epoch with no error ends training sooner. Zero means 100.
	Epochs int
	// Init unset is Uniform(-0.5, 0.5).
	Init Init
	// Theta has the starting thresholds. Nil draws them as the weights are, or is 0 with Given weights.
	Theta []float64
	Order Order
	// Batch holds the weights for an epoch, and then applies the mean of its changes.
	// FireAtThreshold fires a unit when w·x equals θ too; the book's test is strict.
	Batch, FireAtThreshold bool
	Seed                   uint64
	// Hidden has layers, set by hand or at random, between the inputs and the outputs. They do not learn.
	Hidden []Layer
}

// PerceptronModel is a trained perceptron. Its History is the share of samples
// that were wrong when they were presented.
type PerceptronModel struct {
	thresholdNet
	recipe Perceptron `trace:"shared"`
}

// PerceptronStep records one step or, in batch learning, one epoch.
type PerceptronStep struct {
	Moment
	// Trial is the step's sample. It is empty in batch learning.
	Trial
	// Trials has the first twelve samples of a batch epoch, out of Samples.
	Trials  []Trial
	Samples int
	// Wrong counts the step's samples with any wrong output.
	Wrong int
	Rate  float64
	// Before + Change = After, for the output layer.
	Before, Change, After Layer
}

// Trial records a perceptron's answer to one sample.
type Trial struct {
	// Hidden has the work of the hidden layers, and Firing that of the output layer.
	Hidden []Firing
	Firing
	// T is the target, and Delta is T − Y.
	T, Delta []float64
}

// Fit trains the network.
func (r Perceptron) Fit(ctx context.Context, ds *Dataset) (*PerceptronModel, error) {
	return modelOf(r.Trace(ctx, ds, Watch{}))
}

// Trace trains the network, and keeps what w asks for.
func (r Perceptron) Trace(ctx context.Context, ds *Dataset, w Watch) (*Run[*PerceptronModel, PerceptronStep], error) {
	r.Epochs, r.Rate = cmp.Or(r.Epochs, 100), r.Rate.or(Geometric(0.5, 0.0005))
	p, err := newPlan(ctx, ds, request{epochs: r.Epochs, batch: r.Batch, order: r.Order, init: r.Init, seed: r.Seed})
	if err != nil {
		return nil, err
	}
	if earlier, ok := r.Init.from.(*PerceptronModel); ok && r.Hidden == nil {
		r.Hidden = earlier.net.Hidden
	}
	r.Init = r.Init.or(Uniform(-0.5, 0.5))
	rate, rateErr := r.Rate.curve("Rate", p.steps, largestValue)
	teacher, err := newTeacher(p, 0)
	if err := cmp.Or(rateErr, err, teacher.check("a perceptron's targets are 0 or 1", 0, 1)); err != nil {
		return nil, err
	}
	layers, inputs, err := hiddenLayers(p, r.Hidden, r.FireAtThreshold)
	if err != nil {
		return nil, err
	}
	output, err := teacher.outputLayer(p, r.Init, r.Theta, inputs)
	if err != nil {
		return nil, err
	}
	if r.Init.method == given {
		r.Theta = output.Theta
	}
	if len(layers) == 0 && len(output.Weights) == 1 && r.Epochs > 2 && r.Order != InOrder && !r.Batch {
		p.sketch = nearest.NewSketch(p.x) // memory cannot feed shuffled samples as fast as a lone unit takes them
	}
	return train(p, w, "Perceptron", "error rate", &perceptron{
		plan: p, cascade: newCascade(append(layers, output), r.FireAtThreshold), teacher: teacher, recipe: r.clone(), rate: rate,
		total: output.clone(), seen: map[uint64]int{},
	})
}

type perceptron struct {
	*plan
	*cascade
	teacher
	recipe Perceptron
	rate   curve
	total  Layer // the change that a batch epoch or a watched step adds up
	wrong  int   // in this epoch
	epoch  int
	seen   map[uint64]int // the epoch that first ended with these weights
	cycle  string
}

func (p *perceptron) Step(n, i int, record *PerceptronStep) error {
	rate, output, wrong := p.rate.at(n), p.output(), p.wrong
	if record != nil {
		record.Rate, record.Before, record.Samples = rate, output.clone(), 1
	}
	if p.batch || record != nil {
		p.total.clear()
	}
	if p.batch {
		p.batchStep(rate, record)
	} else if record == nil {
		p.present(i, rate, output, nil)
	} else {
		p.present(i, rate, &p.total, &record.Trial)
		output.add(p.total)
	}
	if record != nil {
		record.Wrong, record.Change, record.After = p.wrong-wrong, p.total.clone(), output.clone()
	}
	return nil
}

// present is the perceptron rule. It adds the change for sample i to a layer.
func (p *perceptron) present(i int, rate float64, to *Layer, record *Trial) {
	var firings *[]Firing
	if record != nil {
		firings = &record.Hidden
	}
	x, y := p.fire(p.x.Row(i), p.sketch.Row(i), firings)
	t, wrong := p.target(i), 0
	for j := range y {
		delta := t[j] - y[j] // δ = T − Y
		if delta != 0 {
			nearest.AddScaled(to.Weights[j], rate*delta, x) // ΔW = ηδX
			to.Theta[j] -= float64(rate * delta)            // Δθ = −ηδ
			wrong = 1
		}
		if record != nil {
			record.Delta = append(record.Delta, delta)
		}
	}
	p.wrong += wrong
	if record != nil {
		last := len(record.Hidden) - 1
		record.Hidden, record.Firing, record.T = record.Hidden[:last], record.Hidden[last], slices.Clone(t)
	}
}

func (p *perceptron) batchStep(rate float64, record *PerceptronStep) {
	for i := range p.x.N {
		var trial *Trial
		if record != nil && i < mostLines {
			record.Trials, record.Samples = append(record.Trials, Trial{}), p.x.N
			trial = &record.Trials[i]
		}
		p.present(i, rate, &p.total, trial)
	}
	for _, w := range p.total.Weights {
		nearest.Divide(w, float64(p.x.N))
	}
	nearest.Divide(p.total.Theta, float64(p.x.N))
	p.output().add(p.total)
}

func (p *perceptron) EndEpoch(float64) (float64, string) {
	errorRate := float64(p.wrong) / float64(p.x.N)
	if p.wrong == 0 {
		return 0, "an epoch passed with no error"
	}
	p.wrong = 0
	p.epoch++
	p.lookForCycle()
	return errorRate, ""
}

// lookForCycle notices weights that have come back, where nothing else changes between epochs.
func (p *perceptron) lookForCycle() {
	if p.cycle != "" || p.epoch > mostHistory || p.recipe.Rate.shape != constant || !p.batch && p.order != InOrder {
		return
	}
	key := fingerprint(append(p.Weights().Data, p.output().Theta...))
	if earlier, ok := p.seen[key]; ok {
		p.cycle = fmt.Sprintf("The perceptron cycles: epoch %d ended with the same weights as epoch %d, so more epochs cannot help. ", p.epoch, earlier)
	}
	p.seen[key] = p.epoch
}

func (p *perceptron) Model(common base) *PerceptronModel {
	return &PerceptronModel{p.thresholdNet(common, p.teacher.classes), p.recipe}
}

func (p *perceptron) Warnings(m *PerceptronModel) []string {
	if m.summary.Converged {
		return nil
	}
	cause, remedy := p.cycle, "If no line separates the classes, as in XOR, add a Hidden layer."
	if cause == "" {
		cause = "Every epoch had errors. It may need more Epochs. "
	}
	if len(p.recipe.Hidden) > 0 {
		remedy = "If no line separates the classes after the Hidden layer, give that more units."
	}
	if p.cycle == "" && p.data.Scaler == nil && swampWarning(p.plan) != "" {
		remedy += " Its columns differ widely in scale, so try the result of Standardize."
	}
	return []string{cause + remedy}
}

func (r Perceptron) clone() Perceptron {
	r.Theta, r.Hidden = slices.Clone(r.Theta), cloneLayers(r.Hidden)
	return r
}

// Recipe returns the settings that the model was trained with, defaults filled in.
func (m *PerceptronModel) Recipe() Perceptron { return m.recipe.clone() }

func (m *PerceptronModel) state() any {
	return &struct {
		Recipe *Perceptron
		Net    *thresholdState
	}{&m.recipe, &m.net}
}
