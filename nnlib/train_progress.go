package nnlib

import (
	"context"
	"sync"
)

type progressKey struct{}

// WithProgress returns a context under which training calls report now and then. The
// last call, also after an early stop or an error, is the only one with done equal to total.
func WithProgress(ctx context.Context, report func(done, total int)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

func (p *plan) report(done int) {
	if report, _ := p.ctx.Value(progressKey{}).(func(done, total int)); report != nil {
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

// jointProgress reports several trainings of like length, which may run at once, as one.
type jointProgress struct {
	ctx    context.Context
	report func(done, total int) // nil if nobody asked
	parts  int

	mu          sync.Mutex
	done, total int
}

func newJointProgress(ctx context.Context, parts int) *jointProgress {
	j := &jointProgress{ctx: ctx, parts: parts}
	if ctx != nil {
		j.report, _ = ctx.Value(progressKey{}).(func(done, total int))
	}
	return j
}

// part returns the context for one of the trainings.
func (j *jointProgress) part() context.Context {
	if j.report == nil {
		return j.ctx
	}
	before := 0
	return WithProgress(j.ctx, func(done, total int) {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.done += done - before
		j.total = max(j.total, j.parts*total)
		before = done
		j.report(min(j.done, j.total-1), j.total)
	})
}

func (j *jointProgress) end() {
	if j.total > 0 {
		j.report(j.total, j.total)
	}
}
