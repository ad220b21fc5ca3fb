package handout

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/nnlab-go/nnlab/internal/base/shipped"
	"github.com/nnlab-go/nnlab/internal/base/tools"
	"github.com/nnlab-go/nnlab/internal/handout/rehearsal"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// Course returns the files of a course with each chapter in the named edition, and with the outputs of a run.
// Of the other files in its notebooks folder, students get those that go with their worksheets.
func (c Cutter) Course(ctx context.Context, files map[string][]byte, editionName string) (map[string][]byte, error) {
	dir, remove, err := tools.TempDir()
	if err != nil {
		return nil, err
	}
	defer remove()
	// With no go.mod there, cells use the library in the cache, which is compiled once.
	inputs := maps.Clone(files)
	delete(inputs, "go.mod")
	if err := shipped.Write(dir, inputs); err != nil {
		return nil, err
	}

	course := maps.Clone(files)
	var chapters []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !strings.HasPrefix(name, "notebooks/") || name == shipped.BlankLecture {
			continue
		}
		if editionName == edition.Student {
			delete(course, name)
		}
		if path.Ext(name) == ".ipynb" {
			chapters = append(chapters, name)
		}
	}

	log := c.Log
	c.Log = warningsOnly{log, dir}
	c.Trust = true
	c.Root = dir
	c = c.shared()
	fmt.Fprintf(log, "Running %d chapters for their outputs\n", len(chapters))
	var done atomic.Int64
	sheets, err := each(chapters, func(name string) (*Worksheet, error) {
		req := rehearsal.Request{Path: filepath.Join(dir, name), TakesFiles: editionName == edition.Student}
		s, err := c.cut(ctx, editionName, req)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(log, "  %2d of %d  %s\n", done.Add(1), len(chapters), name)
		return s.worksheet()
	})
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	for i, name := range chapters {
		course[name], err = sheets[i].Notebook.Bytes()
		if err != nil {
			return nil, err
		}
		for file, content := range sheets[i].Files {
			course[path.Join(path.Dir(name), file)] = content
		}
	}
	return course, nil
}

// warningsOnly passes on the warnings among the lines that it is given, without the temporary folder in their paths.
type warningsOnly struct {
	log io.Writer
	dir string
}

func (w warningsOnly) Write(line []byte) (int, error) {
	if text := string(line); strings.HasPrefix(text, rehearsal.WarningPrefix) {
		fmt.Fprint(w.log, strings.ReplaceAll(text, w.dir+string(filepath.Separator), ""))
	}
	return len(line), nil
}
