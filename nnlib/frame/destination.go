package frame

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// batch holds the values of some rows, row by row.
type batch struct {
	from, to int
	numbers  []float64 // a place for every cell
	texts    []string  // only the cells of text columns
}

// destination is a DataFrame that is being filled. dataframe.New copies its series,
// so filling it afterwards holds a large table in memory once and not twice.
type destination struct {
	ready       chan struct{}
	df          dataframe.DataFrame
	columns     []series.Series
	places      []int // of the columns in the file
	width       int   // of the file
	textColumns int
}

func (d *destination) prepare(rows int, names []string, plans []plan) {
	defer close(d.ready)
	blanks, named := map[series.Type]series.Series{}, map[string]int{}
	var columns []series.Series
	for c, p := range plans {
		if p.kind == "" {
			continue
		}
		if earlier, taken := named[names[c]]; taken { // gota would rename both without a word
			d.df.Err = fmt.Errorf("columns %d and %d are both named %q: rename one of them", earlier+1, c+1, names[c])
			return
		}
		column, made := blanks[p.kind]
		if !made {
			column = series.New(make([]bool, rows), p.kind, "")
		}
		blanks[p.kind], named[names[c]], column.Name = column, c, names[c]
		columns, d.places = append(columns, column), append(d.places, c)
		d.textColumns += one(p.kind == series.String)
	}
	d.df, d.width = dataframe.New(columns...), len(plans)
	d.columns = columnsOf(d.df)
}

func (d *destination) put(batches []batch) {
	var value carrier
	for _, b := range batches {
		firstText := 0
		for k, column := range d.columns {
			if column.Type() == series.String {
				for i, at := b.from, firstText; i < b.to; i, at = i+1, at+d.textColumns {
					value.text = b.texts[at]
					column.Elem(i).Set(&value)
				}
				firstText++
				continue
			}
			for i, at := b.from, d.places[k]; i < b.to; i, at = i+1, at+d.width {
				value.number = b.numbers[at]
				column.Elem(i).Set(&value)
			}
		}
	}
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
