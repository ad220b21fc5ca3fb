package translation

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/base/shipped"
	"github.com/nnlab-go/nnlab/internal/base/simplified"
	"github.com/nnlab-go/nnlab/internal/handout/rehearsal"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// A Course asks for the chapters in Chinese.
type Course struct {
	Language lang.Language
	Edition  string
	Run      rehearsal.Run
	Log      io.Writer
}

// Translate returns those of a course's files that have a translation. It runs each chapter for its outputs.
func (c Course) Translate(ctx context.Context, files map[string][]byte) (map[string][]byte, error) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return path.Ext(name) != ".ipynb" || Of(name) == "" })
	if len(names) == 0 {
		return nil, errors.New("this nnlab was built for a class, and carries the course in one language only")
	}
	// With no go.mod there, cells use the library in the cache, which is compiled once.
	dir, err := os.MkdirTemp("", "nnlab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	inputs := maps.Clone(files)
	maps.DeleteFunc(inputs, func(name string, _ []byte) bool { return name == "go.mod" || path.Ext(name) == ".ipynb" })
	if err := shipped.Write(dir, inputs); err != nil {
		return nil, err
	}

	fmt.Fprintf(c.Log, "Running %d notebooks for their outputs in %s\n", len(names), c.Language)
	var mu sync.Mutex
	translated := map[string][]byte{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, name := range names {
		group.Go(func() error {
			content, err := c.chapter(ctx, name, files[name], filepath.Join(dir, path.Dir(name)))
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			mu.Lock()
			defer mu.Unlock()
			translated[name] = content
			fmt.Fprintf(c.Log, "  %2d of %d  %s\n", len(translated), len(names), name)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	translated["README.md"] = []byte(c.worded(Of("course-readme")))
	return translated, nil
}

func (c Course) worded(traditional string) string {
	if c.Language == lang.Simplified {
		return simplified.Convert(traditional)
	}
	return traditional
}

func (c Course) chapter(ctx context.Context, name string, content []byte, dir string) ([]byte, error) {
	nb, err := notebook.Parse(content)
	if err != nil {
		return nil, err
	}
	if nb, err = Apply(nb, Of(name), c.worded); err != nil {
		fmt.Fprintf(c.Log, "%s keeps some English:\n%v\n", name, err)
	}
	own := map[string]any{"lang": string(c.Language)}
	maps.Copy(own, edition.Settings(nb))
	if own["course"] != nil {
		own["course"] = c.Language.Say("Classic neural networks in Go")
	}
	nb.Metadata["nnlab"] = own

	// The edition is cut first, so the student's outputs come from the student's code.
	e, err := edition.Cut(nb, name, c.Edition)
	if err != nil {
		return nil, err
	}
	if nb, err = e.Notebook(); err != nil {
		return nil, err
	}
	if name != shipped.BlankLecture {
		if nb, err = c.Run(ctx, dir, dir, nb); err != nil {
			return nil, err
		}
		if e, err = edition.Cut(nb, name, edition.Lecturer); err != nil {
			return nil, err
		}
		if err := rehearsal.Settle(e); err != nil {
			return nil, err
		}
	}
	return nb.Bytes()
}
