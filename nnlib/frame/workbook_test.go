package frame

import (
	"archive/zip"
	"bytes"
	"fmt"
	"testing"

	"github.com/xuri/excelize/v2"
)

func workbookOf(t testing.TB, rows [][]any, edits ...func(*excelize.File) error) string {
	t.Helper()
	book := excelize.NewFile()
	for i, row := range rows {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	for _, edit := range edits {
		if err := edit(book); err != nil {
			t.Fatal(err)
		}
	}
	out, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWorkbookGivesStoredValues(t *testing.T) {
	book := workbookOf(t, [][]any{
		{}, {nil, "Field notes"}, {}, {nil, "length", "mass", "kind"}, {nil, "cm", "kg"},
		{nil, 1.5, 20, "a"}, {nil, -2.25, " ３", "b "}, {}, {nil, 4, 1500, "a"},
	}, func(book *excelize.File) error {
		rounded, _ := book.NewStyle(&excelize.Style{NumFmt: 3}) // #,##0
		return book.SetCellStyle("Sheet1", "B6", "C9", rounded)
	})
	wantTable(t, mustRead(t, book), cleanTable)
}

func TestWorkbookCells(t *testing.T) {
	book := workbookOf(t, [][]any{
		{"x", "bit", "ok", "k", "typed"}, {1.234, 1, true, "007", "0,5"}, {2, 0, false, "a\t\"b\"\nc", "1,5"}, {3, 1, true},
	})
	wantTable(t, mustRead(t, book, Decimal(',')),
		"x float 1.234|2|3; bit int 1|0|1; ok string TRUE|FALSE|TRUE; k string 007|a\t\"b\"\nc|; typed float 0.5|1.5|")
	book = workbookOf(t, [][]any{{"x", "section"}, {1}}, func(book *excelize.File) error {
		return book.SetCellDefault("Sheet1", "B2", "1.1000000000000001")
	})
	wantTable(t, mustRead(t, book, Text("section")), "x int 1; section string 1.1")
	_, err := readText(workbookOf(t, [][]any{{"x", "y"}, {0.5, "1,234"}}))
	wantError(t, err, `row 2, column "y"`, "Decimal")
}

func TestSheets(t *testing.T) {
	book := workbookOf(t, [][]any{{"Exported from Numbers"}}, func(book *excelize.File) error {
		for i, name := range []string{"Hidden", "Spring", "Late Summer"} {
			if _, err := book.NewSheet(name); err != nil {
				return err
			}
			if err := book.SetSheetCol(name, "A1", &[]any{"x", i}); err != nil {
				return err
			}
		}
		return book.SetSheetVisible("Hidden", false)
	})
	wantTable(t, mustRead(t, book), "x int 1")
	wantTable(t, mustRead(t, book, Sheet("late summer")), "x int 2")
	_, err := readText(book, Sheet("Winter"))
	wantError(t, err, `no sheet "Winter"`, `"Spring" "Late Summer"`)
	_, err = readText(workbookOf(t, nil))
	wantError(t, err, "empty")
	_, err = readText(book[:len(book)/2])
	wantError(t, err, "damaged")
}

func TestArchivesThatAreRefused(t *testing.T) {
	for size, want := range map[uint64]string{0: "not an xlsx workbook", mostBytes + 1: "unpacked"} {
		var out bytes.Buffer
		w := zip.NewWriter(&out)
		if _, err := w.CreateRaw(&zip.FileHeader{Name: "content.xml", UncompressedSize64: size}); err != nil {
			t.Fatal(err)
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
		_, err := readText(out.String())
		wantError(t, err, want)
	}
}
