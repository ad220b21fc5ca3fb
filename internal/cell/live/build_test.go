package live

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestCellsShareAProgramIfTheyCan(t *testing.T) {
	repository, err := filepath.Abs("../../..")
	noError(t, err)
	var cells []Cell
	for _, declarations := range []string{
		"var n = 1",
		`import "syscall"; var _ = syscall.Mmap`,             // which a browser lacks
		`import "encoding/binary"; var _ = binary.BigEndian`, // whose type is not exported
		"",
	} {
		cells = append(cells, Cell{source: "package main\n" + declarations + "\nfunc main() {}\n"})
	}
	results, err := Builder{Go: "go", Course: repository}.BuildAll(t.Context(), cells)
	noError(t, err)

	shared := results[0].Program
	if shared == nil || results[3].Program != shared || results[0].Err != nil || results[3].Err != nil {
		t.Fatalf("two plain cells do not share a program: %v, %v", results[0].Err, results[3].Err)
	}
	if len(shared.Wasm) == 0 || !strings.Contains(shared.Runtime, "globalThis.Go") {
		t.Error("the program lacks its code or Go's script")
	}
	if r := results[1]; r.Program != nil || !strings.Contains(fmt.Sprint(r.Err), "undefined: syscall.Mmap") {
		t.Errorf("a cell that a browser cannot run gives %v", r.Err)
	}
	if r := results[2]; r.Program == nil || r.Program == shared || !strings.Contains(fmt.Sprint(r.Err), "bigEndian") {
		t.Errorf("a cell that cannot be guarded has no program of its own, or no reason: %v", r.Err)
	}
}

func TestTheFaceIsFoundInACourseOfAnyRelease(t *testing.T) {
	for _, folder := range []string{"internal/font", "internal/base/font"} {
		const source = "package font\nimport _ \"embed\"\n//go:embed LICENSE\nvar L string\n//go:embed a.ttc\nvar F string\n"
		course, err := filepath.EvalSymlinks(t.TempDir())
		noError(t, err)
		noError(t, os.CopyFS(course, fstest.MapFS{
			"go.mod":                    {Data: []byte("module github.com/nnlab-go/nnlab\ngo 1.26\n")},
			"internal/broken/broken.go": {Data: []byte("a slip")},
			folder + "/font.go":         {Data: []byte(source)},
			folder + "/LICENSE":         {},
			folder + "/a.ttc":           {},
		}))
		got, err := Builder{Go: "go", Course: course}.Face(t.Context())
		if want := filepath.Join(course, folder, "a.ttc"); got != want {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
}
