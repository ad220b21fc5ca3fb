package frame

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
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
	book = workbookOf(t, [][]any{{"x", "y"}, {1.234, "1.234"}})
	_, err = readText(book)
	wantTable(t, mustRead(t, book, remedies(t, err)[1]...), "x float 1.234; y float 1234")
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

func from1904(book *excelize.File) error {
	return book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)})
}

func TestDatesAreDatesAndFeaturesOnlyIfAsked(t *testing.T) {
	formats := func(book *excelize.File) (err error) {
		for cell, style := range map[string]excelize.Style{
			"B2": {NumFmt: 14}, "C2": {CustomNumFmt: new(`[$-404]e"年"m"月"d"日"`)}, "D2": {CustomNumFmt: new("[h]:mm")},
			"E2": {CustomNumFmt: new(`0.0 "days";[Red]\-0.0\d`)},
		} {
			id, _ := book.NewStyle(&style)
			err = errors.Join(err, book.SetCellStyle("Sheet1", cell, cell, id))
		}
		return err
	}
	rows := [][]any{{"x", "day", "when", "took", "age"}, {1, 46100, 46100.5, 1.5, 2.5}}
	df := mustRead(t, workbookOf(t, rows, formats))
	wantTable(t, df,
		"x int 1; day string 2026-03-19; when string 2026-03-19 12:00:00; took string 36:00:00; age float 2.5")
	wantTable(t, mustRead(t, workbookOf(t, rows, formats, from1904)).Select("day"), "day string 2030-03-20")
	for want, c := range map[string]Columns{
		"x float 1; age float 2.5":            {Ignore: []string{"took"}},
		"day float 46100; when float 46100.5": {Features: []string{"day", "when"}},
	} {
		ds, err := Dataset(df, c)
		if err != nil {
			t.Fatal(err)
		}
		wantTable(t, FromDataset(ds), want)
	}
}

func TestTruthValuesAreNotNumbersInAnyOrder(t *testing.T) {
	wantTable(t, mustRead(t, workbookOf(t, [][]any{{"x", "a", "b"}, {5, 1, true}, {6, true, 1}})),
		"x int 5|6; a string 1|TRUE; b string TRUE|1")
}

// The file has a merged title, a header of two rows, merged labels, dates, formulas, totals and a note.
func TestWorkbookThatLibreOfficeSaved(t *testing.T) {
	df, _ := Read("testdata/libreoffice.xlsx")
	wantTable(t, df, "Kind string a|a|a|貓|貓; Seen string 2026-03-19|2026-03-20|2026-03-21|2026-03-22|2026-03-23; "+
		"Sepal length float 5.1|4.9|4.7|7|6.4; Sepal width float 3.5|3||3.2|3.2; Petal length float 1.4|1.4|1.3|4.7|4.5; "+
		"Petal width float 0.2|0.2|0.2|1.4|1.5; Wild string TRUE|FALSE|TRUE|TRUE|FALSE")
}

func TestDamagedSheetIsAnError(t *testing.T) {
	rows := [][]any{{"x", "y"}, {1, 2}, {3, 4}, {5, 6}}
	for _, damage := range []func(string) string{
		func(xml string) string { return xml[:strings.Index(xml, `<row r="4"`)] },
		func(xml string) string { return strings.Replace(xml, "<v>3</v>", "<v>3&</v>", 1) },
		func(string) string { return "" },
	} {
		book, err := unpack(strings.NewReader(workbookOf(t, rows)))
		if err != nil {
			t.Fatal(err)
		}
		const part = "xl/worksheets/sheet1.xml"
		book.Pkg.Store(part, []byte(damage(string(book.content(part)))))
		packed, _ := book.WriteToBuffer()
		_, err = readText(packed.String())
		wantError(t, err, "damaged", `sheet "Sheet1"`)
	}
}

// sheetOf returns a workbook whose sheet has these rows of XML.
func sheetOf(t *testing.T, rows ...string) string {
	t.Helper()
	book, err := unpack(strings.NewReader(workbookOf(t, nil)))
	if err != nil {
		t.Fatal(err)
	}
	content := "<worksheet><sheetData><row>" + strings.Join(rows, "</row><row>") + "</row></sheetData></worksheet>"
	book.Pkg.Store("xl/worksheets/sheet1.xml", []byte(content))
	packed, _ := book.WriteToBuffer()
	return packed.String()
}

func TestFormulas(t *testing.T) {
	text := func(s string) string { return `<c t="inlineStr"><is><t>` + s + `</t></is></c>` }
	value := func(s string) string { return "<c><v>" + s + "</v></c>" }
	formula := func(f, v string) string { return "<c><f>" + f + "</f><v>" + v + "</v></c>" }
	top := []string{text("k") + text("x") + text("y"), text("a") + value("1") + value("4"),
		text("b") + value("2") + value("6")}
	const whole = "k string a|b; x int 1|2; y int 4|6"
	for last, want := range map[string]string{
		text("c") + formula("COUNTIF(B2:B3,1)", "1") + formula("ROUND(STDEV(C$2:C$3),0)", "1"):        whole,
		text("c") + formula("SUM(B2:B3)", "") + formula("SUM(C2:C3)", ""):                             whole,
		text("c") + formula("SUBTOTAL(104,Table1[x])", "2"):                                           whole,
		`<c/><c><f t="shared" si="0">MAX(B2:B3)</f><v>2</v></c><c><f t="shared" si="0"/><v>6</v></c>`: whole,
		// These are samples: one has a gap filled, and the formulas of the others look elsewhere.
		text("c") + formula("MIN(B2:B3)", "1") + value("9"):                    "k string a|b|c; x int 1|2|1; y int 4|6|9",
		text("c") + formula("SUM(R!B2:B3)", "7") + formula("SUM(B2:B4)", "10"): "k string a|b|c; x int 1|2|7; y int 4|6|10",
		text("c") + value("7") + `<c t="str"><f>""</f><v></v></c>`:             "k string a|b|c; x int 1|2|7; y int 4|6|",
	} {
		wantTable(t, mustRead(t, sheetOf(t, append(top, last)...)), want)
	}
	for _, unsaved := range []string{formula("B4*2", ""), `<c t="str"><f>B4*2</f></c>`} {
		book := sheetOf(t, append(top, text("c")+value("7")+unsaved)...)
		_, err := readText(book)
		wantError(t, err, "cell C4", "no saved result")
		wantTable(t, mustRead(t, book, DataTo(3)), whole)
	}
}

func TestTextInRunsAndCodes(t *testing.T) {
	book := sheetOf(t, `<c t="inlineStr"><is><r><t>a_xD83D__xDE00_</t></r><r><t>b</t></r><rPh><t>c</t></rPh></is></c>`,
		"<c><v>1</v></c>")
	wantTable(t, mustRead(t, book), "a😀b int 1")
	_, err := readText(sheetOf(t, `<c t="s"><v>7</v></c>`))
	wantError(t, err, "damaged", "shared text")
}
