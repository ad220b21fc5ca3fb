package handout

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/atomicfile"
)

// recordName is the file in which a folder lists its exports, so that one replaces only its own kind, unchanged.
const recordName = ".nnlab-exports"

// A record is that file's entries, the oldest first. It has a line of JSON for each.
type record []entry

// An entry says that a file was exported.
type entry struct {
	Name, Kind, SHA256 string
	Copies             []string `json:",omitempty"` // the files that went with it
}

func hashOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func recordOf(dir string) (r record) {
	content, _ := os.ReadFile(filepath.Join(dir, recordName)) // without one, no file is ours to replace
	for line := range bytes.Lines(content) {
		// What stands before an entry's opening is the stump of another, which was cut short.
		line = line[max(0, bytes.LastIndex(line, []byte(`{"Name"`))):]
		var e entry
		if json.Unmarshal(line, &e) == nil {
			r = append(r, e)
		}
	}
	return r
}

// exportsIn returns the names of the files, and of a site's folders, that were exported into dir.
func exportsIn(dir string) (names []string) {
	for _, e := range recordOf(dir) {
		name, _, _ := strings.Cut(e.Name, "/")
		names = append(names, name)
	}
	return slices.Compact(names)
}

// last returns the newest entry for a name, or the zero entry.
func (r record) last(name string) entry {
	for _, e := range slices.Backward(r) {
		if e.Name == name {
			return e
		}
	}
	return entry{}
}

// has reports whether a file with this name and content was exported as this kind.
func (r record) has(name, kind string, content []byte) bool {
	hash := hashOf(content)
	return slices.ContainsFunc(r, func(e entry) bool { return e.Name == name && e.Kind == kind && e.SHA256 == hash })
}

// with returns the record of dir with a new entry. Of the others for that name it keeps the present file's.
func (r record) with(newest entry, dir string) record {
	present, _ := os.ReadFile(filepath.Join(dir, newest.Name))
	hash := hashOf(present)
	r = slices.DeleteFunc(r, func(e entry) bool {
		return e.Name == newest.Name && (e.SHA256 != hash || e.SHA256 == newest.SHA256)
	})
	return append(r, newest)
}

// save replaces the record of dir, whole or not at all.
func (r record) save(dir string) error {
	var lines bytes.Buffer
	for _, e := range r {
		if err := json.NewEncoder(&lines).Encode(e); err != nil {
			return err
		}
	}
	return atomicfile.Write(filepath.Join(dir, recordName), lines.Bytes())
}
