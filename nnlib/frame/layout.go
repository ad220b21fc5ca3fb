package frame

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// table is a source whose header and rows of data have been found.
type table struct {
	source
	top         top
	names       []string // "" where a column has none
	header      int      // its row, or 0
	first, last int      // the rows of data; last is 0 unless the user gave it
	least       int      // the fewest cells that a row may have
	totals      map[int]bool
}

func layOut(src source, s settings) (*table, error) {
	sample, err := src.sample()
	if s.dataTo != 0 {
		sample = slices.DeleteFunc(sample, func(r row) bool { return r.number > s.dataTo })
	}
	if len(sample) == 0 && err == nil {
		err = errors.New("the file is empty")
	}
	if err != nil {
		return nil, err
	}
	if err := checkSize(1, widest(sample)); err != nil {
		return nil, err
	}
	t := &table{source: src, top: survey(sample), last: s.dataTo}
	if src.dimension > 0 && !s.headerGiven {
		s.headerGiven = true // SOM_PAK's files have no names
	}
	header, first, err := t.top.locate(src, s)
	if err != nil {
		return nil, err
	}
	t.header, t.first = header.number, first
	t.name(header.cells)
	t.fillMerged()
	return t, nil
}

// name sets the columns' names, and so their number.
func (t *table) name(header []string) {
	typical := t.top.typical.cells
	if t.header == 0 {
		model := typical
		if i := slices.IndexFunc(t.top.rows, func(r row) bool { return r.number >= t.first }); i >= 0 {
			model = t.top.rows[i].cells
		}
		t.names = make([]string, len(model))
		t.least = min(len(model), max(extent(model), extent(typical)))
	} else {
		if t.separator == ' ' && len(header)+1 == len(typical) {
			t.names = []string{""} // R's write.table puts nothing above the row names
		}
		for _, name := range header {
			t.names = append(t.names, t.asTyped(strings.Join(strings.Fields(name), " ")))
		}
		t.least = extent(t.names)
	}
	if t.workbook || t.dimension > 0 { // their rows stop short where the last cells are empty
		t.least = t.dimension
		for r := range t.rows() {
			t.names = append(t.names, make([]string, max(0, len(r.cells)-len(t.names)))...)
		}
	}
}

// data goes through the rows of data. An error comes last.
func (t *table) data() iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		var held []row // these are notes, unless data follows them
		previous, n := t.first-1, 0
		for r, err := range t.rows() {
			if err != nil {
				yield(r, err)
				return
			}
			if r.number < t.first {
				continue
			}
			if t.last != 0 && r.number > t.last {
				break
			}
			setApart := len(held) > 0 || r.number-previous > t.top.spacing()
			if previous = r.number; t.totals[r.number] {
				continue
			}
			if held = append(held, r); t.last == 0 && n > 0 && t.isNote(r.cells, setApart) {
				continue
			}
			for _, r := range held {
				n++
				if err := t.check(r, n); !yield(r, err) || err != nil {
					return
				}
			}
			held = held[:0]
		}
		if n == 0 {
			yield(row{}, fmt.Errorf("there are no rows of data from row %d on", t.first))
		}
	}
}

// check refuses the nth row of data if it does not fit the table.
func (t *table) check(r row, n int) error {
	if len(r.cells) >= t.least && extent(r.cells) <= len(t.names) {
		return checkSize(n, len(t.names))
	}
	others := "the first row has"
	if t.header != 0 {
		others = fmt.Sprintf("the header in row %d has", t.header)
	}
	advice := "give every row a cell for each column, even an empty one"
	switch {
	case t.separator == ' ':
		advice = "between spaces, write NA for an empty cell and put quotes round a name of several words, " +
			"or skip a title with frame.Header(0) and frame.DataFrom"
	case len(r.cells) > t.least:
		advice = "name every column, and put quotes round a cell with a separator in it, " +
			"such as a decimal comma between commas"
	}
	return fmt.Errorf("row %d (%.40q) has %s, but %s %d: %s",
		r.number, strings.Join(r.cells, string(t.separator)), sheet.Count(len(r.cells), "cell"), others, t.least,
		advice)
}

func widest(rows []row) (width int) {
	for _, r := range rows {
		width = max(width, len(r.cells))
	}
	return width
}

// extent counts cells up to the last that is filled.
func extent(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

// asTyped returns a cell's text apart from its row's, so that the row can be
// freed. Accents are composed, so that labels which look the same are the same.
func (src source) asTyped(cell string) string {
	if !src.workbook {
		cell = unguard(cell)
	} else if v, f := readPlain(cell); len(cell) > 17 && f == point {
		return formatNumber(v) // Excel stores 1.1 as 1.1000000000000001
	}
	return strings.Clone(norm.NFC.String(cell))
}
