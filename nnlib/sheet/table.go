package sheet

import (
	"fmt"
	"slices"
)

// Table is a titled grid of values. A cell is a string, an int, a float64, a
// bool, a []float64 or nil; it keeps every digit until the table is printed.
type Table struct {
	Title   string
	Columns []string
	Rows    [][]any
	// Whole prints every row and column, however many there are.
	Whole bool
}

// NewTable returns a table with no rows yet.
func NewTable(title string, columns ...string) Table {
	return Table{Title: title, Columns: slices.Clone(columns)}
}

// Add appends a row.
func (t *Table) Add(cells ...any) {
	t.Rows = append(t.Rows, slices.Clone(cells))
}

// Titled returns the table under another title.
func (t Table) Titled(title string) Table {
	t.Title = title
	return t
}

// String writes the table as aligned text.
func (t Table) String() string { return t.listing().String() }

// HTML writes the table as one table element, in which every cell stays text.
func (t Table) HTML() string { return t.listing().HTML() }

// MIMEBundle gives the forms in which a notebook shows the table.
func (t Table) MIMEBundle() (map[string]any, error) { return t.listing().MIMEBundle() }

func (t Table) listing() Listing {
	columns := slices.Clone(t.Columns)
	for _, row := range t.Rows {
		for len(columns) < len(row) {
			columns = append(columns, "")
		}
	}
	return Listing{Title: t.Title, Columns: columns, Len: len(t.Rows), whole: t.Whole, Cell: func(i, c int) any {
		if c >= len(t.Rows[i]) {
			return nil
		}
		return t.Rows[i][c]
	}}
}

// Text writes one cell as a table prints it.
func Text(cell any) string {
	switch v := cell.(type) {
	case nil:
		return ""
	case float64:
		return Number(v)
	case []float64:
		return Vector(v)
	case bool:
		if v {
			return Say("yes")
		}
		return Say("no")
	}
	return fmt.Sprint(cell)
}
