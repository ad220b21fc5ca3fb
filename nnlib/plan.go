package nnlib

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/nnlab-go/nnlab/internal/exact"
	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// request is what a recipe asks of the training loop.
type request struct {
	// Training lasts for at most this many steps or, if steps is 0, epochs.
	epochs, steps int
	batch         bool // one step an epoch, over all samples
	finishes      bool // no rule stops it early
	tol           float64
	order         Order
	init          Init
	seed          uint64
}

// plan is a checked request with its data.
type plan struct {
	request
	ctx           context.Context
	data          *Dataset
	x             nearest.Rows
	classOf       []int           // of each sample, where steps read it
	sketch        *nearest.Sketch // of x, where steps read that instead
	stepsPerEpoch int
	random        *rand.Rand
	traceSize     int
}

// newPlan checks the data and the settings that all networks share.
func newPlan(ctx context.Context, ds *Dataset, r request) (*plan, error) {
	if ctx == nil {
		return nil, errors.New("the context is nil: pass nb.Context() or context.Background()")
	}
	var err error
	if r.init.from != nil {
		ds, err = Inputs(r.init.from, ds)
	} else {
		err = ds.Check()
	}
	err = cmp.Or(r.init.err, err, checkCount("Epochs", r.epochs), checkCount("Steps", r.steps), checkNotNegative("Tol", r.tol),
		checkOption("Order", r.order, []string{"unset", "InOrder", "Shuffled"}))
	if err != nil {
		return nil, err
	}
	p := &plan{request: r, ctx: ctx, data: ds, x: view(ds.X), stepsPerEpoch: ds.Len(), random: exact.Rand(r.seed)}
	if r.batch {
		p.stepsPerEpoch = 1
	}
	if r.steps > mostSteps || r.epochs > mostSteps/p.stepsPerEpoch {
		return nil, fmt.Errorf("training for %d steps or epochs would never end: the limit is %d steps", max(r.steps, r.epochs), mostSteps)
	}
	p.steps = cmp.Or(r.steps, r.epochs*p.stepsPerEpoch)
	return p, nil
}

// settled is the stop rule of most networks.
func (p *plan) settled(moved float64) (stop string) {
	switch {
	case moved == 0:
		return "an epoch left the weights where they were"
	case moved <= p.tol:
		return "an epoch moved no unit by more than Tol"
	}
	return ""
}

type progressKey struct{}

// WithProgress returns a context under which training calls report now and
// then. The last call, also after an early stop or an error, has done equal to total.
func WithProgress(ctx context.Context, report func(done, total int)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

func (p *plan) report(done int) {
	if report, _ := p.ctx.Value(progressKey{}).(func(done, total int)); report != nil {
		report(done, p.steps)
	}
}

func (p *plan) interrupted() error {
	if err := p.ctx.Err(); err != nil {
		return fmt.Errorf("training was interrupted: %w", err)
	}
	return nil
}
