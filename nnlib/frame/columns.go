package frame

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"golang.org/x/sync/errgroup"
)

// plan says how to read a column.
type plan struct {
	kind series.Type // "" for a column that is left out, since it has neither a name nor values
	mark byte        // the decimal mark; 0 where the cells stay as typed
}

// dataFrame reads the rows of data, and reads them again without any that prove to be totals.
func (t *table) dataFrame(s settings) (dataframe.DataFrame, error) {
	b, err := t.read(s)
	if err == nil && s.dataTo == 0 {
		t.totals, err = b.findTotals(s.dataFrom != 0)
	}
	if err == nil && len(t.totals) > 0 {
		b, err = t.read(s)
	}
	if err != nil {
		return failed(err)
	}
	counters := t.findRowNumbers(b)
	names := t.distinctNames()
	columns := make([]series.Series, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for c := counters; c < len(columns); c++ {
		group.Go(func() error {
			columns[c] = b.series(c, names[c])
			return nil
		})
	}
	_ = group.Wait() // no task fails
	df := dataframe.New(slices.DeleteFunc(columns, func(column series.Series) bool { return column.Name == "" })...)
	return df, df.Err
}

// read plans the columns from the first rows, and then reads all rows. Where later rows upset
// the plan, it reads them once more.
func (t *table) read(s settings) (body, error) {
	names := t.distinctNames()
	forms := make([]form, len(names))
	for _, name := range s.text {
		c, err := findColumn(names, name)
		if err != nil {
			return body{}, err
		}
		forms[c] = word
	}
	var first batch
	for r, err := range t.data() {
		if err != nil || len(first.rows)*len(names) > cellsPerBatch {
			break // the error shows again below
		}
		first.rows = append(first.rows, r)
	}
	first.convert(t, make([]plan, len(names)), forms)
	forms = first.forms
	plans, _ := t.plan(forms, byte(s.decimal)) // later rows may settle a doubt
	for {
		b, err := t.convert(plans, forms)
		if err != nil {
			return body{}, err
		}
		final, doubt := t.plan(b.forms, byte(s.decimal))
		if doubt >= 0 {
			return body{}, t.doubtError(doubt, names[doubt])
		}
		if slices.Equal(final, plans) {
			return b, nil
		}
		plans, forms = final, b.forms
	}
}

// plan chooses each column's type and decimal mark from the forms of its cells. It
// also returns a column whose mark is in doubt, or -1.
func (t *table) plan(forms []form, given byte) (plans []plan, doubt int) {
	forms = slices.Clone(forms)
	var file form
	for c, f := range forms {
		if t.workbook && f&maybePoint != 0 {
			f |= point
		}
		if f&point != 0 && f&comma != 0 {
			f |= word
		}
		if forms[c] = f; f&word == 0 {
			file |= f
		}
	}
	plans, doubt = make([]plan, len(forms)), -1
	for c, f := range forms {
		if f&word != 0 {
			plans[c].kind = series.String
			continue
		}
		mark := t.decimalMark(f, file, given)
		if mark == 0 && doubt < 0 {
			doubt = c
		}
		plans[c] = plan{kind: series.Float, mark: cmp.Or(mark, '.')}
		switch {
		case f == 0 && t.names[c] == "":
			plans[c].kind = ""
		case f&(code|marker) != 0:
			plans[c].kind = series.String
		case f == whole:
			plans[c].kind = series.Int
		}
	}
	return plans, doubt
}

// decimalMark goes by the column's own cells, then by the user, then by the other
// columns. It returns 0 where none of them tells.
func (t *table) decimalMark(column, file form, given byte) byte {
	switch {
	case column&comma != 0:
		return ','
	case column&point != 0 || column&doubtful == 0:
		return '.'
	case given != 0:
		return given
	case t.workbook: // its stored numbers say nothing of how its text was typed
		return 0
	case file&(point|comma) == point:
		return '.'
	case file&(point|comma) == comma && (t.separator != ',' || column&maybePoint == 0):
		return ','
	case file&(comma|maybeComma) == 0 && t.separator != ';':
		return '.'
	}
	return 0
}

func (t *table) doubtError(c int, name string) error {
	for r := range t.data() {
		cells := r.cells
		if c >= len(cells) || formOf(cells[c])&doubtful == 0 {
			continue
		}
		withPoint, _ := readCell(cells[c], '.')
		withComma, _ := readCell(cells[c], ',')
		return fmt.Errorf("row %d, column %q: %q may be %v or %v: add frame.Decimal('.') for the first, "+
			"frame.Decimal(',') for the second, or frame.Text(%[2]q) for a label",
			r.number, name, cells[c], withPoint, withComma)
	}
	return fmt.Errorf("the decimal mark of column %q is in doubt: add frame.Decimal", name)
}

// respell gives a number that stays text, beside NA or 007, the decimal point that Dataset reads.
func respell(cell string, v float64, f form, mark byte) string {
	if f&marked == 0 || mark == '.' && !strings.ContainsAny(cell, ",，") {
		return cell
	}
	return formatNumber(v)
}
