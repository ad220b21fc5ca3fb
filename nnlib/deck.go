package nnlib

import (
	"sync"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
)

// deck deals the order in which each epoch presents the samples.
type deck struct {
	*plan
	rows, nextRows []int
	shuffling      sync.WaitGroup // for nextRows
}

func newDeck(p *plan) *deck {
	d := &deck{plan: p, rows: make([]int, p.stepsPerEpoch)}
	for i := range d.rows {
		d.rows[i] = i
	}
	return d
}

func (p *plan) shuffles() bool { return p.order != InOrder && !p.batch }

// deal returns the next epoch's order, which is short if so few steps are left.
func (d *deck) deal(stepsLeft int) []int {
	count := min(len(d.rows), stepsLeft)
	if !d.shuffles() {
		return d.rows[:count]
	}
	if d.shuffling.Wait(); d.nextRows != nil {
		d.rows, d.nextRows = d.nextRows, d.rows
	} else {
		d.shuffle(d.rows, count)
	}
	// A large deck is shuffled again during the epoch. No step draws a random number, so the draws stay the same.
	if len(d.rows) >= 1<<14 && stepsLeft > count {
		d.shuffling.Go(func() {
			d.nextRows = append(d.nextRows[:0], d.rows...)
			d.shuffle(d.nextRows, min(count, stepsLeft-count))
		})
	}
	return d.rows[:count]
}

// shuffle draws the first n places of rows.
func (d *deck) shuffle(rows []int, n int) {
	for i := range n {
		j := i + d.random.IntN(len(rows)-i)
		rows[i], rows[j] = rows[j], rows[i]
	}
}

// prefetchDistance is how many steps ahead samples are fetched. A shuffled epoch otherwise waits on memory.
const prefetchDistance = 12

// prefetch starts to fetch what steps will read of the first few rows, and returns how many those are.
func (p *plan) prefetch(rows []int) int {
	if !p.shuffles() {
		return len(rows)
	}
	if p.x.Cols > 16 {
		rows = rows[:1] // more would fill the CPU's queue
	} else {
		rows = rows[:min(len(rows), 8)]
	}
	if p.sketch != nil {
		p.sketch.Prefetch(rows)
	} else {
		p.x.Prefetch(rows)
	}
	nearest.Prefetch(p.classOf, 1, 1, rows)
	if p.data.Targets != nil {
		view(p.data.Targets).Prefetch(rows)
	}
	return len(rows)
}
