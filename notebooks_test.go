package nnlab_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/course"
	"github.com/nnlab-go/nnlab/internal/edition"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/rehearsal"
	"github.com/nnlab-go/nnlab/internal/runner"
)

var update = flag.Bool("update", false, "record the chapters as checked, if they pass")

// TestNotebooks runs every chapter and the blank lecture in the real kernel, and compares what
// they show with what is stored. Handouts rely on that through a record, which must be up to date.
func TestNotebooks(t *testing.T) {
	paths, err := course.Notebooks([]string{"notebooks", "internal/course/starter"})
	if err != nil {
		t.Fatal(err)
	}
	r := runner.Runner{Log: t.Output()}
	if err := r.Check(t.Context(), paths); err != nil {
		t.Fatalf("%v; if the change is meant, store it with `go run ./cmd/nnlab run NOTEBOOK`", err)
	}

	const path = "internal/rehearsal/checked.txt"
	record := rehearsal.Record(".", editions(t))
	if *update {
		if err := os.WriteFile(path, []byte(record), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if kept, _ := os.ReadFile(path); string(kept) != record {
		t.Errorf("the library or a chapter has changed: renew %s with `go test -run Notebooks . -update`", path)
	}
}

// editions returns each edition of each chapter, and its worksheet. An e2e test runs the worksheets.
func editions(t *testing.T) map[string]*edition.Edition {
	all := map[string]*edition.Edition{}
	cut := func(nb *notebook.Notebook, path, name string) *edition.Edition {
		e, err := edition.Cut(nb, path, name)
		if err != nil {
			t.Fatal(err)
		}
		return e
	}
	for _, path := range course.Names() {
		if filepath.Ext(path) != ".ipynb" {
			continue
		}
		nb, err := notebook.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{edition.Student, edition.Solutions, edition.Lecturer} {
			all[path+" "+name] = cut(nb, path, name)
		}
		worksheet, err := all[path+" "+edition.Student].Notebook()
		if err != nil {
			t.Fatal(err)
		}
		all[path+" worksheet"] = cut(worksheet, path, edition.Lecturer)
	}
	return all
}

func TestSolutionsAndNotesAreLabelled(t *testing.T) {
	solutions := 0
	for name, e := range editions(t) {
		for _, c := range e.Cells {
			if !strings.HasSuffix(name, edition.Lecturer) || c.Role == "" {
				continue
			}
			if c.Labelled(true).Source != c.Source {
				t.Errorf("%s does not start with its label", c.Name)
			}
			if c.Role == edition.Solution {
				solutions++
				if edition.Setting(c.Cell, "jupyter", "source_hidden") != true || c.Type == notebook.Code && edition.Setting(c.Cell, "jupyter", "outputs_hidden") != true {
					t.Errorf("%s is not folded", c.Name)
				}
			}
		}
	}
	if solutions == 0 {
		t.Error("found no solutions")
	}
}
