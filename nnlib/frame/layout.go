package frame

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// table is a source whose header and rows of data have been found.
type table struct {
	source
	names   []string // "" where a column has none
	header  int      // its row, or 0
	least   int      // the fewest cells that a row may have
	records []record
	// counters is how many of the first columns have no name and only count the rows.
	counters int
}

func layOut(src source, s settings) (*table, error) {
	sample, err := src.sample()
	if err != nil {
		return nil, err
	}
	if len(sample) == 0 {
		return nil, errors.New("the file is empty")
	}
	if err := checkSize(1, len(slices.MaxFunc(sample, byWidth).cells)); err != nil {
		return nil, err
	}
	top := survey(sample)
	if r := top.typical; len(r.cells) == 1 && s.separator == 0 && count(strings.Fields(r.cells[0]), isNumber) > 1 && isWord(r.cells[0]) && !src.workbook {
		return nil, fmt.Errorf("row %d (%.40q) has only spaces between its numbers: save the file with commas or tabs, or add frame.Separator(',') if it is one column of text", r.row, r.cells[0])
	}
	header, first, err := top.locate(src, s)
	if err != nil {
		return nil, err
	}
	t := &table{source: src}
	if header >= 0 {
		t.header, t.names = sample[header].row, sample[header].cells
		t.least = extent(t.names)
		for c, name := range t.names {
			t.names[c] = src.asTyped(strings.Join(strings.Fields(name), " "))
		}
	} else {
		model := top.typical
		if i := slices.IndexFunc(sample, func(r sampleRow) bool { return r.row >= first }); i >= 0 {
			model = sample[i]
		}
		t.names = make([]string, len(model.cells))
		t.least = min(len(model.cells), max(extent(model.cells), extent(top.typical.cells)))
	}
	if src.workbook {
		t.least = 0
		t.names = append(t.names, make([]string, max(0, src.widest-len(t.names)))...)
	}
	if t.records, err = src.records(min(mostRows, mostCells/len(t.names)) + sampleRows + 1); err != nil {
		return nil, err
	}
	for len(t.records) > 0 && int(t.records[0].row) < first {
		t.records = t.records[1:]
	}
	if len(t.records) == 0 {
		return nil, fmt.Errorf("there are no rows of data from row %d on", first)
	}
	t.findRowNumbers()
	return t, checkSize(len(t.records), len(t.names))
}

func byWidth(a, b sampleRow) int { return len(a.cells) - len(b.cells) }

// extent counts cells up to the last that is filled.
func extent(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

// asTyped returns a cell's text apart from the file's, so that the file can be
// freed. Accents are composed, so that labels which look the same are the same.
func (src source) asTyped(cell string) string {
	if !src.workbook {
		cell = unguard(cell)
	} else if v, f, n := scanNumber(cell, '.'); n == len(cell) && n > 17 && f == point {
		return formatNumber(v) // Excel stores 1.1 as 1.1000000000000001
	}
	return strings.Clone(norm.NFC.String(cell))
}

// columnName names a column by its place where the file does not.
func columnName(name string, place int) string {
	if name == "" {
		return "x" + strconv.Itoa(place+1)
	}
	return name
}
