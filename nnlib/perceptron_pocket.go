package nnlib

import (
	"fmt"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/check"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// On classes that no line separates, a perceptron's weights never settle, and the last
// may be far from the best. This file follows them: for the best so far, and for a cycle.

// pocket keeps the most accurate output layer so far, and the latest of equals.
type pocket struct {
	layers  *cascade
	teacher teacher
	x       rows.Matrix // the samples that judge the weights
	samples []int       // their rows in the data
	answers []string    // room for their classes

	// inUse says that the recipe asks for the pocket. If not, it serves only the
	// summary: it judges the end of each epoch, and large data by a part of it.
	inUse                  bool
	stride, stepsPerEpoch  int // steps between judgements, and in an epoch
	epochs, wrongWhenAsked int
	converged              bool // the last weights make no error, so none are better

	best                Layer
	bestStep            int
	bestRight, nowRight int
}

func newPocket(p *plan, layers *cascade, t teacher, inUse bool) pocket {
	const (
		budget    = 100_000 // rows to classify in an epoch, roughly
		fewEnough = 2000
		part      = 250
	)
	k := pocket{layers: layers, teacher: t, inUse: inUse, stepsPerEpoch: p.stepsPerEpoch, bestRight: -1}
	k.stride = max(p.x.N*p.x.N/budget, 1)
	judges := p.x.N
	if !inUse && judges > fewEnough {
		judges = part
	}
	k.x = p.x.Thin(judges)
	k.samples = rows.Thin(p.x.N, judges)
	k.answers = make([]string, judges)
	if inUse {
		k.judge(0)
	}
	return k
}

// afterStep is told the number of steps so far, and that of the errors in this epoch.
func (k *pocket) afterStep(steps, wrong int) {
	if due := steps%k.stride == 0 || steps%k.stepsPerEpoch == 0; due && wrong != k.wrongWhenAsked {
		k.wrongWhenAsked = wrong
		k.judge(steps)
	}
}

func (k *pocket) afterEpoch() {
	k.epochs++
	k.wrongWhenAsked = 0
	if !k.inUse {
		k.judge(k.epochs * k.stepsPerEpoch)
	}
}

// judge counts the samples that the current weights get right, as Accuracy does.
func (k *pocket) judge(step int) {
	// A cascade of its own, so that a watched step does not record this.
	layers := newCascade(k.layers.layers, k.layers.atThreshold)
	layers.bipolar = k.layers.bipolar
	k.nowRight = 0
	if k.teacher.class == nil {
		for n, i := range k.samples {
			if _, y := layers.fire(k.x.Row(n)); slices.Equal(y, k.teacher.target(i)) {
				k.nowRight++
			}
		}
	} else {
		layers.classifier(k.teacher.classes)(k.x, k.answers)
		for n, i := range k.samples {
			if k.answers[n] == k.teacher.classes[k.teacher.class[i]] {
				k.nowRight++
			}
		}
	}
	if k.nowRight >= k.bestRight {
		k.bestRight = k.nowRight
		k.bestStep = step
		if k.inUse {
			k.best = layers.output().clone()
		}
	}
}

// report compares the last weights with the best.
func (k *pocket) report() warning {
	last, best := k.accuracy(k.nowRight), k.accuracy(k.bestRight)
	switch {
	case k.inUse:
		return newWarning(WarnPocketed, last, best, k.bestStep)
	case last == best:
		return newWarning(WarnBestIsLast, last)
	}
	return newWarning(WarnBestWasEarlier, last, best, k.bestStep/k.stepsPerEpoch)
}

// accuracy writes two decimals, and 1.00 only for no error. It marks a figure that comes from a part of the data.
func (k *pocket) accuracy(right int) string {
	share := float64(right) / float64(k.x.N)
	if right < k.x.N {
		share = min(share, 0.99)
	}
	if k.x.N < k.teacher.samples {
		return fmt.Sprintf("≈%.2f", share)
	}
	return fmt.Sprintf("%.2f", share)
}

// cycleFinder notices weights that have come back.
type cycleFinder struct {
	possible     bool           // nothing but the weights changes from epoch to epoch
	seen         map[uint64]int // the epoch that ended with these weights
	first, again int            // epochs that ended alike; 0 until there are such
}

func (c *cycleFinder) afterEpoch(output *Layer) {
	if !c.possible || c.again > 0 || len(c.seen) >= check.MostHistory {
		return
	}
	if c.seen == nil {
		c.seen = map[uint64]int{}
	}
	key, epoch := rows.Fingerprint(append(output.matrix().Data, output.Theta...)), len(c.seen)+1
	if earlier, ok := c.seen[key]; ok {
		c.first = earlier
		c.again = epoch
	}
	c.seen[key] = epoch
}
