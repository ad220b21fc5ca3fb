package nb

import (
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/nnlab-go/nnlab/nnlib/internal/keep"
)

// store returns where this user's slow trainings are kept, or nil.
var store = sync.OnceValue(func() *keep.Store {
	library := os.Getenv("NNLAB_LIBRARY_BUILD") // nnlab's kernel says which code it has linked into this program
	dir := os.Getenv("NNLAB_TRAININGS")
	if library == "" || dir == "off" {
		return nil
	}
	if dir == "" {
		cache, err := os.UserCacheDir() // and not nnlab's own cache, which the users of a hub share
		if err != nil {
			return nil
		}
		dir = filepath.Join(cache, "nnlab-trainings")
	}
	return &keep.Store{Dir: dir, Slow: 500 * time.Millisecond, Limit: 500 << 20, Library: library}
})
