package frame

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

const (
	cellsPerTask = 50_000
	mostShared   = 10_000 // distinct texts whose repeats share their memory
)

// fill reads every row as planned, and adds the forms that it meets to forms.
func (t *table) fill(names []string, plans []plan, forms []form) (dataframe.DataFrame, error) {
	var keptNames []string
	var kinds []series.Type
	for c, p := range plans {
		if p.kind != "" {
			keptNames, kinds = append(keptNames, names[c]), append(kinds, p.kind)
		}
	}
	df := blank(len(t.records), keptNames, kinds)
	if df.Err != nil {
		return df, df.Err
	}
	kept, columns := columnsOf(df), make([]series.Series, len(plans))
	for c, p := range plans {
		if p.kind != "" {
			columns[c], kept = kept[0], kept[1:]
		}
	}

	rowsPerTask := 1 + cellsPerTask/len(plans)
	errs := make([]error, (len(t.records)+rowsPerTask-1)/rowsPerTask)
	fillers := make([]*filler, min(len(errs), runtime.GOMAXPROCS(0)))
	var next atomic.Int64
	var wg sync.WaitGroup
	for w := range fillers {
		f := &filler{table: t, columns: columns, plans: plans, forms: slices.Clone(forms), texts: map[string]string{}}
		fillers[w] = f
		wg.Go(func() {
			for task := int(next.Add(1) - 1); task < len(errs); task = int(next.Add(1) - 1) {
				errs[task] = f.rows(task*rowsPerTask, min((task+1)*rowsPerTask, len(t.records)))
			}
		})
	}
	wg.Wait()
	for _, f := range fillers {
		for c := range forms {
			forms[c] |= f.forms[c]
		}
	}
	return df, cmp.Or(errs...)
}

// filler is one thread's share of the work.
type filler struct {
	*table
	columns []series.Series
	plans   []plan
	forms   []form
	texts   map[string]string
	value   carrier
	_       [64]byte // keeps value off the next filler's cache line
}

func (f *filler) rows(from, to int) error {
	for i := from; i < to; i++ {
		if err := f.row(i); err != nil {
			return err
		}
	}
	return nil
}

func (f *filler) row(i int) error {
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
			f.store(i, c, "")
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
				f.value.number = v
				f.columns[c].Elem(i).Set(&f.value)
				at = stop + 1
				continue
			}
		}
		cell, n, _ := f.cell(text[at:end])
		f.store(i, c, cell)
		at += n + 1
	}
	if at < end && !f.isEmpty(text[at:end]) {
		return f.widthError(i)
	}
	return nil
}

func (f *filler) store(i, c int, cell string) {
	p := f.plans[c]
	if f.forms[c]&word == 0 {
		v, written := readCell(cell, p.mark)
		f.forms[c] |= written
		f.value.number = v
		if p.kind == series.String && p.mark != 0 {
			cell = respell(cell, v, written, p.mark)
		}
	}
	if p.kind == series.String {
		text, seen := f.texts[cell]
		if !seen {
			if text = f.asTyped(cell); len(f.texts) < mostShared {
				f.texts[cell] = text
			}
		}
		f.value.text = text
	}
	if p.kind != "" {
		f.columns[c].Elem(i).Set(&f.value)
	}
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

// blank returns a DataFrame whose cells are yet to be set. dataframe.New copies its
// series, so filling it afterwards holds a large table in memory once and not twice.
func blank(rows int, names []string, kinds []series.Type) dataframe.DataFrame {
	models := map[series.Type]series.Series{}
	columns := make([]series.Series, len(names))
	places := map[string]int{}
	for c, name := range names {
		if earlier, taken := places[name]; taken { // gota would rename both without a word
			return dataframe.DataFrame{Err: fmt.Errorf("columns %d and %d are both named %q: rename one of them", earlier+1, c+1, name)}
		}
		if _, made := models[kinds[c]]; !made {
			models[kinds[c]] = series.New(make([]bool, rows), kinds[c], "")
		}
		places[name], columns[c] = c, models[kinds[c]]
		columns[c].Name = name
	}
	return dataframe.New(columns...)
}

// columnsOf returns the series of df themselves, where gota's Col returns a copy.
func columnsOf(df dataframe.DataFrame) (columns []series.Series) {
	df.Capply(func(column series.Series) series.Series {
		columns = append(columns, column)
		return column.Empty()
	})
	return columns
}

// carrier takes a value to Element.Set. A bare float64 would be copied to the heap
// each time, and the bare text "NaN" would be taken for a missing value.
type carrier struct {
	series.Element
	number float64
	text   string
}

var errMissing = errors.New("the value is missing")

func (c *carrier) Float() float64 { return c.number }
func (c *carrier) String() string { return c.text }

func (c *carrier) Int() (int, error) {
	if math.IsNaN(c.number) {
		return 0, errMissing
	}
	return int(c.number), nil
}
