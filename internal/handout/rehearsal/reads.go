package rehearsal

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/djherbis/times"

	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// Reads holds the files that one cell read. One that an earlier cell wrote is given
// as it then was. Any other is nil: it is the file in the notebook's own folder.
type Reads map[string][]byte

// A watch tells which cell of a run reads which file. A live figure takes its own files
// into a handout, and must not take those of another cell, such as a list of marks.
type watch struct {
	stage, home  string
	copied, last map[string]time.Time // when each file was changed: before the run, and before this cell
	cells        []Reads
}

// afterCell notes what has been read since the last call.
func (w *watch) afterCell() {
	reads, now := Reads{}, map[string]time.Time{}
	_ = filepath.WalkDir(w.stage, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil // what cannot be listed, a cell could not read
		}
		info, err := entry.Info()
		if err != nil {
			return nil
		}
		if now[path] = info.ModTime(); !wasRead(info) {
			return nil
		}
		name, _ := filepath.Rel(w.home, path)
		switch {
		case !now[path].Equal(w.last[path]): // this cell wrote it
		case now[path].Equal(w.copied[path]):
			reads[name] = nil
		case info.Size() <= large:
			reads[name], _ = os.ReadFile(path)
		}
		_ = os.Chtimes(path, longAgo, time.Time{})
		return nil
	})
	w.cells, w.last = append(w.cells, reads), now
}

func wasRead(info fs.FileInfo) bool {
	return times.Get(info).AccessTime().After(longAgo.Add(time.Hour))
}

// addTo gives r the reads, of which the watch has wiped the traces.
func (w *watch) addTo(r *result) {
	r.Reads = w.cells
	for _, reads := range w.cells {
		for name := range reads {
			if !slices.Contains(r.Read, name) && !slices.Contains(r.Written, name) {
				r.Read = append(r.Read, name)
			}
		}
	}
	slices.Sort(r.Read)
}

// byCell returns the reads of each of e's cells.
func (r result) byCell(e *edition.Edition) map[int]Reads {
	byCell := map[int]Reads{}
	for i, c := range e.Cells {
		if c.Runs() && len(byCell) < len(r.Reads) {
			byCell[i] = r.Reads[len(byCell)]
		}
	}
	return byCell
}
