package nnlab_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/base/shipped"
	"github.com/nnlab-go/nnlab/internal/kernel/runner"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// TestNotebooks runs every chapter and the blank lecture in the real kernel, and compares what
// they show with what is stored.
func TestNotebooks(t *testing.T) {
	paths, err := coursedir.Notebooks([]string{"notebooks", "internal/base/shipped/starter"})
	if err != nil {
		t.Fatal(err)
	}
	r := runner.Runner{Log: t.Output()}
	if err := r.Check(t.Context(), paths); err != nil {
		t.Fatalf("%v; if the change is meant, store it with `go run ./cmd/nnlab run NOTEBOOK`", err)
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
	for _, path := range shipped.Names() {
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
				isFolded := func(part string) bool { return edition.Setting(c.Cell, "jupyter", part) == true }
				if !isFolded("source_hidden") || c.Type == notebook.Code && !isFolded("outputs_hidden") {
					t.Errorf("%s is not folded", c.Name)
				}
			}
		}
	}
	if solutions == 0 {
		t.Error("found no solutions")
	}
}
