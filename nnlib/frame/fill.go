package frame

import (
	"iter"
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
	plans    []plan
	forms    []form
	batches  []*batch // until they are gathered
	places   []int
	numbers  [][]float64
	texts    [][]string
	misfit   row // the first with too few or too many cells
	doubtful int // a column whose decimal mark is in doubt, or -1
}

// convert reads every row as planned. While this thread cuts the file into cells, others read the numbers.
func (t *table) convert(data iter.Seq2[row, error], plans []plan, known []form) (body, error) {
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
	for r, err := range data {
		if err != nil {
			_ = group.Wait() // no task fails
			return body{}, err
		}
		if b.misfit.number == 0 && !t.fits(r.cells) {
			b.misfit = r
		}
		next.rows = append(next.rows, r)
		if len(next.rows)*len(plans) >= cellsPerBatch {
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
	b.forms = slices.Clone(known)
	b.numbers = make([][]float64, len(plans))
	b.texts = make([][]string, len(plans))
	typed := map[string]string{} // so that the repeats of a label share its memory
	for c, p := range plans {
		if known[c]&word == 0 || p.mark != 0 {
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
			if b.forms[c]&word == 0 || p.mark != 0 {
				v, written := readCell(cell, p.mark)
				b.numbers[c][i] = v
				b.forms[c] |= written
				if p.kind == series.String && !p.typed {
					cell = respell(cell, v, written, p.mark)
				}
			}
			if p.kind == series.String {
				text, seen := typed[cell]
				if !seen {
					text = t.asTyped(cell)
					typed[cell] = text
				}
				b.texts[c][i] = text
			}
		}
	}
	for _, r := range b.rows {
		b.places = append(b.places, r.number)
	}
	b.rows = nil
}

// gather joins the batches into whole columns.
func (b *body) gather() {
	b.places = joined(b.batches, func(part *batch) []int { return part.places })
	b.numbers = make([][]float64, len(b.plans))
	b.texts = make([][]string, len(b.plans))
	inParallel(len(b.plans), func(c int) {
		b.numbers[c] = joined(b.batches, func(part *batch) []float64 { return part.numbers[c] })
		b.texts[c] = joined(b.batches, func(part *batch) []string { return part.texts[c] })
		for _, part := range b.batches {
			part.numbers[c] = nil // so that the table is never in memory twice
			part.texts[c] = nil
		}
	})
	b.batches = nil
}

func joined[T any](batches []*batch, part func(*batch) []T) []T {
	if len(batches) == 1 {
		return part(batches[0])
	}
	parts := make([][]T, len(batches))
	for i, batch := range batches {
		parts[i] = part(batch)
	}
	return slices.Concat(parts...)
}

// inParallel calls work for 0 to n − 1.
func inParallel(n int, work func(int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error {
			work(i)
			return nil
		})
	}
	_ = group.Wait() // no task fails
}

// grid returns the columns as the search for totals wants them.
func (b body) grid() *grid {
	g := &grid{numbers: b.places}
	var typed [][]string
	for c, p := range b.plans {
		if p.typed {
			typed = append(typed, b.texts[c])
		}
		if p.mark == 0 {
			g.texts = append(g.texts, b.texts[c])
		} else if p.kind != "" {
			g.columns = append(g.columns, b.numbers[c])
		}
	}
	g.names = knownNames(typed)
	return g
}

// series returns column c, and lets go of its cells. For a column that is left out, the series has no name.
func (b body) series(c int, name string) (column series.Series) {
	switch kind := b.plans[c].kind; kind {
	case "":
		return column
	case series.String:
		column = textSeries(b.texts[c])
	default:
		column = series.New(b.numbers[c], kind, "")
	}
	b.numbers[c] = nil
	b.texts[c] = nil
	column.Name = name
	return column
}
