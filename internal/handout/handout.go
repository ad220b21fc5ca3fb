// Package handout turns notebooks into handouts, slides and exercise sheets.
//
// An edition is cut from the notebook first (edition.go), so no later stage ever
// sees an answer that it must not print. What is left is written down as a
// manuscript (manuscript.go), which pandoc reads with assets/reader.lua.
package handout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/nnlab-go/nnlab/internal/atomicfile"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// The formats of a handout.
const (
	PDF      = "pdf"
	HTML     = "html"
	Slides   = "slides"
	DOCX     = "docx"
	Notebook = "ipynb"
)

// The editions of a handout.
const (
	Student   = "student"   // without the cells tagged solution or lecturer
	Solutions = "solutions" // with the solutions
	Lecturer  = "lecturer"  // with everything
)

// mostVariants keeps a slip of the finger from starting hours of work.
const mostVariants = 500

// Heading is what the title block says. An empty field is taken from the notebook.
type Heading struct {
	Title   string `json:"title,omitempty"`
	Course  string `json:"course,omitempty"`
	Author  string `json:"author,omitempty"`
	Date    string `json:"date,omitempty"`
	Edition string `json:"edition,omitempty"`
}

// An Exporter writes handouts. Format, Edition, Paper and Run must be set.
type Exporter struct {
	Format, Edition string
	Paper           string // a4 or letter
	Out             string // the folder to write to; empty gives each edition one of its own
	Heading         Heading
	HideCode        bool // in every cell
	ShowCode        bool // on slides too
	Book            bool // bind the notebooks into one file
	Variants        int  // write so many different sheets, each with its key

	// Run runs a notebook with extra NAME=value variables, and returns a copy with outputs.
	Run func(ctx context.Context, path string, nb *notebook.Notebook, env ...string) (*notebook.Notebook, error)
	Log io.Writer // for progress, while a tool is installed
}

// A source is a notebook and the file that it came from.
type source struct {
	path string
	*notebook.Notebook
}

func (s source) cellName(index int) string { return s.path + ": " + s.CellName(index) }

// A file is a finished handout.
type file struct {
	path    string
	content []byte
}

// Export writes a handout of each notebook, and returns the paths written.
// One notebook's failure does not hold up the others.
func (e Exporter) Export(ctx context.Context, paths []string) ([]string, error) {
	if err := e.validate(); err != nil {
		return nil, err
	}
	jobs := slices.Collect(slices.Chunk(paths, 1))
	if e.Book {
		jobs = [][]string{paths}
	}
	if err := e.checkNames(jobs); err != nil {
		return nil, err
	}
	press, err := newPress(ctx, e.Format, e.Log)
	if err != nil {
		return nil, err
	}

	written, errs := make([][]string, len(jobs)), make([]error, len(jobs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, job := range jobs {
		group.Go(func() error {
			var files []file
			if files, errs[i] = e.make(ctx, press, job); errs[i] == nil {
				written[i], errs[i] = write(files, paths)
			}
			return ctx.Err()
		})
	}
	interrupted := group.Wait()
	return slices.Concat(written...), cmp.Or(interrupted, errors.Join(errs...))
}

func (e Exporter) validate() error {
	oneOf := func(what, value string, allowed ...string) error {
		if slices.Contains(allowed, value) {
			return nil
		}
		return fmt.Errorf("there is no %s %q: choose one of %s", what, value, strings.Join(allowed, ", "))
	}
	switch {
	case e.Book && e.Format == Notebook:
		return errors.New("notebooks cannot be bound into one ipynb file: choose another format for a book")
	case e.Variants < 0 || e.Variants > mostVariants:
		return fmt.Errorf("%d variants were asked for: give a number from 1 to %d", e.Variants, mostVariants)
	}
	return errors.Join(
		oneOf("format", e.Format, PDF, HTML, Slides, DOCX, Notebook),
		oneOf("edition", e.Edition, Student, Solutions, Lecturer),
		oneOf("paper", e.Paper, "a4", "letter"),
	)
}

func (e Exporter) checkNames(jobs [][]string) error {
	taken := map[string]string{}
	for _, job := range jobs {
		path := e.path(job, "")
		key := strings.ToLower(path) // as macOS compares names
		if other, ok := taken[key]; ok {
			return fmt.Errorf("%s and %s would both be written to %s: export them to different folders", other, job[0], path)
		}
		taken[key] = job[0]
	}
	return nil
}

// path names the handout of a job's notebooks.
func (e Exporter) path(job []string, suffix string) string {
	name := "book"
	if !e.Book {
		name = strings.TrimSuffix(filepath.Base(job[0]), filepath.Ext(job[0]))
	}
	// Apart by default, so that answers never take the place of a sheet that is about to be handed out.
	folder, extension := e.Edition, e.Format
	if e.Variants > 0 {
		folder = "exam"
	}
	if e.Format == Slides {
		folder, extension = folder+"-slides", PDF
	}
	return filepath.Join(cmp.Or(e.Out, filepath.Join("handouts", folder)), name+suffix+"."+extension)
}

// make returns the files of one job, and writes nothing.
func (e Exporter) make(ctx context.Context, p press, job []string) ([]file, error) {
	sources := make([]source, len(job))
	for i, path := range job {
		nb, err := notebook.Read(path)
		if err != nil {
			return nil, err
		}
		sources[i] = source{path, nb}
		if err := checkTags(sources[i]); err != nil {
			return nil, err
		}
	}
	makeHandouts := e.makeOne
	if e.Variants > 0 {
		makeHandouts = e.makeVariants
	}
	files, err := makeHandouts(ctx, p, job, sources)
	if err != nil || e.Format != Notebook {
		return files, err
	}
	copies, err := companions(sources[0], e.Edition, filepath.Dir(files[0].path))
	return append(files, copies...), err
}

func (e Exporter) makeOne(ctx context.Context, p press, job []string, sources []source) ([]file, error) {
	for i := range sources {
		if err := e.ensureOutputs(ctx, &sources[i]); err != nil {
			return nil, err
		}
	}
	content, err := e.render(ctx, p, sources, 0)
	return []file{{e.path(job, ""), content}}, err
}

// ensureOutputs refuses a notebook with a failed cell, and runs one that has a cell never run.
func (e Exporter) ensureOutputs(ctx context.Context, s *source) (err error) {
	unrun := false
	for i, cell := range s.Cells {
		for _, output := range cell.Outputs {
			if output.Type == notebook.Error {
				return fmt.Errorf("%s failed when it was last run; mend it and run the notebook again:\n%s", s.cellName(i), errorText(output))
			}
		}
		isCode := cell.Type == notebook.Code && strings.TrimSpace(cell.Source) != ""
		unrun = unrun || isCode && cell.ExecutionCount == 0 && len(cell.Outputs) == 0
	}
	if unrun {
		s.Notebook, err = e.Run(ctx, s.path, s.Notebook)
	}
	return err
}

func (e Exporter) render(ctx context.Context, p press, sources []source, variant int) ([]byte, error) {
	if e.Format == Notebook {
		nb, err := editionNotebook(sources[0], e.Edition, variant)
		if err != nil {
			return nil, err
		}
		return nb.Bytes()
	}
	m, err := e.manuscript(sources, variant)
	if err != nil {
		return nil, err
	}
	return p.print(ctx, m)
}

// write replaces each file atomically, once it is sure that none of them is a source.
func write(files []file, sources []string) (written []string, err error) {
	for _, f := range files {
		if isSource(f.path, sources) {
			return nil, fmt.Errorf("%s is a source notebook, and a handout must not replace it: choose another folder with --out", f.path)
		}
	}
	for _, f := range files {
		if err := os.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
			return written, err
		}
		if err := atomicfile.Write(f.path, f.content); err != nil {
			return written, fmt.Errorf("writing %s: %w", f.path, err)
		}
		written = append(written, f.path)
	}
	return written, nil
}

// isSource reports whether path is one of sources under any name, or any other notebook that is not an export.
func isSource(path string, sources []string) bool {
	target, err := os.Stat(path)
	if err != nil {
		return false
	}
	for _, s := range sources {
		if info, err := os.Stat(s); err == nil && os.SameFile(info, target) {
			return true
		}
	}
	nb, err := notebook.Read(path)
	return err == nil && settings(nb)["edition"] == nil
}
