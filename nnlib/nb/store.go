package nb

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/nnlab-go/nnlab/nnlib/internal/keep"
)

// store returns where this user's slow trainings are kept, or nil.
var store = sync.OnceValue(func() *keep.Store {
	cell, err := os.Stat(os.Getenv("NNLAB_CELL")) // nnlab's kernel writes this file, and then builds it
	dir := os.Getenv("NNLAB_TRAININGS")
	if err == nil && dir == "" {
		// Not in nnlab's own cache, which the users of a hub share.
		dir, err = os.UserCacheDir()
		dir = filepath.Join(dir, "nnlab-trainings")
	}
	if err != nil || dir == "off" {
		return nil
	}
	_, thisFile, _, _ := runtime.Caller(0)
	library := func() []byte { return keep.Source(filepath.Join(thisFile, "..", "..", ".."), cell.ModTime()) }
	return &keep.Store{Dir: dir, Slow: 500 * time.Millisecond, Limit: 500 << 20, Library: sync.OnceValue(library)}
})
