package feed

import (
	"math/rand/v2"
	"sync"
)

// Deck deals the order in which each epoch presents the samples.
type Deck struct {
	random         *rand.Rand
	rows, nextRows []int
	shuffling      sync.WaitGroup // for nextRows
}

// NewDeck returns a deck of n samples, which stay as listed if random is nil.
// Nothing else may draw from random until the deck is closed.
func NewDeck(n int, random *rand.Rand) *Deck {
	d := &Deck{random: random, rows: make([]int, n)}
	for i := range d.rows {
		d.rows[i] = i
	}
	return d
}

// Deal returns the next epoch's order, which is short if so few steps are left.
func (d *Deck) Deal(stepsLeft int) []int {
	count := min(len(d.rows), stepsLeft)
	if d.random == nil {
		return d.rows[:count]
	}
	d.shuffling.Wait()
	if d.nextRows != nil {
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

// Close waits for a shuffle that is under way.
func (d *Deck) Close() { d.shuffling.Wait() }

// shuffle draws the first n places of rows.
func (d *Deck) shuffle(rows []int, n int) {
	for i := range n {
		j := i + d.random.IntN(len(rows)-i)
		rows[i], rows[j] = rows[j], rows[i]
	}
}
