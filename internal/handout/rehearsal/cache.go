package rehearsal

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/nnlab/internal/base/atomicfile"
	"github.com/nnlab-go/nnlab/internal/base/shipped"
)

// A result that no export has used for so long is deleted.
const shelfLife = 60 * 24 * time.Hour

// key returns a hash of all that decides a take's result: the code, the variables
// that it names, the files, and the library, which is among the files of a course.
func (t take) key() (string, error) {
	hash := sha256.New()
	code, err := program(t.edition).Bytes()
	if err != nil {
		return "", err
	}
	fmt.Fprintf(hash, "%s %q %s\n", code, t.env, shipped.Version())
	names := Names(t.edition)
	for _, pair := range slices.Sorted(slices.Values(os.Environ())) {
		name, _, _ := strings.Cut(pair, "=")
		if slices.Contains([]string{"NNLAB_VARIANT", "NNLAB_LANG"}, name) || slices.Contains(names, name) || slices.Contains(names, "$"+name) {
			fmt.Fprintf(hash, "%q\n", pair)
		}
	}
	for _, path := range slices.Concat(slices.Sorted(maps.Keys(t.folder.entries)), t.folder.absolute) {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			name, _ := filepath.Rel(t.folder.home, path)
			fmt.Fprintf(hash, "%q %d\n", name, info.Size())
			if info.Size() > large {
				fmt.Fprintln(hash, info.ModTime().UnixNano())
			} else if file, err := os.Open(path); err == nil {
				_, _ = io.Copy(hash, file)
				file.Close()
			}
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}

// shelf returns the folder of results. They hold solutions, so it is private, and not in
// nnlab's own cache, which the users of a hub share.
func shelf() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "nnlab-outputs")
	return dir, os.MkdirAll(dir, 0o700)
}

func load(key string) (r result, ok bool) {
	dir, err := shelf()
	if err != nil {
		return r, false
	}
	path := filepath.Join(dir, key)
	content, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(content, &r) != nil {
		return result{}, false
	}
	_ = os.Chtimes(path, time.Now(), time.Now())
	return r, true
}

// store keeps a result if it can. If not, the next export only takes longer.
func store(key string, r result) {
	dir, err := shelf()
	if err != nil {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > shelfLife {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	if content, err := json.Marshal(r); err == nil {
		_ = atomicfile.Write(filepath.Join(dir, key), content)
	}
}
