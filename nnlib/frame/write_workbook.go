package frame

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"regexp"
	"strconv"
	"unicode/utf16"

	"github.com/go-gota/gota/series"
	"github.com/xuri/excelize/v2"

	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// encodeWorkbook puts its own rows into a workbook of excelize's, whose stream
// writer rounds numbers to 15 digits and whose other writer takes 600 bytes a cell.
func encodeWorkbook(columns []field, rows int) ([]byte, error) {
	if rows >= excelize.TotalRows || len(columns) > excelize.MaxColumns || rows*len(columns) > mostWrittenCells {
		return nil, fmt.Errorf("a workbook takes at most %s, %s and %s: write a .csv file",
			sheet.Count(excelize.TotalRows-1, "row"), sheet.Count(excelize.MaxColumns, "column"), sheet.Count(mostWrittenCells, "cell"))
	}
	letters := make([]string, len(columns))
	for c := range letters {
		letters[c], _ = excelize.ColumnNumberToName(c + 1) // within the limit just checked
	}
	var out bytes.Buffer
	out.Grow(min(48*(rows+1)*len(columns), mostBytes))
	fmt.Fprintf(&out, `%s<worksheet xmlns="%s"><dimension ref="A1:%s%d"/><sheetData>`,
		xml.Header, excelize.NameSpaceSpreadSheet.Value, letters[len(letters)-1], rows+1)
	for i := headerRow; i < rows; i++ {
		row := strconv.Itoa(i + 2)
		out.WriteString(`<row r="` + row + `">`)
		for c := range columns {
			if err := writeCell(&out, letters[c]+row, &columns[c], i); err != nil {
				return nil, fmt.Errorf("row %d, column %q: %w", i+1, columns[c].name, err)
			}
		}
		out.WriteString(`</row>`)
	}
	out.WriteString(`</sheetData></worksheet>`)

	const part = "xl/worksheets/sheet1.xml"
	book := excelize.NewFile()
	defer book.Close()
	book.Sheet.Delete(part)
	book.Pkg.Store(part, out.Bytes())
	packed, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}

func writeCell(out *bytes.Buffer, place string, f *field, i int) error {
	switch text, isText := f.cellOrName(i); {
	case text == "":
	case len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars:
		return fmt.Errorf("a workbook's cell takes at most %s: write a .csv file", sheet.Count(excelize.TotalCellChars, "character"))
	case isText:
		fmt.Fprintf(out, `<c r="%s" t="inlineStr"><is><t xml:space="preserve">`, place)
		_ = xml.EscapeText(out, []byte(needsCode.ReplaceAllStringFunc(text, encodeFirst))) // a Buffer does not fail
		out.WriteString(`</t></is></c>`)
	case f.kind == series.Bool:
		fmt.Fprintf(out, `<c r="%s" t="b"><v>%d</v></c>`, place, one(text == "true"))
	default:
		out.WriteString(`<c r="` + place + `"><v>` + text + `</v></c>`)
	}
	return nil
}

// A workbook writes a character that XML forbids as a code, such as _x001B_, so
// text that looks like such a code must have its underscore encoded too.
var needsCode = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f]|_x[[:xdigit:]]{4}`)

func encodeFirst(text string) string { return fmt.Sprintf("_x%04X_%s", text[0], text[1:]) }
