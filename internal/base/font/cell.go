//go:build nnlab_cell

package font

import (
	"os"
	"path/filepath"
	"runtime"
)

// file reads the face from beside this source, which a cell has just been built from.
// Linking 5 MB into every cell would take longer than reading them in the few that need them.
func file() []byte {
	_, source, _, _ := runtime.Caller(0)
	content, err := os.ReadFile(filepath.Join(filepath.Dir(source), FileName))
	if err != nil {
		panic(err)
	}
	return content
}
