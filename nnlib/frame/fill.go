package frame

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

const (
	cellsPerTask = 16_000
	mostShared   = 10_000 // distinct texts whose repeats share their memory
)

// fill reads every row as planned, and adds the forms that it meets to forms.
func (t *table) fill(names []string, plans []plan, forms []form) (dataframe.DataFrame, error) {
	var wg sync.WaitGroup
	// gota takes its memory on one thread, which is slow enough for the others to start without it.
	out := &destination{ready: make(chan struct{})}
	wg.Go(func() { out.prepare(len(t.records), names, plans) })

	rowsPerTask := min(1+cellsPerTask/len(plans), len(t.records))
	errs := make([]error, (len(t.records)+rowsPerTask-1)/rowsPerTask)
	fillers := make([]*filler, min(len(errs), runtime.GOMAXPROCS(0)))
	var next atomic.Int64
	for w := range fillers {
		f := &filler{table: t, plans: plans, forms: slices.Clone(forms), shared: map[string]string{}}
		fillers[w] = f
		wg.Go(func() {
			if w > 0 && w == runtime.GOMAXPROCS(0)-1 {
				<-out.ready // leave a core to prepare
			}
			var waiting []batch
			for task := int(next.Add(1) - 1); task < len(errs); task = int(next.Add(1) - 1) {
				if f.numbers == nil {
					f.numbers = make([]float64, rowsPerTask*len(plans))
				}
				errs[task] = f.rows(task*rowsPerTask, min((task+1)*rowsPerTask, len(t.records)))
				select {
				case <-out.ready:
					out.put(append(waiting, f.batch))
					waiting = waiting[:0]
				default:
					waiting, f.batch = append(waiting, f.batch), batch{}
				}
			}
			<-out.ready
			out.put(waiting)
		})
	}
	wg.Wait()
	for _, f := range fillers {
		for c := range forms {
			forms[c] |= f.forms[c]
		}
	}
	return out.df, cmp.Or(out.df.Err, cmp.Or(errs...))
}

// filler is one thread's share of the work.
type filler struct {
	*table
	batch
	plans  []plan
	forms  []form
	shared map[string]string
}

func (f *filler) rows(from, to int) error {
	f.from, f.to, f.texts = from, from, f.texts[:0]
	for i := from; i < to; i++ {
		if err := f.row(i, f.numbers[(i-from)*len(f.plans):][:len(f.plans)]); err != nil {
			return err
		}
	}
	f.to = to
	return nil
}

func (f *filler) row(i int, numbers []float64) error {
	r := f.records[i]
	if f.swallowsRows(f.line(r), len(f.plans)) {
		return fmt.Errorf("a quotation mark in row %d joins it to the rows below: remove the mark", r.row)
	}
	text, at, end := f.text, int(r.start), int(r.end)
	for c := range f.plans {
		if at > end {
			if c < f.least {
				return f.widthError(i)
			}
			numbers[c] = f.take(c, "")
			continue
		}
		// Most cells are just a number, perhaps in quotes, which needs no cutting out first.
		if p := &f.plans[c]; p.numeric && at < end {
			quotes := 0
			if text[at] == '"' {
				quotes = 1
			}
			v, written, n := scanNumber(text[at+quotes:], p.mark)
			stop := at + n + 2*quotes
			closed := quotes == 0 && p.mark != f.separator || quotes == 1 && stop <= end && text[stop-1] == '"'
			if n > 0 && closed && (stop == end || text[stop] == f.separator) {
				if f.forms[c]&written != written { // threads that only read do not slow each other
					f.forms[c] |= written
				}
				numbers[c], at = v, stop+1
				continue
			}
		}
		cell, n, _ := f.cell(text[at:end])
		numbers[c] = f.take(c, cell)
		at += n + 1
	}
	if at < end && !f.isEmpty(text[at:end]) {
		return f.widthError(i)
	}
	return nil
}

// take returns the value of a cell of column c, and adds a cell of text to the batch.
func (f *filler) take(c int, cell string) (v float64) {
	p := f.plans[c]
	if f.forms[c]&word == 0 {
		var written form
		v, written = readCell(cell, p.mark)
		f.forms[c] |= written
		if p.kind == series.String && p.mark != 0 {
			cell = respell(cell, v, written, p.mark)
		}
	}
	if p.kind == series.String {
		text, seen := f.shared[cell]
		if !seen {
			if text = f.asTyped(cell); len(f.shared) < mostShared {
				f.shared[cell] = text
			}
		}
		f.texts = append(f.texts, text)
	}
	return v
}

func (t *table) widthError(i int) error {
	line := t.line(t.records[i])
	cells := len(t.cells(line))
	others, advice := "the first row has", "give every row a cell for each column, even an empty one, and remove notes below the table"
	if t.header != 0 {
		others = fmt.Sprintf("the header in row %d has", t.header)
	}
	if cells > t.least {
		advice = "name every column, and put quotes round a cell with a separator in it, such as a decimal comma between commas"
	}
	return fmt.Errorf("row %d (%.40q) has %s, but %s %d: %s", t.records[i].row, line, sheet.Count(cells, "cell"), others, t.least, advice)
}
