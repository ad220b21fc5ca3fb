package handout

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/atomicfile"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// ledgerName is the file in which a folder of handouts lists them, so that an export replaces only its own kind, unchanged.
const ledgerName = ".nnlab-exports"

// A file is a finished handout, or a copy of a file that goes with one.
type file struct {
	path    string
	kind    string // such as "student" or "solutions-slides"
	content []byte
}

// copyKind is the kind of a file that goes with a notebook of any edition, and so cannot be renamed.
const copyKind = "copy"

// kind tells apart the handouts that would have the same name.
func (e Exporter) kind(variant int) string {
	kind := e.Edition
	if e.Format == Slides {
		kind = strings.TrimPrefix(kind+"-slides", edition.Student+"-")
	}
	if variant > 0 {
		kind += "-exam"
	}
	return kind
}

// An entry is a line of a ledger. Lines are only added, so exports can run side by side.
type entry struct{ Name, Kind, SHA256 string }

func hashOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// ledger returns the entries for each name in dir.
func ledger(dir string) map[string][]entry {
	entries := map[string][]entry{}
	content, _ := os.ReadFile(filepath.Join(dir, ledgerName)) // without one, no file is ours to replace
	for line := range bytes.Lines(content) {
		var e entry
		if json.Unmarshal(line, &e) == nil {
			entries[e.Name] = append(entries[e.Name], e)
		}
	}
	return entries
}

func exportsIn(dir string) []string { return slices.Collect(maps.Keys(ledger(dir))) }

// write writes the files atomically, once it is sure that nothing is lost by any of them.
func write(files []file, sources []string) (written []string, err error) {
	var errs []error
	for i := range files {
		files[i].path = freePath(files[i])
		errs = append(errs, checkReplacing(files[i], sources))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	for _, f := range files {
		if there, err := os.ReadFile(f.path); f.kind == copyKind && err == nil && bytes.Equal(there, f.content) {
			continue
		}
		if err := f.write(); err != nil {
			return written, fmt.Errorf("writing %s: %w", f.path, err)
		}
		written = append(written, f.path)
	}
	return written, nil
}

// freePath returns the file's path or, if another kind of handout has that, the path with this kind's name in it.
func freePath(f file) string {
	holder := func(path string) string {
		entries := ledger(filepath.Dir(path))[filepath.Base(path)]
		if _, err := os.Stat(path); err != nil || len(entries) == 0 {
			return ""
		}
		return entries[len(entries)-1].Kind
	}
	extension := filepath.Ext(f.path)
	apart := strings.TrimSuffix(f.path, extension) + "-" + f.kind + extension
	if other := holder(f.path); f.kind != copyKind && other != f.kind && (other != "" || holder(apart) == f.kind) {
		return apart
	}
	return f.path
}

func checkReplacing(f file, sources []string) error {
	there, err := os.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	target, _ := os.Stat(f.path)
	for _, s := range sources {
		if info, err := os.Stat(s); err == nil && os.SameFile(info, target) {
			return fmt.Errorf("%s is a source notebook, and a handout must not replace it: choose another folder with --out", f.path)
		}
	}
	entries := ledger(filepath.Dir(f.path))[filepath.Base(f.path)]
	switch unchanged := (entry{Name: filepath.Base(f.path), Kind: f.kind, SHA256: hashOf(there)}); {
	case bytes.Equal(there, f.content), slices.Contains(entries, unchanged):
		return nil
	case len(entries) > 0 && entries[len(entries)-1].Kind == f.kind:
		return fmt.Errorf("%s has been changed since it was exported, so it is kept: move or delete it, or choose another folder with --out", f.path)
	}
	return fmt.Errorf("%s is not an earlier export of this handout, so it is kept: move or delete it, or choose another folder with --out", f.path)
}

func (f file) write() error {
	dir := filepath.Dir(f.path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// The entry comes first. If the file then fails, the old one still has its own.
	if e := (entry{Name: filepath.Base(f.path), Kind: f.kind, SHA256: hashOf(f.content)}); !isLast(e, ledger(dir)[e.Name]) {
		list, err := os.OpenFile(filepath.Join(dir, ledgerName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return err
		}
		if err := errors.Join(json.NewEncoder(list).Encode(e), list.Close()); err != nil {
			return err
		}
	}
	return atomicfile.Write(f.path, f.content)
}

func isLast(e entry, entries []entry) bool { return len(entries) > 0 && entries[len(entries)-1] == e }
