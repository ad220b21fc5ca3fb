package keep

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"
	"strings"
	"time"
)

// Source returns the hash of the library in the module at root, and of the Go that compiles it.
// It returns nil if a file has changed since the program's build began: that is no longer the code that runs.
func Source(root string, built time.Time) []byte {
	h, module := sha256.New(), os.DirFS(root)
	fmt.Fprintln(h, runtime.Version(), runtime.GOARCH)
	add := func(name string, entry fs.DirEntry, err error) error {
		kind := path.Ext(name)
		if err != nil || entry.IsDir() || kind != ".go" && kind != ".s" && kind != ".mod" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		content, err := fs.ReadFile(module, name)
		info, statErr := fs.Stat(module, name)
		if err != nil || statErr != nil || info.ModTime().After(built) && info.ModTime().Before(time.Now()) {
			return fs.ErrInvalid
		}
		fmt.Fprintln(h, name, len(content))
		h.Write(content)
		return nil
	}
	if errors.Join(fs.WalkDir(module, "go.mod", add), fs.WalkDir(module, "nnlib", add), fs.WalkDir(module, "internal", add)) != nil {
		return nil
	}
	return h.Sum(nil)
}
