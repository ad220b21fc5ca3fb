package handout

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func TestACopyGoesWhenNoHandoutNeedsIt(t *testing.T) {
	t.Chdir(t.TempDir())
	e := notebookExporter(t, "out")
	export := func(name string, cells ...notebook.Cell) {
		t.Helper()
		if _, err := e.Export(t.Context(), []string{save(t, "course/"+name, cells...)}); err != nil {
			t.Fatal(err)
		}
	}
	want := map[string]bool{"key.txt": false, "sub/key.txt": false, "shared.csv": true, "edited.csv": true}
	for name := range want {
		put(t, "course/"+name, name)
	}
	const code = `var files = []string{"key.txt", "sub/key.txt", "shared.csv", "edited.csv"}`
	export("a.ipynb", ran(code, ""))
	export("b.ipynb", ran(`var file = "shared.csv"`, ""))
	if !exists("out/sub/key.txt") {
		t.Fatal("the file did not go along")
	}
	put(t, "out/edited.csv", "someone's work")
	export("a.ipynb", ran(code, "", "solution"))
	for name, stays := range want {
		if exists("out/"+name) != stays {
			t.Errorf("want %s there = %v", name, stays)
		}
	}

	// A record need not say which handout a copy went with.
	put(t, "out/key.txt", "key.txt")
	put(t, "out/"+recordName, fmt.Sprintf(`{"Name":"key.txt","Kind":"copy","SHA256":%q}`, hashOf([]byte("key.txt"))))
	export("a.ipynb", ran(code, "", "solution"))
	if exists("out/key.txt") {
		t.Error("a solution's file stays")
	}
}

func TestEditionsThatAreExportedAtOnceAllArrive(t *testing.T) {
	t.Chdir(t.TempDir())
	path := save(t, "x.ipynb", prose("QUESTION"), prose("ANSWER", "solution"), prose("NOTE", "lecturer"))
	for round := range 10 {
		e := notebookExporter(t, fmt.Sprint("out", round))
		var group sync.WaitGroup
		for _, name := range []string{edition.Student, edition.Solutions, edition.Lecturer} {
			e := e
			e.Edition = name
			group.Go(func() {
				if _, err := e.Export(t.Context(), []string{path}); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		if files, _ := os.ReadDir(e.Out); len(files) != 4 || len(recordOf(e.Out)) != 3 {
			t.Fatalf("the folder has %v, and its record %v", files, recordOf(e.Out))
		}
	}
}

func TestARecordThatWasCutShortRefusesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "out/"+recordName, `{"Name":"y.ipynb","Ki`)
	for _, text := range []string{"first", "second", "third"} {
		if _, err := notebookExporter(t, "out").Export(t.Context(), []string{save(t, "x.ipynb", prose(text))}); err != nil {
			t.Fatal(err)
		}
	}
	if sheet, _ := os.ReadFile("out/x.ipynb"); !strings.Contains(string(sheet), "third") || len(recordOf("out")) > 2 {
		t.Errorf("the sheet reads %s, and the record %v", sheet, recordOf("out"))
	}
}
