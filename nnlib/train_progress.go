package nnlib

import (
	"context"

	"github.com/nnlab-go/nnlab/nnlib/internal/parallel"
)

type progressKey struct{}

// WithProgress returns a context under which training calls report now and then. The
// last call, also after an early stop or an error, is the only one with done equal to total.
func WithProgress(ctx context.Context, report func(done, total int)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

func reporterOf(ctx context.Context) func(done, total int) {
	report, _ := ctx.Value(progressKey{}).(func(done, total int))
	return report
}

func (p *plan) report(done int) {
	if report := reporterOf(p.ctx); report != nil {
		report(p.started*p.steps+done, p.starts*p.steps)
	}
}

func (p *plan) reportEnd() {
	if p.steps > 0 {
		p.started = p.starts
		p.report(0)
	}
}

// preparing returns the context for a training that finds this one's start, and counts as none of its steps.
func (p *plan) preparing() context.Context {
	return WithProgress(p.ctx, func(_, _ int) { p.report(0) })
}

// progressOfParts returns a maker of contexts for so many trainings, which may run at once and report as one.
func progressOfParts(ctx context.Context, parts int) (part func() context.Context, end func()) {
	if ctx == nil || reporterOf(ctx) == nil {
		return func() context.Context { return ctx }, func() {}
	}
	joint := &parallel.JointProgress{Report: reporterOf(ctx), Parts: parts}
	return func() context.Context { return WithProgress(ctx, joint.Part()) }, joint.End
}
