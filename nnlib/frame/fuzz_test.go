package frame

import (
	"strings"
	"testing"

	"github.com/go-gota/gota/series"

	"github.com/nnlab-go/nnlab/internal/base/exact"
)

func FuzzRead(f *testing.F) {
	for _, text := range untidy {
		f.Add(text)
	}
	f.Add("1,\"a\n\"\"b\",'=1\n2,NA,007\n")
	f.Add(workbookOf(f, [][]any{{"x", "k"}, {1.5, true}}))
	f.Fuzz(checkAnyFile)
}

func TestRandomFiles(t *testing.T) {
	pieces := append(strings.Fields(`, , , ; " "" 1 23 0 . 1.234 - e x cm NA ' = sep= # : | ５ é ́`), "\n", "\n", "\n",
		"\r", "\t", " ", "\u00a0", "\ufeff")
	r := exact.Rand(1)
	for range 2000 {
		var text strings.Builder
		for range r.IntN(20) {
			text.WriteString(pieces[r.IntN(len(pieces))])
		}
		checkAnyFile(t, text.String())
	}
}

// checkAnyFile checks that nothing panics, and that what is read can be written and read again.
func checkAnyFile(t *testing.T, text string) {
	df, err := readText(text)
	if err != nil {
		return
	}
	if ds, err := Dataset(df, Columns{}); err == nil && ds.Len() != df.Nrow() {
		t.Fatalf("%q: %d rows became %d samples", text, df.Nrow(), ds.Len())
	}
	_, _ = FillMean(df, Columns{})
	_, _ = DropMissing(df, Columns{})
	written, err := encode(".csv", df)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	opts := []Option{Separator(','), Header(1), DataFrom(2), DataTo(df.Nrow() + 1)}
	for _, column := range columnsOf(df) {
		if column.Type() == series.String {
			opts = append(opts, Text(column.Name))
		}
	}
	again, err := readText(string(written), opts...)
	if err != nil && (strings.Contains(err.Error(), "joins it") ||
		strings.HasPrefix(strings.ToLower(df.Names()[0]), "sep=")) {
		return // refused: a label looks like several rows, or the header like a sep= line
	}
	asReal := strings.NewReplacer(" int ", " float ") // 1.0 is written as 1
	if before, after := asReal.Replace(describe(df)), asReal.Replace(describe(again)); before != after {
		t.Errorf("%q is written as %q\nbefore %q\n after %q", text, written, before, after)
	}
}
