//go:build unix

package main

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/cell"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// A notebookFile says where the kernel's notebook is.
type notebookFile struct {
	path   string // as Jupyter named it when the kernel started; "" once a client has sent its page
	folder string // where the cells work, unless one changes that with %cd
	course string
	loaded fs.FileInfo
}

// openNotebook goes to the folder of the notebook at path, if there is such a file, and finds its course.
func openNotebook(path string) notebookFile {
	if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) {
		_ = os.Chdir(filepath.Dir(path)) // Jupyter restarts the kernel of a moved notebook in the old folder
	}
	folder, _ := os.Getwd()
	around, _ := coursedir.Find(folder)
	course := cmp.Or(os.Getenv(courseVariable), around.Root, os.Getenv(fallbackVariable))
	return notebookFile{path: path, folder: folder, course: course}
}

// load gives the core what was last saved, for a client that sends no page.
// A missing or half-written file is passed over.
func (n *notebookFile) load(core *cell.Core, m cell.Metadata) {
	if m.Page != nil {
		n.path = ""
	}
	info, err := os.Stat(n.path)
	if err != nil || n.loaded != nil && info.ModTime().Equal(n.loaded.ModTime()) && info.Size() == n.loaded.Size() {
		return
	}
	if nb, err := notebook.Read(n.path); err == nil {
		n.loaded = info
		core.Save(nb)
	}
}

// movedTo returns the folder that the page names, if that is another than before. Jupyter tells no kernel of a move.
func (n *notebookFile) movedTo(m cell.Metadata) (folder string, moved bool) {
	if m.Page == nil {
		return "", false
	}
	folder = m.Page.Folder
	if inHome, ok := strings.CutPrefix(folder, "~"); ok {
		home, _ := os.UserHomeDir()
		folder = home + inHome
	}
	now, err := os.Stat(folder)
	if err != nil {
		return "", false
	}
	before, _ := os.Stat(n.folder)
	n.folder = filepath.Clean(folder)
	return n.folder, !os.SameFile(before, now)
}
