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
	places := make([]int, len(plans))
	for c, p := range plans {
		if places[c] = len(kinds); p.kind != "" {
			keptNames, kinds = append(keptNames, names[c]), append(kinds, p.kind)
		}
	}
	df := blank(len(t.records), keptNames, kinds)

	rowsPerTask := 1 + cellsPerTask/len(plans)
	errs := make([]error, (len(t.records)+rowsPerTask-1)/rowsPerTask)
	fillers := make([]*filler, min(len(errs), runtime.GOMAXPROCS(0)))
	var next atomic.Int64
	var wg sync.WaitGroup
	for w := range fillers {
		f := &filler{table: t, df: df, plans: plans, places: places, forms: slices.Clone(forms), texts: map[string]string{}}
		fillers[w] = f
		if df.Err != nil {
			f.plans = make([]plan, len(plans)) // only check the rows
		}
		wg.Go(func() {
			for task := int(next.Add(1) - 1); task < len(errs); task = int(next.Add(1) - 1) {
				for i := task * rowsPerTask; i < min((task+1)*rowsPerTask, len(t.records)) && errs[task] == nil; i++ {
					errs[task] = f.row(i)
				}
			}
		})
	}
	wg.Wait()
	for _, f := range fillers {
		for c := range forms {
			forms[c] |= f.forms[c]
		}
	}
	return df, cmp.Or(cmp.Or(errs...), df.Err)
}

// filler is one thread's share of the work.
type filler struct {
	*table
	df     dataframe.DataFrame
	plans  []plan
	places []int // of each column in df
	forms  []form
	texts  map[string]string
	value  carrier
}

func (f *filler) row(i int) error {
	line := f.line(f.records[i])
	if f.swallowsRows(line, len(f.plans)) {
		return fmt.Errorf("a quotation mark in row %d joins it to the rows below: remove the mark", f.records[i].row)
	}
	at := 0
	for c, p := range f.plans {
		if at > len(line) {
			if c < f.least {
				return f.widthError(i)
			}
			f.store(i, c, "")
			continue
		}
		// Most cells are a bare number, which needs no cutting out first.
		if rest := line[at:]; (p.kind == series.Float || p.kind == series.Int) && p.mark != f.separator {
			if v, written, n := scanNumber(rest, p.mark); n == len(rest) || n > 0 && rest[n] == f.separator {
				if f.forms[c]&written != written { // threads that only read do not slow each other
					f.forms[c] |= written
				}
				f.value.number = v
				f.df.Elem(i, f.places[c]).Set(&f.value)
				at += n + 1
				continue
			}
		}
		cell, n, _ := f.cell(line[at:])
		f.store(i, c, cell)
		at += n + 1
	}
	if at < len(line) && !f.isEmpty(line[at:]) {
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
		f.df.Elem(i, f.places[c]).Set(&f.value)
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
