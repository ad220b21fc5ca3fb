package frame

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// FromTable turns one of the library's tables into a DataFrame, with every digit.
// A column w of vectors becomes the columns w1, w2, …. A column of mixed kinds
// becomes text, and nil is a missing value. A name that is taken gets _2 added.
func FromTable(t sheet.Table) dataframe.DataFrame {
	width := len(t.Columns)
	for _, row := range t.Rows {
		width = max(width, len(row))
	}
	var b builder
	for c := range width {
		name := ""
		if c < len(t.Columns) {
			name = t.Columns[c]
		}
		cells := make([]any, len(t.Rows))
		for i, row := range t.Rows {
			if c < len(row) {
				cells[i] = row[c]
			}
		}
		b.addCells(columnName(name, c), cells)
	}
	return dataframe.New(b.columns...)
}

// FromDataset returns the samples as a DataFrame: "name" if there are Names, the columns of X, then target1,
// target2, … if there are Targets, then "class" if there are Labels. Scaled data
// comes back in its raw units, since a table cannot say that it was scaled.
func FromDataset(ds *nnlib.Dataset) dataframe.DataFrame {
	ds, err := ds.Raw()
	if err != nil {
		return dataframe.DataFrame{Err: err}
	}
	var b builder
	if len(ds.Names) > 0 {
		b.add("name", textSeries(ds.Names))
	}
	for c := range ds.X.RawMatrix().Cols {
		b.add(columnName(ds.ColumnName(c), c), series.Floats(mat.Col(nil, c, ds.X)))
	}
	if ds.Targets != nil {
		for c := range ds.Targets.RawMatrix().Cols {
			b.add(fmt.Sprint("target", c+1), series.Floats(mat.Col(nil, c, ds.Targets)))
		}
	}
	if len(ds.Labels) > 0 {
		b.add("class", textSeries(ds.Labels))
	}
	return dataframe.New(b.columns...)
}

// builder collects columns under distinct names.
type builder struct {
	columns []series.Series
	uses    map[string]int
}

func (b *builder) add(name string, column series.Series) {
	if b.uses == nil {
		b.uses = map[string]int{}
	}
	b.uses[name]++
	if b.uses[name] > 1 {
		b.add(fmt.Sprintf("%s_%d", name, b.uses[name]), column)
		return
	}
	column.Name = name
	b.columns = append(b.columns, column)
}

func (b *builder) addCells(name string, cells []any) {
	isNumeric := func(cell any) bool { return is[int](cell) || is[float64](cell) }
	switch {
	case !slices.ContainsFunc(cells, func(cell any) bool { return cell != nil }):
		b.add(name, series.Floats(cells))
	case only(cells, is[int]):
		b.add(name, series.Ints(cells))
	case only(cells, isNumeric):
		b.add(name, series.Floats(cells))
	case only(cells, is[bool]):
		b.add(name, series.Bools(cells))
	case only(cells, is[[]float64]):
		b.addVectors(name, cells)
	default:
		texts := make([]string, len(cells))
		for i, cell := range cells {
			texts[i] = exactText(cell)
		}
		b.add(name, textSeries(texts))
	}
}

func (b *builder) addVectors(name string, cells []any) {
	components := [][]float64{slices.Repeat([]float64{math.NaN()}, len(cells))}
	for i, cell := range cells {
		vector, _ := cell.([]float64)
		for k, v := range vector {
			if k == len(components) {
				components = append(components, slices.Repeat([]float64{math.NaN()}, len(cells)))
			}
			components[k][i] = v
		}
	}
	for k, values := range components {
		b.add(fmt.Sprint(name, k+1), series.Floats(values))
	}
}

func is[T any](cell any) bool {
	_, ok := cell.(T)
	return ok
}

// only reports whether every cell that is not nil is of the kind.
func only(cells []any, kind func(any) bool) bool {
	return !slices.ContainsFunc(cells, func(cell any) bool { return cell != nil && !kind(cell) })
}

func exactText(cell any) string {
	switch v := cell.(type) {
	case float64:
		return formatNumber(v)
	case []float64:
		parts := make([]string, len(v))
		for k := range v {
			parts[k] = formatNumber(v[k])
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	return sheet.Text(cell)
}

// textSeries keeps the text "NaN", which gota takes for a missing value unless another element hands it over.
func textSeries(texts []string) series.Series {
	column := series.Strings(texts)
	for i, text := range texts {
		if text == "NaN" {
			column.Elem(i).Set(column.Elem(i).Copy())
		}
	}
	return column
}

// columnsOf returns the series of df themselves, where gota's Col returns a copy.
func columnsOf(df dataframe.DataFrame) (columns []series.Series) {
	df.Capply(func(column series.Series) series.Series {
		columns = append(columns, column)
		return column.Empty()
	})
	return columns
}
