package frame

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/xuri/excelize/v2"

	"github.com/nnlab-go/nnlab/internal/exact"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

func written(t *testing.T, name string, df dataframe.DataFrame) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := Write(path, df); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWhatIsWrittenReadsBackTheSame(t *testing.T) {
	values := []float64{0.0000001, 0.123456789, 0.1 + 0.2, 1.0 / 3, 1.234, math.Copysign(0, -1), math.NaN(), 1e15, 1e21, 5e-324, math.MaxFloat64}
	labels := []string{"=1+1", "'=1", "+SUM(A1)", "@x", "-a", "-1", "-", "01", "NA", "NaN", "<b>", "$x$", "a,b;c\td", `"q"`, "two\nlines", "貓", "_x0041_", "\x1b[1m", ""}
	r := exact.Rand(1)
	for range 300 {
		values = append(values, exact.Normal(r)*math.Pow(10, float64(r.IntN(60)-30)))
	}
	table := sheet.NewTable("", "n", "=value", "類")
	for i, v := range values {
		table.Add(i, v, labels[i%len(labels)])
	}
	df := FromTable(table)
	for _, name := range []string{"out.csv", "out.TSV", "out.xlsx"} {
		again, _ := Read(written(t, name, df))
		wantTable(t, again, describe(df)) // the shortest digits are the same only if the bits are
	}
}

func TestFormulasStayText(t *testing.T) {
	table := sheet.NewTable("", "x", "k")
	table.Add(-1.5, "=1+1")
	table.Add(nil, "-1")
	table.Add(math.Inf(1), "a")
	text, _ := os.ReadFile(written(t, "out.csv", FromTable(table)))
	if string(text) != "x,k\n-1.5,'=1+1\n,-1\n'+Inf,a\n" {
		t.Errorf("the CSV is %q", text)
	}
	book, err := excelize.OpenFile(written(t, "out.xlsx", FromTable(table)))
	if err != nil {
		t.Fatal(err)
	}
	number, _ := book.GetCellType("Sheet1", "A2")
	label, _ := book.GetCellType("Sheet1", "B2")
	if number != excelize.CellTypeUnset || label != excelize.CellTypeInlineString {
		t.Errorf("the number's cell has type %v, and the label's %v", number, label)
	}
	table.Add(1, "é")
	if text, _ = os.ReadFile(written(t, "out.csv", FromTable(table))); !strings.HasPrefix(string(text), "\ufeffx") {
		t.Errorf("Excel would not read %q as UTF-8", text)
	}
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	df := mustRead(t, clean)
	path := written(t, "out.xlsx", df)
	long := sheet.NewTable("", "k")
	long.Add(strings.Repeat("a", 40_000))
	wantError(t, Write(path, FromTable(long)), `row 1, column "k"`, "32,767 characters")
	wantError(t, Write(path, df.Select("typo")), "an earlier step")
	wantError(t, Write(path+".ods", df), ".csv, .tsv or .xlsx")
	wantError(t, Write(filepath.Join(path, "below.csv"), df), "below.csv")
	again, _ := Read(path)
	wantTable(t, again, cleanTable)
}
