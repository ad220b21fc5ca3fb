package handout

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/base/markup"
	"github.com/nnlab-go/nnlab/internal/handout/rehearsal"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

var (
	errWithheld = errors.New("is written by code that this edition leaves out")
	errOutside  = errors.New("is hidden or lies outside the course: put a copy beside the notebook")
)

// readFile returns a file that may be handed out, by its path from the notebook's folder.
func (s source) readFile(name string) ([]byte, error) {
	name = filepath.Clean(name)
	if picture, ok := s.files.Pictures[name]; ok {
		return picture, nil
	}
	if slices.Contains(s.files.Withheld, name) {
		return nil, errWithheld
	}
	home, err := filepath.Abs(filepath.Dir(s.path))
	if err == nil {
		home, err = filepath.EvalSymlinks(home)
	}
	if err != nil {
		return nil, err
	}
	root := home
	if c, err := coursedir.Find(home); err == nil {
		root = c.Root
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(home, name)
	}
	if name, err = filepath.EvalSymlinks(name); err != nil {
		return nil, fs.ErrNotExist
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	if inside, _ := filepath.Rel(root, name); strings.Contains("/"+filepath.ToSlash(inside), "/.") {
		return nil, errOutside
	}
	return os.ReadFile(name)
}

// companions returns copies, for the folder out, of the files in and below a notebook's
// folder that its edition nb reads, names or links to. Without them it would not run.
func companions(s source, nb *notebook.Notebook, out string, log io.Writer) (files []file) {
	names := slices.Concat(rehearsal.Names(s.Edition), s.files.Read)
	for _, cell := range nb.Cells {
		if cell.Type == notebook.Markdown {
			for _, address := range markup.Addresses(cell.Source) {
				names = append(names, filepath.Clean(address))
			}
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		// Another notebook has its own answers in it. The kernel reads go.mod, and a copy would pass for a course.
		if !filepath.IsLocal(name) || strings.EqualFold(filepath.Ext(name), ".ipynb") || name == "go.mod" {
			continue
		}
		switch content, err := s.readFile(name); {
		case err == nil:
			files = append(files, file{path: filepath.Join(out, name), kind: copyKind, content: content})
		case !errors.Is(err, fs.ErrNotExist):
			fmt.Fprintf(log, "%s: %s is not copied, as it %v\n", s.path, name, err)
		}
	}
	return files
}
