package homework

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/handout/rehearsal"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// masterFiles returns the master copy of an assignment, against which python/nnlab_master.py has submissions marked.
func (a *assignment) masterFiles(ctx context.Context, run rehearsal.Run) (map[string][]byte, error) {
	written, err := a.solutionFiles(ctx, run)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	files["solution-files.json"], _ = json.Marshal(written) // strings always encode
	for _, nb := range a.notebooks {
		files[nb.file], err = nb.master().Bytes()
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// solutionFiles tells what the lecturer's solution writes from the data of the hidden tests. Both are kept from
// students, but only the data may lie beside a submission. A file is the solution's if a run without it brings it back.
func (a *assignment) solutionFiles(ctx context.Context, run rehearsal.Run) ([]string, error) {
	written := []string{}
	if len(a.keptBack) == 0 {
		return written, nil
	}
	dir, err := os.MkdirTemp("", "nnlab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := writeFiles(dir, a.files); err != nil {
		return nil, err
	}
	for _, name := range a.keptBack { // a solution may count on the folder that it writes into
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777); err != nil {
			return nil, err
		}
	}
	for _, nb := range a.notebooks {
		if _, err := run(ctx, a.dir, dir, nb.source); err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Join(a.dir, nb.file), err)
		}
	}
	for _, name := range a.keptBack {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			written = append(written, name)
		}
	}
	return written, nil
}

// master returns the release with its hidden tests and mark schemes put back. Under "nnlab" in its metadata,
// such a cell has the text that students saw as "released", and a test has what [markedTest] returns.
func (v versions) master() *notebook.Notebook {
	nb := &notebook.Notebook{Minor: 5, Metadata: v.released.Metadata, Cells: slices.Clone(v.released.Cells)}
	for i, cell := range nb.Cells {
		if !isLocked(cell) || cell.Type == notebook.Code && !isTest(cell) {
			continue
		}
		own := map[string]any{"released": cell.Source}
		cell.Source = strings.ReplaceAll(withGradeID(v.source, gradeID(cell)).Source, "\r\n", "\n")
		if isTest(cell) {
			if program, lastLine := markedTest(cell.Source); lastLine != "" {
				own["program"] = program
				own["last_line"] = lastLine
			}
		}
		cell.Metadata = maps.Clone(cell.Metadata)
		cell.Metadata["nnlab"] = own
		nb.Cells[i] = cell
	}
	return nb
}

// markedTest returns a test as the marker runs it, and the line that it prints only if it gets to its end.
// That line is "" for a test with no Go in it.
func markedTest(source string) (program, lastLine string) {
	code := gocell.Parse(source)
	has := func(magics ...string) bool {
		return slices.ContainsFunc(code.Commands, func(c gocell.Command) bool { return slices.Contains(magics, c.Name()) })
	}
	lastLine = rand.Text()
	printIt := fmt.Sprintf("\nfmt.Println(%q)", lastLine)
	switch {
	case has("%test"):
		return source, "PASS"
	case has("%%", "%main"):
		return source + printIt, lastLine
	case code.Main != nil:
		body := code.Text(code.Main.Body)
		at := strings.LastIndex(source, body)
		if at >= 0 {
			end := at + len(body) - len("}")
			return source[:end] + printIt + "\n" + source[end:], lastLine
		}
	case len(code.Decls) > 0:
		return source + "\n%%" + printIt, lastLine
	}
	return source, ""
}
