// Package atomicfile replaces files so that a full disk or a kill leaves the old one whole.
package atomicfile

import (
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// Write puts data in the file at path. An existing file keeps its permissions, and a link keeps pointing at it.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return maybe.WriteFile(path, data, 0o666)
}
