package sheet

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

// A table larger than this prints its head and tail, unless it is Whole.
const (
	mostRows    = 30
	mostColumns = 16
	edgeRows    = 8
	edgeColumns = 5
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
func (t Table) String() string {
	columns, caption := t.layOut()
	// A fixed condition, so that the user's locale does not change the output.
	measure := runewidth.Condition{StrictEmojiNeutral: true}
	var lines []string
	for _, c := range columns {
		width := 0
		for _, text := range c.texts {
			width = max(width, measure.StringWidth(text))
		}
		pad := measure.FillRight
		if c.numeric {
			pad = measure.FillLeft
		}
		for i, text := range c.texts {
			if i == len(lines) {
				lines = append(lines, "")
			}
			lines[i] += pad(text, width) + "  "
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	if caption != "" {
		lines = slices.Insert(lines, 0, caption)
	}
	return strings.Join(lines, "\n")
}

// HTML writes the table as one table element, in which every cell stays text.
func (t Table) HTML() string {
	columns, caption := t.layOut()
	var b strings.Builder
	// The classes keep MathJax from typesetting a label such as $x$.
	b.WriteString(`<table class="tex2jax_ignore mathjax_ignore" style="margin-left:0">`)
	if caption != "" {
		fmt.Fprintf(&b, `<caption style="caption-side:top;text-align:left;white-space:nowrap">%s</caption>`, html.EscapeString(caption))
	}
	row := func(tag string, i int) {
		b.WriteString("\n<tr>")
		for _, c := range columns {
			align := "left"
			if c.numeric {
				align = "right"
			}
			fmt.Fprintf(&b, `<%s style="text-align:%s">%s</%[1]s>`, tag, align, html.EscapeString(c.texts[i]))
		}
		b.WriteString("</tr>")
	}
	if len(columns) > 0 {
		b.WriteString("<thead>")
		row("th", 0)
		b.WriteString("</thead><tbody>")
		for i := 1; i < len(columns[0].texts); i++ {
			row("td", i)
		}
		b.WriteString("</tbody>")
	}
	return b.String() + "</table>"
}

// MIMEBundle gives the forms in which a notebook shows the table.
func (t Table) MIMEBundle() (map[string]any, error) {
	return map[string]any{"text/html": t.HTML(), "text/plain": t.String()}, nil
}

// column is a column as it is printed, with its heading first.
type column struct {
	texts   []string
	numeric bool
}

// gap stands for the rows or columns that are left out.
const gap = -1

func (t Table) layOut() (columns []column, caption string) {
	width := len(t.Columns)
	for _, row := range t.Rows {
		width = max(width, len(row))
	}
	var notes []string
	shown := func(n, most, edge int, noun string) (indices []int) {
		cut := n > most && !t.Whole
		for i := 0; i < n; i++ {
			if cut && i == edge {
				indices, i = append(indices, gap), n-edge
				notes = append(notes, fmt.Sprintf("first and last %d of %s", edge, Count(n, noun)))
			}
			indices = append(indices, i)
		}
		return indices
	}
	rows := shown(len(t.Rows), mostRows, edgeRows, "row")
	for _, c := range shown(width, mostColumns, edgeColumns, "column") {
		columns = append(columns, t.column(c, rows))
	}
	if len(notes) == 0 {
		return columns, t.Title
	}
	return columns, strings.TrimSpace(t.Title + " (" + strings.Join(notes, "; ") + ")")
}

func (t Table) column(c int, rows []int) column {
	if c == gap {
		return column{texts: slices.Repeat([]string{"…"}, 1+len(rows))}
	}
	cells := make([]any, len(rows))
	out := column{texts: []string{""}}
	if c < len(t.Columns) {
		out.texts[0] = t.Columns[c]
	}
	// The column shares its decimal places, so that the points line up. Beside large numbers, small ones get no extra.
	places, largest := 0, 0.0
	for i, r := range rows {
		if r == gap {
			cells[i] = "…"
		} else if c < len(t.Rows[r]) {
			cells[i] = t.Rows[r][c]
		}
		switch v := cells[i].(type) {
		case int:
			out.numeric = true
		case float64:
			out.numeric = true
			if !needsExponent(v) {
				places, largest = max(places, decimals(v)), max(largest, math.Abs(v))
			}
		}
	}
	if largest >= 0.1 {
		places = min(places, 4)
	}
	for _, cell := range cells {
		text := Text(cell)
		if v, ok := cell.(float64); ok && !needsExponent(v) {
			text = fixed(v, places)
		}
		out.texts = append(out.texts, text)
	}
	return out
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
			return "yes"
		}
		return "no"
	}
	return fmt.Sprint(cell)
}
