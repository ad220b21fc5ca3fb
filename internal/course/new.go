package course

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab"
	"github.com/nnlab-go/nnlab/internal/tools"
)

// starter holds the files that a new course has and the repository has not.
//
//go:embed all:starter
var starter embed.FS

// New makes a course in dir, which may exist already. If a file of the course is
// there with other content, New writes nothing at all.
func New(dir string) error {
	own, _ := fs.Sub(starter, "starter")
	files := readAll(nnlab.Files)
	maps.Copy(files, readAll(own))
	return writeNew(dir, files)
}

// Builtin returns a course in the cache with this program's own copy of the
// library. It serves notebooks that are in no course, such as a downloaded handout.
func Builtin(ctx context.Context, log io.Writer) (Course, error) {
	files := readAll(nnlab.Files)
	maps.DeleteFunc(files, func(name string, _ []byte) bool {
		return strings.HasPrefix(name, "notebooks/") || strings.HasPrefix(name, "docs/")
	})
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintln(hash, name, len(files[name]))
		hash.Write(files[name])
	}
	root, err := tools.Cached(ctx, fmt.Sprintf("library-%.6x", hash.Sum(nil)), log, func(dir string) error {
		return writeNew(dir, files)
	})
	return Course{Root: root}, err
}

// FindOrBuiltin returns the course that holds dir, or else the [Builtin] one.
func FindOrBuiltin(ctx context.Context, dir string, log io.Writer) (Course, error) {
	c, err := Find(dir)
	if errors.Is(err, ErrNotFound) {
		return Builtin(ctx, log)
	}
	return c, err
}

// readAll returns embedded files by name, without tests and their data.
func readAll(embedded fs.FS) map[string][]byte {
	files := map[string][]byte{}
	// Reading what is embedded cannot fail.
	_ = fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, _ error) error {
		if path.Base(name) == "testdata" {
			return fs.SkipDir
		}
		if !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
			files[name], _ = fs.ReadFile(embedded, name)
		}
		return nil
	})
	return files
}

// writeNew writes the files that dir lacks, if none that it has is in the way.
func writeNew(dir string, files map[string][]byte) error {
	var missing []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		target := filepath.Join(dir, name)
		if _, err := os.Lstat(target); errors.Is(err, fs.ErrNotExist) {
			missing = append(missing, name)
		} else if err != nil {
			return err
		} else if content, _ := os.ReadFile(target); !bytes.Equal(content, files[name]) {
			return fmt.Errorf("%s already exists, so nothing was written: choose a new or empty folder", target)
		}
	}
	for _, name := range missing {
		if err := create(filepath.Join(dir, name), files[name]); err != nil {
			return err
		}
	}
	return nil
}

func create(target string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(target) // half a file would be in the way of the next try
	}
	return err
}
