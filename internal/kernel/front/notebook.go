//go:build unix

package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// findCourse returns the nearest course at or above the current folder, or "".
// Package course knows this too, but would bring all of the course's files into the kernel.
func findCourse() string {
	dir, _ := os.Getwd()
	for dir, _ = filepath.EvalSymlinks(dir); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if mod, _ := os.ReadFile(filepath.Join(dir, "go.mod")); bytes.Contains(mod, []byte("github.com/nnlab-go/nnlab")) {
			return dir
		}
	}
	return ""
}

// A savedNotebook is the file of the kernel's notebook.
type savedNotebook struct {
	path, course string
	loaded       fs.FileInfo
	deleted      []string // as the last request listed them
	lost         bool     // the student has been told that the file is gone

	// The reader is that of the file's metadata or, with no file, that of the environment.
	reader    lang.Reader
	readerErr error
}

// load gives the page what was last saved. A file that is missing or half written changes nothing.
func (n *savedNotebook) load(p *page.Page) {
	info, err := os.Stat(n.path)
	if err != nil || n.loaded != nil && info.ModTime().Equal(n.loaded.ModTime()) && info.Size() == n.loaded.Size() {
		return
	}
	cells, metadata, err := readCells(n.path)
	if err != nil {
		return
	}
	// Another notebook may have taken the name, as happens to Untitled.ipynb.
	if n.loaded == nil || os.SameFile(info, n.loaded) || p.Holds(cells) {
		n.loaded = info
		settings, err := notebook.ParseSettings(metadata)
		n.reader, n.readerErr = settings.Reader, err
		p.Save(cells)
	}
}

func readCells(path string) (cells []*page.Cell, metadata map[string]any, err error) {
	nb, err := notebook.Read(path)
	if err != nil {
		return nil, nil, err
	}
	for i, saved := range nb.Cells {
		if saved.Type == notebook.Code && saved.ID != "" {
			c := page.NewCell(saved.ID, saved.Source)
			c.Number = i + 1
			cells = append(cells, c)
		}
	}
	return cells, nb.Metadata, nil
}

// delete takes cells off the page. Each request of a Run All repeats the
// list, which by then may name a cell that was brought back and has run.
func (n *savedNotebook) delete(p *page.Page, ids []string) {
	for _, id := range ids {
		if !slices.Contains(n.deleted, id) {
			p.Delete(id)
		}
	}
	n.deleted = ids
}

// follow looks for a notebook that was renamed or moved, which Jupyter tells no kernel.
// It returns its new folder if that has changed, and what the student should know.
func (n *savedNotebook) follow(p *page.Page) (folder, note string) {
	if _, err := os.Stat(n.path); err == nil || filepath.Ext(n.path) != ".ipynb" {
		return "", ""
	}
	old := filepath.Dir(n.path)
	found := n.search(p, old)
	if found == "" {
		found = n.search(p, n.course)
	}
	if found == "" {
		if n.lost {
			return "", ""
		}
		n.lost = true
		return "", n.reader.Language.Say("this notebook is no longer %s, and its cells still read and write files in %s.\n"+
			"If you have moved it, choose Kernel → Shut Down Kernel, close its tab, and open it again.", filepath.Base(n.path), old)
	}
	n.path, n.loaded, n.lost = found, nil, false
	n.load(p)
	if folder = filepath.Dir(found); folder == old {
		return "", ""
	}
	return folder, n.reader.Language.Say("this notebook has moved, so its cells now read and write files in %s.", folder)
}

// search returns the notebook in or below dir that is the file which was loaded or,
// after a restart, the only one that holds the cells which have run.
func (n *savedNotebook) search(p *page.Page, dir string) string {
	var found []string
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && path != dir && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case filepath.Ext(path) != ".ipynb":
		case n.loaded != nil:
			if info, err := entry.Info(); err == nil && os.SameFile(info, n.loaded) {
				found = append(found, path)
			}
		default:
			if cells, _, _ := readCells(path); p.Holds(cells) {
				found = append(found, path)
			}
		}
		return nil
	})
	if len(found) != 1 {
		return ""
	}
	return found[0]
}
