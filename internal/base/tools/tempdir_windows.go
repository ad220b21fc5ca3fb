package tools

import "os"

// TempDir makes a private folder, which lasts until remove is called.
func TempDir() (dir string, remove func(), err error) {
	dir, err = os.MkdirTemp("", "nnlab-")
	return dir, func() { _ = os.RemoveAll(dir) }, err
}
