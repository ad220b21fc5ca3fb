// Package rehearsal gives an edition the outputs that its own code gives now.
//
// It runs the whole notebook in a copy of its folder. If the edition leaves out code, it then runs
// the edition in another copy, which lacks the files that the first run wrote. So no output can come
// from a solution, by any route. Each result is kept under a hash of all that decides it.
package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/kernel/runner"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// Run runs nb in dir, on the library of the course that holds home, and goes on after a cell that fails.
type Run func(ctx context.Context, home, dir string, nb *notebook.Notebook, env ...string) (*notebook.Notebook, error)

// A Director rehearses notebooks. It is safe for concurrent use.
type Director struct {
	Run Run
	// Exports returns the names of the handouts in a folder. They are no input to a notebook.
	Exports func(dir string) []string
	Log     io.Writer
}

// Files says what the runs did with files. Each is named by its path from the notebook's folder.
type Files struct {
	Withheld []string          // may hold an answer
	Read     []string          // by the edition's code
	Pictures map[string][]byte // as the edition's code wrote them
	ByCell   map[int]Reads     // by the cell's place in the edition
}

// Refresh replaces the outputs of e, an edition of the notebook at path. Cells see the variables in env.
func (d Director) Refresh(ctx context.Context, path string, e *edition.Edition, env ...string) (Files, error) {
	whole, err := edition.Cut(e.Of, path, edition.Lecturer)
	if err != nil {
		return Files{}, err
	}
	f, err := d.survey(path, Names(whole))
	if err != nil {
		return Files{}, fmt.Errorf("%s: %w", path, err)
	}
	all := take{path: path, edition: whole, folder: f, env: env}
	first, err := d.perform(ctx, all, "Running %s, as its stored outputs may not be those of its code. The file is not changed.")
	if err != nil {
		return Files{}, err
	}
	if !e.LeavesOutCode() {
		first.fill(e)
		return Files{Read: first.Read, Pictures: first.Pictures, ByCell: first.byCell(e)}, Settle(e)
	}

	named := Names(e)
	withheld := slices.DeleteFunc(Names(whole), func(name string) bool { return slices.Contains(named, name) })
	withheld = append(withheld, first.Written...)
	own := take{path: path, edition: e, folder: f.without(withheld), env: env, mayFail: true}
	second, err := d.perform(ctx, own, "Running the "+e.Name+" edition of %s.")
	if err != nil {
		return Files{}, err
	}
	for _, name := range first.Written {
		if filepath.IsAbs(name) && slices.Contains(named, name) && !slices.Contains(second.Written, name) {
			return Files{}, fmt.Errorf("%s: code that the %s edition leaves out writes %s, where other cells would find it: "+
				"give the file a name beside the notebook, such as %q", path, e.Name, name, filepath.Base(name))
		}
	}
	second.fill(e)
	first.fill(whole)
	d.dropNewFailures(e, whole)
	return Files{Withheld: withheld, Read: second.Read, Pictures: second.Pictures, ByCell: second.byCell(e)}, Settle(e)
}

// dropNewFailures takes the outputs from each cell that fails only for want of the left-out code.
func (d Director) dropNewFailures(e, whole *edition.Edition) {
	for i := range e.Cells {
		c := &e.Cells[i]
		if reason := complaint(c.Outputs); reason != "" && complaint(whole.Cells[i].Outputs) == "" {
			line, _, _ := strings.Cut(reason, "\n")
			fmt.Fprintf(d.Log, "%s has no output, as it fails in the %s edition: %s\n", c.Name, e.Name, line)
			c.Outputs = nil
		}
	}
}

// Settle refuses an edition with failed cells, but for those that are meant to fail or are not printed.
func Settle(e *edition.Edition) error {
	var errs []error
	for i := range e.Cells {
		c := &e.Cells[i]
		at := slices.IndexFunc(c.Outputs, func(o notebook.Output) bool { return o.Type == notebook.Error })
		switch {
		case at < 0, edition.HasTag(c.Cell, "raises-exception"):
		case edition.HasTag(c.Cell, "screen-only", "remove-cell"):
			c.Outputs = nil
		default:
			errs = append(errs, fmt.Errorf("%s fails; mend it, or tag it raises-exception or screen-only:\n%s", c.Name, complaint(c.Outputs)))
		}
	}
	return errors.Join(errs...)
}

// complaint returns a cell's error and what it wrote to stderr.
func complaint(outputs []notebook.Output) string {
	var lines []string
	for _, o := range outputs {
		if o.Type == notebook.Error || o.Name == "stderr" {
			lines = append(lines, o.Plain())
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// A take is one run of an edition's code.
type take struct {
	path    string
	edition *edition.Edition
	folder  folder
	env     []string
	mayFail bool
}

// A result is what came of a take.
type result struct {
	Outputs       [][]notebook.Output // of each cell that runs
	Written, Read []string
	Pictures      map[string][]byte
	Reads         []Reads // of each cell that runs
}

// program returns the cells that run, with nothing but their code.
func program(e *edition.Edition) *notebook.Notebook {
	nb := &notebook.Notebook{Minor: 5, Metadata: map[string]any{}}
	if own := maps.Clone(edition.Settings(e.Of)); own != nil {
		maps.DeleteFunc(own, func(name string, _ any) bool {
			return slices.Contains([]string{"title", "course", "author", "date", "edition"}, name)
		})
		if len(own) > 0 {
			nb.Metadata["nnlab"] = own
		}
	}
	for _, c := range e.Cells {
		if c.Runs() {
			nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, Source: c.Source})
		}
	}
	return nb
}

// fill gives the cells their outputs. What a cell that is not run has stored may have come from anything.
func (r result) fill(e *edition.Edition) {
	count := 0
	for i := range e.Cells {
		c := &e.Cells[i]
		c.Outputs, c.ExecutionCount = nil, 0
		if c.Runs() {
			if count++; !c.Withheld {
				c.Outputs, c.ExecutionCount = r.Outputs[count-1], count
			}
		}
	}
}

// perform returns the result of a take, from the cache if it can. If it must run, it first says so.
func (d Director) perform(ctx context.Context, t take, announcement string) (result, error) {
	key, err := t.key()
	if err != nil {
		return result{}, fmt.Errorf("%s: %w", t.path, err)
	}
	r, ok := load(key)
	if !ok {
		fmt.Fprintf(d.Log, announcement+"\n", t.path)
		if r, err = d.run(ctx, t); err != nil {
			return r, fmt.Errorf("%s: %w", t.path, err)
		}
	}
	if !t.mayFail {
		r.fill(t.edition)
		if err := Settle(t.edition); err != nil {
			return r, err // and it is not kept, as the cause may pass
		}
	}
	if !ok {
		store(key, r)
	}
	return r, nil
}

func (d Director) run(ctx context.Context, t take) (result, error) {
	stage, err := os.MkdirTemp("", "nnlab-")
	if err != nil {
		return result{}, err
	}
	defer os.RemoveAll(stage)
	before, err := t.folder.copyTo(stage)
	if err != nil {
		return result{}, err
	}
	// Cells that do not run stay as empty ones, so that a message counts cells as the notebook does.
	nb := program(t.edition)
	nb.Cells = make([]notebook.Cell, len(t.edition.Cells))
	for i, c := range t.edition.Cells {
		if nb.Cells[i].Type = notebook.Code; c.Runs() {
			nb.Cells[i].Source = c.Source
		}
	}
	w := &watch{stage: stage, home: filepath.Join(stage, t.folder.home), copied: before, last: before}
	if slices.ContainsFunc(nb.Cells, func(c notebook.Cell) bool { return strings.Contains(c.Source, "Live") }) {
		ctx = runner.AfterEachCell(ctx, w.afterCell)
	}
	if nb, err = d.Run(ctx, t.folder.home, w.home, nb, t.env...); err != nil {
		return result{}, err
	}
	r, err := t.folder.changes(stage, before)
	w.addTo(&r)
	for i, c := range t.edition.Cells {
		if c.Runs() {
			r.Outputs = append(r.Outputs, nb.Cells[i].Outputs)
		}
	}
	return r, err
}
