package handout

import (
	"context"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/shipped"
	"github.com/nnlab-go/nnlab/internal/handout/rehearsal"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// Worksheets returns the files of a course with each notebook in the student edition. Of the
// files that a lecturer has added beside the notebooks, it keeps those that the worksheets need.
func Worksheets(ctx context.Context, files map[string][]byte, run rehearsal.Run, log io.Writer) (map[string][]byte, error) {
	dir, err := os.MkdirTemp("", "nnlab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := shipped.Write(dir, files); err != nil {
		return nil, err
	}
	student := maps.Clone(files)
	var chapters []string
	for name := range files {
		if !strings.HasPrefix(name, "notebooks/") || name == shipped.BlankLecture {
			continue
		}
		delete(student, name)
		if filepath.Ext(name) == ".ipynb" {
			chapters = append(chapters, name)
		}
	}
	e := Exporter{Format: Notebook, Edition: edition.Student, Run: run, Log: log}
	made, err := each(slices.Sorted(slices.Values(chapters)), func(name string) ([]file, error) {
		sources, err := e.sources(ctx, []string{filepath.Join(dir, name)})
		if err != nil {
			return nil, err
		}
		return e.render(ctx, press{}, sources, name, 0)
	})
	for _, f := range slices.Concat(made...) {
		student[f.path] = f.content
	}
	return student, err
}
