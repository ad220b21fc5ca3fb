package frame

import (
	"runtime"
	"slices"

	"github.com/go-gota/gota/series"
	"golang.org/x/sync/errgroup"
)

const cellsPerBatch = 16_000

// batch is some rows of data, which one thread turns into columns.
type batch struct {
	rows    []row // until they are converted
	places  []int // the numbers of those rows
	forms   []form
	numbers [][]float64 // by column; nil for one of words
	texts   [][]string  // by column; nil for one of numbers
}

// body is all the rows of data, as columns.
type body struct {
	plans   []plan
	forms   []form
	batches []*batch
}

// convert reads every row as planned. While this thread cuts the file into cells, others read the numbers.
func (t *table) convert(plans []plan, known []form) (body, error) {
	b := body{plans: plans, forms: slices.Clone(known)}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	next := new(batch)
	send := func(full *batch) {
		b.batches = append(b.batches, full)
		group.Go(func() error {
			full.convert(t, plans, known)
			return nil
		})
	}
	for r, err := range t.data() {
		if err != nil {
			_ = group.Wait() // no task fails
			return body{}, err
		}
		if next.rows = append(next.rows, r); len(next.rows)*len(plans) >= cellsPerBatch {
			send(next)
			next = new(batch)
		}
	}
	send(next)
	err := group.Wait()
	for _, part := range b.batches {
		for c, f := range part.forms {
			b.forms[c] |= f
		}
	}
	return b, err
}

// convert reads the batch's cells, and notes the forms that it meets besides the known ones.
func (b *batch) convert(t *table, plans []plan, known []form) {
	b.forms, b.numbers, b.texts = slices.Clone(known), make([][]float64, len(plans)), make([][]string, len(plans))
	typed := map[string]string{} // so that the repeats of a label share its memory
	for c, p := range plans {
		if known[c]&word == 0 {
			b.numbers[c] = make([]float64, len(b.rows))
		}
		if p.kind == series.String {
			b.texts[c] = make([]string, len(b.rows))
		}
		for i, r := range b.rows {
			cell := ""
			if c < len(r.cells) && (c >= t.dimension || r.cells[c] != "x") { // x is SOM_PAK's missing value
				cell = r.cells[c]
			}
			if b.forms[c]&word == 0 {
				v, written := readCell(cell, p.mark)
				b.numbers[c][i] = v
				b.forms[c] |= written
				if p.kind == series.String && p.mark != 0 {
					cell = respell(cell, v, written, p.mark)
				}
			}
			if p.kind == series.String {
				if _, seen := typed[cell]; !seen {
					typed[cell] = t.asTyped(cell)
				}
				b.texts[c][i] = typed[cell]
			}
		}
	}
	for _, r := range b.rows {
		b.places = append(b.places, r.number)
	}
	b.rows = nil
}

// gather joins one part of every batch.
func gather[T any](b body, part func(*batch) []T) []T {
	parts := make([][]T, len(b.batches))
	for i, batch := range b.batches {
		parts[i] = part(batch)
	}
	return slices.Concat(parts...)
}

func (b body) numbers(c int) []float64 {
	return gather(b, func(b *batch) []float64 { return b.numbers[c] })
}

func (b body) texts(c int) []string {
	return gather(b, func(b *batch) []string { return b.texts[c] })
}

// series returns column c, or a series with no name if the column is left out.
func (b body) series(c int, name string) (column series.Series) {
	switch kind := b.plans[c].kind; kind {
	case "":
		return column
	case series.String:
		column = textSeries(b.texts(c))
	default:
		column = series.New(b.numbers(c), kind, "")
	}
	column.Name = name
	return column
}
