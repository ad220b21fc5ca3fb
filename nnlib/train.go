package nnlib

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// learner is a network in training, with models of type M and step records of type S.
type learner[M stored, S Step] interface {
	// Step makes step n, counted from 0, on sample i. A batch method ignores i.
	// It fills record if that is not nil, and otherwise allocates nothing.
	Step(n, i int, record *S) error
	// EndEpoch is told how far the epoch moved the unit that moved most. It
	// returns the epoch's entry in the history and, if training is done, why.
	EndEpoch(moved float64) (score float64, stop string)
	// Weights may return a view that the next step changes.
	Weights() nearest.Rows
	// Model wraps the common part of a model in the network's own type.
	Model(common base) M
	// Warnings says what went wrong, in words that a student can act on.
	Warnings(m M) []string
}

// loop is the one training loop.
type loop[M stored, S Step] struct {
	*plan
	net       learner[M, S]
	summary   Summary
	history   []float64
	records   *keeper[S]
	snapshots *keeper[Snapshot[M]]
}

// train runs a network to the end of its plan. name and measure go into the model's Summary.
func train[M stored, S Step](p *plan, w Watch, name, measure string, net learner[M, S]) (*Run[M, S], error) {
	defer p.report(p.steps)
	records, stepsErr := newKeeper[S](w.Steps, p, 0)
	snapshots, snapshotsErr := newKeeper[Snapshot[M]](w.Snapshots, p, -1)
	l := loop[M, S]{plan: p, net: net, summary: Summary{Network: name, Measure: measure}, records: records, snapshots: snapshots}
	if err := cmp.Or(stepsErr, snapshotsErr); err != nil {
		return nil, err
	}
	if err := l.run(); err != nil {
		return nil, err
	}
	model := l.model()
	model.core().summary.Warning = strings.Join(slices.DeleteFunc(net.Warnings(model), func(s string) bool { return s == "" }), "\n")

	kept, end := snapshots.kept, Snapshot[M]{l.summary.Steps, l.summary.Epochs, model}
	if n := len(kept); n > 0 && kept[n-1].Step == end.Step {
		kept[n-1] = end
	} else if keepsEnd(w.Snapshots) {
		kept = append(kept, end)
	}
	return &Run[M, S]{model, records.kept, kept}, nil
}

func (l *loop[M, S]) run() error {
	deck := newDeck(l.plan)
	defer deck.shuffling.Wait()
	before := l.net.Weights().Clone()
	if err := l.snapshot(); err != nil {
		return err
	}
	for !l.summary.Converged && l.summary.Steps < l.steps {
		l.summary.Epochs++
		if err := l.epoch(deck.deal(l.steps-l.summary.Steps), len(before.Data)); err != nil {
			return err
		}
		after := l.net.Weights()
		if !(after.MaxAbs() <= largestValue) {
			return fmt.Errorf("the weights grew without bound in epoch %d: lower the Rate, train for fewer Epochs, or scale the data", l.summary.Epochs)
		}
		score, stop := l.net.EndEpoch(catchUp(&before, after))
		if len(l.history) < mostHistory {
			l.history = append(l.history, score)
		}
		l.summary.Converged, l.summary.Stop = stop != "", stop
		if !l.summary.Converged && l.summary.Steps == l.steps {
			l.summary.Converged, l.summary.Stop = l.finishes, scheduleEnded
			if !l.finishes {
				l.summary.Stop = fmt.Sprintf("it stopped at its limit, and the last epoch's %s was %s", l.summary.Measure, sheet.Number(score))
			}
		}
	}
	return nil
}

// epoch presents the samples in the given order to a network of the given number of weights.
func (l *loop[M, S]) epoch(order []int, weights int) error {
	// Look for an interrupt about once in a million multiplications.
	stride, look := min(max(1<<20/max(weights, 1), 1), 1024), 0
	fetched := 0
	for k, i := range order {
		if k == look {
			l.report(l.summary.Steps)
			if err := l.interrupted(); err != nil {
				return err
			}
			look += stride
		}
		for fetched < min(k+prefetchDistance, len(order)) {
			fetched += l.prefetch(order[fetched:])
		}
		var err error
		if l.summary.Steps++; l.summary.Steps == l.records.due {
			err = l.watchedStep(i)
		} else {
			err = l.net.Step(l.summary.Steps-1, i, nil)
		}
		if err == nil && l.summary.Steps == l.snapshots.due {
			err = l.snapshot()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *loop[M, S]) watchedStep(i int) error {
	var record S
	if err := l.net.Step(l.summary.Steps-1, i, &record); err != nil {
		return err
	}
	moment := Moment{Step: l.summary.Steps, Epoch: l.summary.Epochs, Row: i}
	if l.batch {
		moment.Row = -1
	} else if len(l.data.Labels) > 0 {
		moment.Label = l.data.Labels[i]
	}
	any(&record).(interface{ setMoment(Moment) }).setMoment(moment)
	return l.records.keep(moment.Step, record)
}

func (l *loop[M, S]) snapshot() error {
	if l.summary.Steps != l.snapshots.due {
		return nil
	}
	return l.snapshots.keep(l.summary.Steps, Snapshot[M]{l.summary.Steps, l.summary.Epochs, l.model()})
}

func (l *loop[M, S]) model() M {
	return l.net.Model(base{
		weights: l.net.Weights().Clone(),
		inputs:  l.x.Cols,
		columns: slices.Clone(l.data.Columns),
		scaler:  l.data.Scaler.clone(),
		summary: l.summary,
		history: slices.Clip(l.history),
	})
}

// catchUp copies after into before, and returns the farthest that a unit had
// moved. A new unit counts as an infinite move.
func catchUp(before *nearest.Rows, after nearest.Rows) (moved float64) {
	if before.N != after.N {
		*before = after.Clone()
		return math.Inf(1)
	}
	for j := range after.N {
		moved = max(moved, nearest.SquaredDistance(before.Row(j), after.Row(j)))
		copy(before.Row(j), after.Row(j))
	}
	return math.Sqrt(moved)
}
