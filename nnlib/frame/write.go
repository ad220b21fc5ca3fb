package frame

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/nnlab-go/nnlab/internal/atomicfile"
)

// Write saves a table as .csv, .tsv or .xlsx, by the path's extension. Numbers keep
// every digit, and a missing value is an empty cell. If it fails, an older file is left whole.
//
// Text stays text in a spreadsheet: in CSV and TSV a label such as =1+1 gets an
// apostrophe in front, which [Read] takes off again.
func Write(path string, df dataframe.DataFrame) error {
	content, err := encode(strings.ToLower(filepath.Ext(path)), df)
	if err == nil {
		err = atomicfile.Write(path, content)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", filepath.Base(path), err)
	}
	return nil
}

func encode(extension string, df dataframe.DataFrame) ([]byte, error) {
	columns, err := fields(df)
	if err != nil {
		return nil, err
	}
	switch extension {
	case ".csv":
		return encodeText(columns, df.Nrow(), ',')
	case ".tsv":
		return encodeText(columns, df.Nrow(), '\t')
	case ".xlsx":
		return encodeWorkbook(columns, df.Nrow())
	}
	return nil, fmt.Errorf("the name ends in %q, but must end in .csv, .tsv or .xlsx", extension)
}

// headerRow is the row above the data, for cellOrName.
const headerRow = -1

// cellOrName returns the text of a cell, and whether a spreadsheet must keep it as text.
func (f *field) cellOrName(i int) (text string, isText bool) {
	if i == headerRow {
		return f.name, true
	}
	return f.text(i), f.kind == series.String || math.IsInf(f.cells.Elem(i).Float(), 0)
}

func encodeText(columns []field, rows int, separator rune) ([]byte, error) {
	const byteOrderMark = "\ufeff"
	out := bytes.NewBufferString(byteOrderMark)
	w := csv.NewWriter(out)
	w.Comma = separator
	cells := make([]string, len(columns))
	ascii := true
	for i := headerRow; i < rows; i++ {
		for c := range columns {
			text, isText := columns[c].cellOrName(i)
			if isText {
				text, ascii = guard(text), ascii && utf8.RuneCountInString(text) == len(text)
			}
			cells[c] = text
		}
		if err := w.Write(cells); err != nil {
			return nil, err
		}
	}
	w.Flush()
	if ascii { // Excel needs the mark to read anything else as UTF-8, but other programs trip on it
		out.Next(len(byteOrderMark))
	}
	return out.Bytes(), w.Error()
}

// guard puts an apostrophe before text that a spreadsheet would run as a formula.
func guard(text string) string {
	bare := strings.TrimLeft(text, "' \t\r\n")
	if _, _, n := scanNumber(text, '.'); len(bare) > 1 && strings.Contains("=+-@", bare[:1]) && n != len(text) {
		return "'" + text
	}
	return text
}

func unguard(cell string) string {
	if text, ok := strings.CutPrefix(cell, "'"); ok && guard(text) == cell {
		return text
	}
	return cell
}
