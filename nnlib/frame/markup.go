package frame

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// markup is what excelize's row reader leaves out of a sheet: which numbers are dates or truth
// values, which cells are merged, and whether the XML is whole. Its other readers tell these,
// but take 600 bytes a cell.
type markup struct {
	special []specialCell
	merged  []merge
}

// specialCell is a cell whose stored number stands for something else. Its row counts from 1, and its column from 0.
type specialCell struct {
	row, column int
	layout      string // of a date; "" for TRUE or FALSE
}

// merge is a block of merged cells, with its value in the given column of its top row.
type merge struct{ top, bottom, column int }

// read takes the layout of each style's dates.
func (m *markup) read(content []byte, layouts []string) error {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	row, column := 0, 0
	for begun := false; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && !begun {
			return errors.New("it has no XML")
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		begun = true
		switch element.Name.Local {
		case "row": // a row or a cell that does not give its place comes next
			given, _ := strconv.Atoi(attribute(element, "r"))
			row, column = cmp.Or(given, row+1), 0
		case "c":
			if given, _, err := excelize.CellNameToCoordinates(attribute(element, "r")); err == nil {
				column = given
			} else {
				column++
			}
			style, _ := strconv.Atoi(attribute(element, "s"))
			switch kind := cmp.Or(attribute(element, "t"), "n"); {
			case kind == "b":
				m.special = append(m.special, specialCell{row: row, column: column - 1})
			case kind == "n" && style >= 0 && style < len(layouts) && layouts[style] != "":
				m.special = append(m.special, specialCell{row: row, column: column - 1, layout: layouts[style]})
			}
		case "mergeCell":
			first, last, _ := strings.Cut(attribute(element, "ref"), ":")
			left, top, _ := excelize.CellNameToCoordinates(first)
			if _, bottom, _ := excelize.CellNameToCoordinates(last); top > 0 && bottom > top {
				m.merged = append(m.merged, merge{top: top, bottom: bottom, column: left - 1})
			}
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// apply rewrites the special cells as a reader of the sheet sees them.
func (m *markup) apply(rows []row, from1904 bool) {
	for _, s := range m.special {
		i, found := findRow(rows, s.row)
		if !found || s.column >= len(rows[i].cells) {
			continue
		}
		cell := &rows[i].cells[s.column]
		switch v, f := readPlain(*cell); {
		case f == word:
		case s.layout != "":
			*cell = cmp.Or(dateText(v, s.layout, from1904), "date "+*cell)
		case v == 0:
			*cell = "FALSE"
		default:
			*cell = "TRUE"
		}
	}
}

func findRow(rows []row, number int) (int, bool) {
	return slices.BinarySearchFunc(rows, number, func(r row, number int) int { return r.number - number })
}

// fillMerged gives a cell that is merged down several rows of data to each of them.
func (t *table) fillMerged() {
	for _, m := range t.merged {
		i, found := findRow(t.stored, m.top)
		if !found || m.top < t.first || m.column >= len(t.stored[i].cells) {
			continue
		}
		value := t.stored[i].cells[m.column]
		for i++; value != "" && i < len(t.stored) && t.stored[i].number <= m.bottom; i++ {
			r := &t.stored[i]
			r.cells = append(r.cells, make([]string, max(0, m.column+1-len(r.cells)))...)
			r.cells[m.column] = value
		}
	}
}
