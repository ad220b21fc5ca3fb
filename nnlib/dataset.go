package nnlib

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Dataset is a set of samples. No function changes a Dataset that it is given.
type Dataset struct {
	// X has a sample a row. It is the only required field.
	X *mat.Dense
	// Columns names the columns of X.
	Columns []string
	// Labels gives the class of each row.
	Labels []string
	// Targets has the wanted outputs of each row, where they are not a class.
	Targets *mat.Dense
	// Scaler says how X was made from the raw values. It is nil for raw data.
	Scaler *Scaler
}

// NewDataset returns a Dataset with a copy of the given rows.
func NewDataset(rows ...[]float64) (*Dataset, error) {
	x, err := gather("the data", rows)
	if err != nil {
		return nil, err
	}
	return &Dataset{X: dense(x)}, nil
}

// Len returns the number of samples.
func (ds *Dataset) Len() int {
	if ds == nil || ds.X == nil {
		return 0
	}
	return ds.X.RawMatrix().Rows
}

// ColumnName returns the name of column c, which is x1, x2, … where Columns is not set.
func (ds *Dataset) ColumnName(c int) string {
	if ds != nil && c >= 0 && c < len(ds.Columns) {
		return ds.Columns[c]
	}
	return "x" + strconv.Itoa(c+1)
}

// Classes returns the distinct labels: numbers first, by value, then the rest in alphabetical order.
func (ds *Dataset) Classes() []string {
	if ds == nil {
		return nil
	}
	return distinctClasses(ds.Labels)
}

func distinctClasses(labels []string) []string {
	values := map[string]float64{}
	for _, label := range labels {
		if _, seen := values[label]; !seen {
			value, err := strconv.ParseFloat(label, 64)
			if err != nil || math.IsNaN(value) {
				value = math.Inf(1)
			}
			values[label] = value
		}
	}
	return slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		return cmp.Or(cmp.Compare(values[a], values[b]), strings.Compare(a, b))
	})
}

// classIndices returns the place of each label among the classes, or -1.
func classIndices(labels, classes []string) []int {
	places := make(map[string]int, len(classes))
	for c, class := range classes {
		places[class] = c + 1
	}
	indices := make([]int, len(labels))
	for i, label := range labels {
		indices[i] = places[label] - 1
	}
	return indices
}

// Table lists the samples, numbered from 1.
func (ds *Dataset) Table() sheet.Table {
	if err := ds.checkShape(); err != nil {
		return sheet.Table{Title: err.Error()}
	}
	x := view(ds.X)
	t := sheet.NewTable("", "row")
	for c := range x.Cols {
		t.Columns = append(t.Columns, ds.ColumnName(c))
	}
	if len(ds.Labels) > 0 {
		t.Columns = append(t.Columns, "class")
	}
	if ds.Targets != nil {
		t.Columns = append(t.Columns, "target")
	}
	for i := range x.N {
		row := append(make([]any, 0, len(t.Columns)), i+1)
		for _, v := range x.Row(i) {
			row = append(row, v)
		}
		if len(ds.Labels) > 0 {
			row = append(row, ds.Labels[i])
		}
		if ds.Targets != nil {
			row = append(row, numberOrVector(slices.Clone(ds.Targets.RawRowView(i))))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// Check returns an error that names the first thing wrong with the data, such as a NaN.
func (ds *Dataset) Check() error {
	if err := ds.checkShape(); err != nil {
		return err
	}
	return ds.checkNumbers(view(ds.X).MaxAbs())
}

// checkNumbers is told the MaxAbs of X, which recall finds on its way through the data.
func (ds *Dataset) checkNumbers(largest float64) error {
	if ds.Targets != nil {
		targets := view(ds.Targets)
		if err := checkValues(targets, targets.MaxAbs(), describeTarget); err != nil {
			return err
		}
	}
	return checkValues(view(ds.X), largest, ds.describeColumn)
}

func (ds *Dataset) checkShape() error {
	if ds.Len() == 0 || ds.X.IsEmpty() {
		return errors.New("the data is empty: Dataset.X needs at least one row and one column")
	}
	rows, cols := ds.X.Dims()
	switch {
	case len(ds.Columns) > 0 && len(ds.Columns) != cols:
		return fmt.Errorf("there are %d names in Columns, but X has %s", len(ds.Columns), sheet.Count(cols, "column"))
	case len(ds.Labels) > 0 && len(ds.Labels) != rows:
		return fmt.Errorf("there are %d Labels, but X has %s", len(ds.Labels), sheet.Count(rows, "row"))
	case ds.Targets != nil && ds.Targets.RawMatrix().Rows != rows:
		return fmt.Errorf("there are %d rows of Targets, but X has %s", ds.Targets.RawMatrix().Rows, sheet.Count(rows, "row"))
	}
	return cmp.Or(ds.Scaler.check(cols), checkText("column name", ds.Columns))
}

// checkText refuses text that a saved model could not give back.
func checkText(what string, texts []string) error {
	for _, text := range texts {
		if !utf8.ValidString(text) {
			return fmt.Errorf("the %s %q is not UTF-8 text", what, text)
		}
	}
	return nil
}

// labeled returns the classes of the data, which must have Labels.
func (ds *Dataset) labeled() ([]string, error) {
	if ds == nil || len(ds.Labels) == 0 {
		return nil, errors.New("the data has no Labels, and this needs the class of every row")
	}
	classes := ds.Classes()
	return classes, checkText("label", classes)
}

func (ds *Dataset) describeColumn(c int) string {
	if len(ds.Columns) > 0 {
		return fmt.Sprintf("column %d (%s)", c+1, ds.Columns[c])
	}
	return fmt.Sprintf("column %d", c+1)
}

func describeTarget(c int) string { return fmt.Sprintf("target %d", c+1) }

func checkValues(x nearest.Rows, largest float64, describe func(column int) string) error {
	if largest > 0 && largest < 1/largestValue {
		return fmt.Errorf("the largest value is %g, so small that squared distances would be 0: use a smaller unit of measure", largest)
	}
	if largest <= largestValue {
		return nil
	}
	return checkEach(x, describe, fmt.Sprintf("values must be numbers between -%g and %[1]g, or squared distances overflow", largestValue),
		func(v float64) bool { return math.Abs(v) <= largestValue })
}

// checkEach names the first value that is not allowed.
func checkEach(x nearest.Rows, describe func(column int) string, rule string, allowed func(float64) bool) error {
	for i := range x.N {
		for c, v := range x.Row(i) {
			if !allowed(v) {
				return fmt.Errorf("row %d, %s is %g: %s", i+1, describe(c), v, rule)
			}
		}
	}
	return nil
}

// checkDirections serves the rules that need each starting weight vector to point somewhere.
func checkDirections(start nearest.Rows, reason string) error {
	if err := checkNoZeroRow(start, reason); err != nil {
		return fmt.Errorf("in the starting weights from Init, %w", err)
	}
	return nil
}

// checkNoZeroRow serves the rules that divide by a sample's length.
func checkNoZeroRow(x nearest.Rows, reason string) error {
	for i := range x.N {
		if !slices.ContainsFunc(x.Row(i), func(v float64) bool { return v != 0 }) {
			return fmt.Errorf("row %d is all zeros: %s", i+1, reason)
		}
	}
	return nil
}
