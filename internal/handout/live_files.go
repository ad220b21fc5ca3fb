package handout

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/nnlab/internal/handout/rehearsal"
)

// files returns what the cell read, and what it names and so may read at other settings.
func (c *liveCell) files(log io.Writer) map[string][]byte {
	files := map[string][]byte{}
	for _, name := range rehearsal.Strings(c.Source()) {
		files[filepath.Clean(name)] = nil
	}
	maps.Copy(files, c.source.files.ByCell[c.at])
	for name, content := range files {
		err := fs.ErrNotExist
		if content != nil {
			continue
		} else if !strings.EqualFold(filepath.Ext(name), ".ipynb") { // a notebook has answers in it
			files[name], err = c.source.readFile(name)
		}
		if err != nil {
			delete(files, name)
		}
		if errors.Is(err, errOutside) {
			fmt.Fprintf(log, "%s: its live figure will lack %s, which %v\n", c.source.Cells[c.at].Name, name, err)
		}
	}
	return files
}
