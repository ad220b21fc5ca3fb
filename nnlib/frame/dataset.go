package frame

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib"
)

// Columns says what the columns of a table are for. Names match whatever their
// letter case and spacing.
type Columns struct {
	// Features become X, in this order. Nil takes every column that is not named below, except
	// columns of dates. A date that is named here counts in days, as in a spreadsheet.
	Features []string
	// Label is the column of classes, if there is one. In a column of numbers, 1.0 is the class 1.
	Label string
	// Targets are the wanted outputs, where they are numbers and not a class.
	Targets []string
	// Ignore names columns, such as a serial number, that nil Features leaves out.
	Ignore []string
}

// Dataset turns a table into samples. It keeps every row, in order: a bad number or a
// missing value is an error, which [Problems], [DropMissing] and [FillMean] help with.
// A column of TRUE and FALSE counts as 1 and 0.
func Dataset(df dataframe.DataFrame, c Columns) (*nnlib.Dataset, error) {
	s, err := choose(df, c)
	if err != nil {
		return nil, err
	}
	if err := s.refuse(func(problem) bool { return true }); err != nil {
		return nil, err
	}
	ds := &nnlib.Dataset{X: s.matrix(s.features)}
	for _, f := range s.features {
		ds.Columns = append(ds.Columns, f.name)
	}
	if len(s.targets) > 0 {
		ds.Targets = s.matrix(s.targets)
	}
	if s.label != nil {
		ds.Labels = make([]string, df.Nrow())
		for i := range ds.Labels {
			if ds.Labels[i] = s.label.text(i); ds.Labels[i] == "-0" && s.label.kind == series.Float {
				ds.Labels[i] = "0" // which rounding can give as -0.0
			}
		}
	}
	return ds, nil
}

// selection is the columns of a table that are in use.
type selection struct {
	rows              int
	features, targets []field
	label             *field
}

// field is one column of a DataFrame.
type field struct {
	cells series.Series
	place int
	name  string
	kind  series.Type
	truth bool // text that is only TRUE and FALSE
	dates bool // text that is only dates or times
}

func fields(df dataframe.DataFrame) ([]field, error) {
	if df.Err != nil {
		return nil, fmt.Errorf("an earlier step on the DataFrame failed: %w", df.Err)
	}
	if df.Ncol() == 0 {
		return nil, errors.New("the DataFrame has no columns")
	}
	all := make([]field, df.Ncol())
	for c, cells := range columnsOf(df) {
		f := field{cells: cells, place: c, name: cells.Name, kind: cells.Type()}
		f.truth, f.dates = f.holdsOnly(isTruth), f.holdsOnly(isDate)
		all[c] = f
	}
	return all, nil
}

// holdsOnly reports whether the column is text, of one kind wherever it has a value.
func (f *field) holdsOnly(kind func(string) bool) (found bool) {
	for i := 0; f.kind == series.String && i < f.cells.Len(); i++ {
		if text := trim(f.text(i)); kind(text) {
			found = true
		} else if formOf(text)&^marker != 0 {
			return false
		}
	}
	return found
}

func isTruth(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

func choose(df dataframe.DataFrame, c Columns) (selection, error) {
	all, err := fields(df)
	if err != nil {
		return selection{}, err
	}
	names, used := df.Names(), make([]bool, len(all))
	pick := func(wanted ...string) (picked []field) {
		for _, name := range wanted {
			place, notFound := findColumn(names, name)
			if err = cmp.Or(err, notFound); err == nil && used[place] {
				err = fmt.Errorf("column %q is named twice in Columns, but can have only one use", names[place])
			}
			used[place], picked = true, append(picked, all[place])
		}
		return picked
	}
	s := selection{rows: df.Nrow()}
	if c.Label != "" {
		s.label = &pick(c.Label)[0]
	}
	s.features, s.targets = pick(c.Features...), pick(c.Targets...)
	pick(c.Ignore...)
	if c.Features == nil {
		s.features = slices.DeleteFunc(all, func(f field) bool { return used[f.place] || f.dates })
	}
	switch index := slices.IndexFunc(s.features, field.holdsRowNumbers); {
	case err != nil:
	case s.rows == 0:
		err = errors.New("the table has no rows")
	case len(s.features) == 0:
		err = fmt.Errorf("no column is left as a feature; the columns are %q", names)
	case c.Features == nil && index >= 0:
		err = fmt.Errorf("column %q looks like the row numbers that pandas and R write: name it in Columns.Ignore, "+
			"or in Features if it is a measurement", s.features[index].name)
	case s.label != nil && s.label.hasFractions():
		err = fmt.Errorf("the Label column %q holds decimal numbers, which have lost their spelling "+
			"(1.10 is now 1.1): read it with frame.Text(%[1]q), or name it in Targets if it is a quantity", s.label.name)
	}
	return s, err
}

func (f field) holdsRowNumbers() bool {
	return f.kind == series.Int && strings.HasPrefix(f.name, unnamed)
}

// hasFractions tells a column of quantities from one of classes such as 1.0 and 2.0,
// which is how pandas writes whole numbers once one of them is missing.
func (f field) hasFractions() bool {
	return f.kind == series.Float && slices.ContainsFunc(f.cells.Float(), func(v float64) bool {
		return !math.IsNaN(v) && (v != math.Trunc(v) || math.Abs(v) >= 1e15)
	})
}

// text returns a cell with every digit, and "" for a missing one.
func (f *field) text(i int) string {
	switch e := f.cells.Elem(i); {
	case e.IsNA():
		return ""
	case f.kind == series.Float:
		return formatNumber(e.Float())
	default:
		return e.String()
	}
}

// number returns the value of a cell, and its form if that keeps it from being used.
func (f *field) number(i int) (v float64, fault form) {
	if f.kind != series.String {
		switch v = f.cells.Elem(i).Float(); {
		case math.IsNaN(v):
			return v, marker
		case math.IsInf(v, 0):
			return v, word
		}
		return v, 0
	}
	text := trim(f.text(i))
	switch {
	case text == "":
		return math.NaN(), marker
	case f.truth && strings.EqualFold(text, "true"):
		return 1, 0
	case f.truth && isTruth(text):
		return 0, 0
	case f.dates && isDate(text):
		return serialOf(text), 0
	}
	v, written := readCell(text, '.')
	return v, written & (marker | word | comma | maybeComma)
}

func (s selection) matrix(columns []field) *mat.Dense {
	values := make([]float64, 0, s.rows*len(columns))
	for i := range s.rows {
		for c := range columns {
			v, _ := columns[c].number(i)
			values = append(values, v)
		}
	}
	return mat.NewDense(s.rows, len(columns), values)
}
