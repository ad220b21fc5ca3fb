package frame

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// openWorkbook returns a sheet as tab-separated text, so that one reader serves every kind of file.
func openWorkbook(r io.Reader, name string) (source, error) {
	book, err := unpack(r)
	if err != nil {
		return source{}, err
	}
	defer book.Close()
	names := book.GetSheetList()
	if len(names) == 0 {
		return source{}, notAWorkbook(errors.New("it has no sheets"))
	}
	if name != "" {
		i, err := sheet.FindColumn(names, name)
		if err != nil {
			return source{}, fmt.Errorf("there is no sheet %q; the sheets are %q", name, names)
		}
		return sheetText(book, names[i])
	}
	var cover source // the first sheet with text alone, such as the summary that Numbers adds
	for _, name := range names {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		src, err := sheetText(book, name)
		sample, _ := src.sample() // its quotes are all closed
		if err != nil || slices.ContainsFunc(sample, func(r sampleRow) bool { return slices.ContainsFunc(r.cells, isNumber) }) {
			return src, err
		}
		if cover.widest == 0 {
			cover = src
		}
	}
	if cover.widest == 0 {
		return cover, fmt.Errorf("every visible sheet is empty; the sheets are %q", names)
	}
	return cover, nil
}

func notAWorkbook(cause error) error {
	return fmt.Errorf("this is not an xlsx workbook, or a damaged one (%w): save it again as .xlsx or CSV", cause)
}

func unpack(r io.Reader) (*excelize.File, error) {
	packed, err := io.ReadAll(io.LimitReader(r, mostBytes))
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, notAWorkbook(err)
	}
	// excelize checks its limit as it unpacks, when much of the memory is already taken.
	room := uint64(mostBytes)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return nil, fmt.Errorf("unpacked, the workbook is past the limit of %d GiB: save the sheet as CSV", mostBytes>>30)
		}
		room -= part.UncompressedSize64
	}
	book, err := excelize.OpenReader(bytes.NewReader(packed), excelize.Options{UnzipSizeLimit: mostBytes, UnzipXMLSizeLimit: mostBytes})
	if err != nil {
		return nil, notAWorkbook(err)
	}
	return book, nil
}

func sheetText(book *excelize.File, name string) (source, error) {
	stored, err := book.Rows(name)
	if err != nil {
		return source{}, notAWorkbook(err)
	}
	shown, err := book.Rows(name)
	if err != nil {
		return source{}, notAWorkbook(err)
	}
	truth := truthValues{shown: shown, numeric: map[int]bool{}}
	hasTruth := hasTruthValues(book)
	src := source{separator: '\t', workbook: true}
	var text strings.Builder
	for row, filled := 1, 0; stored.Next(); row++ {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return source{}, notAWorkbook(err)
		}
		if hasTruth {
			truth.restore(row, cells)
		}
		for c, cell := range cells {
			if c > 0 {
				text.WriteByte('\t')
			}
			if strings.ContainsAny(cell, "\t\n\"") {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			// One stored text can fill any number of cells.
			if text.WriteString(cell); text.Len() > mostBytes {
				return source{}, errTooLarge
			}
		}
		text.WriteByte('\n')
		filled, src.widest = filled+min(len(cells), 1), max(src.widest, len(cells))
		if err := checkSize(filled, src.widest); err != nil {
			return source{}, err
		}
	}
	if err := cmp.Or(stored.Close(), shown.Close()); err != nil {
		return source{}, notAWorkbook(err)
	}
	src.text = text.String()
	return src, nil
}

// hasTruthValues looks for a cell of that type, so that most workbooks are read once and not twice.
func hasTruthValues(book *excelize.File) (found bool) {
	book.Pkg.Range(func(_, part any) bool {
		content, _ := part.([]byte)
		found = bytes.Contains(content, []byte(` t="b"`)) || bytes.Contains(content, []byte(` t='b'`))
		return !found
	})
	return found
}

// truthValues tells TRUE and FALSE from 1 and 0, which is how they are stored, by
// looking at the sheet as it is shown. It stops looking at a column that has a real 1 or 0.
type truthValues struct {
	shown   *excelize.Rows
	row     int
	cells   []string
	numeric map[int]bool
}

func (t *truthValues) restore(row int, stored []string) {
	for c, cell := range stored {
		if cell != "0" && cell != "1" || t.numeric[c] {
			continue
		}
		for t.row < row && t.shown.Next() {
			t.row++
			t.cells, _ = t.shown.Columns() // the stored row was read without error
		}
		if c < len(t.cells) && (t.cells[c] == "TRUE" || t.cells[c] == "FALSE") {
			stored[c] = t.cells[c]
		} else {
			t.numeric[c] = true
		}
	}
}
