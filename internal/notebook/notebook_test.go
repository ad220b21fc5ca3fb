package notebook

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// golden was written by Jupyter's nbformat package.
const golden = "testdata/nbformat.ipynb"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestWritesWhatJupyterWrites(t *testing.T) {
	want := must(os.ReadFile(golden))
	asOnWindows := append([]byte("\ufeff"), bytes.ReplaceAll(want, []byte("\n"), []byte("\r\n"))...)
	for _, content := range [][]byte{want, asOnWindows} {
		nb := must(Parse(content))
		if got := must(nb.Bytes()); !bytes.Equal(got, want) {
			t.Error(compareText(string(want), string(got)))
		}
		if !nb.Cells[0].HasTag("solution") || nb.Cells[1].Outputs[1].Data.Text("text/plain") != "x\ny" {
			t.Errorf("read %+v", nb.Cells)
		}
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	const head = `{"nbformat":4,"cells":[`
	for content, want := range map[string]string{
		"":                                 "not a notebook",
		"null":                             "missing",
		"[1]":                              "unexpected array",
		"\xff\xfe{":                        "UTF-8",
		head + "\n\n":                      "line 3",
		head + "]}{}":                      "line 1",
		head + "\n<<<<<<< HEAD\n":          "merge conflict",
		`{"nbformat":3,"worksheets":[]}`:   "format 3",
		head + `null]}`:                    "cell 1: unknown cell type",
		head + `{"source":[1]}]}`:          "cell 1: field source",
		head + `{"cell_type":"heading"}]}`: `"heading"`,
		head + `{"cell_type":"code","outputs":[{"output_type":"pyout"}]}]}`:  "cell 1: output 1",
		head + `{"cell_type":"code","outputs":[{"data":{"image/png":1}}]}]}`: "image/png",
	} {
		if _, err := Parse([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", content, err, want)
		}
	}
}

func TestCellsGetDistinctIDs(t *testing.T) {
	nb := &Notebook{Minor: 5, Cells: []Cell{{Type: Raw, ID: "cell-2"}, {Type: Raw}, {Type: Raw, ID: "cell-2"}}}
	var ids []string
	for _, cell := range must(Parse(must(nb.Bytes()))).Cells {
		ids = append(ids, cell.ID)
	}
	if got := strings.Join(ids, " "); got != "cell-2 cell-3 cell-4" {
		t.Error(got)
	}
}

func TestWriteKeepsLinkAndMode(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "a.ipynb"), filepath.Join(dir, "link.ipynb")
	if os.WriteFile(file, []byte("old"), 0o600) != nil || os.Symlink(file, link) != nil {
		t.Fatal("cannot make the files")
	}
	reader := must(os.Open(file))
	defer reader.Close()
	if err := must(Read(golden)).Write(link); err != nil {
		t.Fatal(err)
	}
	if len(must(Read(file)).Cells) != 4 || must(os.Stat(file)).Mode() != 0o600 || len(must(os.ReadDir(dir))) != 2 {
		t.Error("the link's target was not replaced cleanly")
	}
	if must(reader.Stat()).Size() != 3 {
		t.Error("the old file was overwritten in place")
	}
}

// FuzzParse holds that whatever is read can be written, reads back the same, and can be compared.
func FuzzParse(f *testing.F) {
	f.Add(must(os.ReadFile(golden)))
	f.Add([]byte(`{"nbformat":4,"nbformat_minor":5,"cells":[{"cell_type":"code","source":"%%\nx","outputs":[
		{"output_type":"display_data","data":{"image/svg+xml":"<p d='1 2'/>data:image/gif;base64,R0lG","image/png":"AAAA"}},
		{"output_type":"display_data","data":{"image/svg+xml":"<p d='1-2'/>data:image/gif;base64,R0lH",
		"image/png":"AAAA"}}]}]}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		nb, err := Parse(content)
		if err != nil {
			return
		}
		written := must(nb.Bytes())
		again := must(Parse(written))
		if !bytes.Equal(must(again.Bytes()), written) {
			t.Error("a second save changed the file")
		}
		for i, cell := range nb.Cells {
			if err := Compare(cell.Outputs, again.Cells[i].Outputs); err != nil || cell.Source != again.Cells[i].Source {
				t.Errorf("saving changed %s: %v", nb.CellName(i), err)
			}
			if len(cell.Outputs) > 1 {
				a, b := cell.Outputs[:1], cell.Outputs[1:]
				if (Compare(a, b) == nil) != (Compare(b, a) == nil) {
					t.Errorf("comparing the outputs of %s depends on their order", nb.CellName(i))
				}
			}
		}
	})
}
