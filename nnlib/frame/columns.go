package frame

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// plan says how to read a column.
type plan struct {
	kind    series.Type // "" for a column that is left out: it has no name, and no values or only counts the rows
	mark    byte        // the decimal mark; 0 where the cells stay as typed
	numeric bool        // kind is Int or Float
}

// dataFrame plans the columns from the first rows, and then reads all rows straight
// into a DataFrame. Where later rows upset the plan, it reads them once more.
func (t *table) dataFrame(s settings) (dataframe.DataFrame, error) {
	names := make([]string, len(t.names))
	for c, name := range t.names {
		names[c] = columnName(name, c)
	}
	forms := make([]form, len(names))
	for _, name := range s.text {
		c, err := sheet.FindColumn(names, name)
		if err != nil {
			return failed(err)
		}
		forms[c] = word
	}
	for _, r := range t.records[:min(len(t.records), 1+sampleCells/len(names))] {
		for c, cell := range t.cells(t.line(r)) {
			if c < len(forms) && forms[c]&word == 0 {
				forms[c] |= formOf(cell)
			}
		}
	}
	plans, _ := t.plan(forms, byte(s.decimal)) // later rows may settle a doubt
	for {
		df, err := t.fill(names, plans, forms)
		if err != nil {
			return failed(err)
		}
		final, doubt := t.plan(forms, byte(s.decimal))
		if doubt >= 0 {
			return failed(t.doubtError(doubt, names[doubt]))
		}
		if slices.Equal(final, plans) {
			return df, nil
		}
		plans = final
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
		case f == 0 && t.names[c] == "", c < t.counters:
			plans[c].kind = ""
		case f&(code|marker) != 0:
			plans[c].kind = series.String
		case f == whole:
			plans[c].kind = series.Int
		}
		plans[c].numeric = plans[c].kind == series.Int || plans[c].kind == series.Float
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
	for _, r := range t.records {
		cells := t.cells(t.line(r))
		if c >= len(cells) || formOf(cells[c])&doubtful == 0 {
			continue
		}
		withPoint, _ := readCell(cells[c], '.')
		withComma, _ := readCell(cells[c], ',')
		return fmt.Errorf("row %d, column %q: %q may be %v or %v: add frame.Decimal('.') for the first, frame.Decimal(',') for the second, or frame.Text(%[2]q) for a label",
			r.row, name, cells[c], withPoint, withComma)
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
