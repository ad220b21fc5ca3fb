// Package diskcache keeps bytes on disk under a key, for work that is slow to do again.
//
// Any number of programs may use one cache at the same time. An entry is read whole or not at all.
package diskcache

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A Cache is a folder of entries that only their owner can read. Other files in the folder are left alone.
type Cache struct {
	Dir   string // made by the first Put
	Limit int64  // the most bytes that all entries may take
}

// An entry is a file that holds a value and then its checksum. Its modification time is that of its last use.
const extension = ".cached"

// Get returns the value that was last put under the key. It reports false if the entry is missing or damaged.
func (c Cache) Get(key string) (value []byte, ok bool) {
	path := c.path(key)
	content, err := os.ReadFile(path)
	if err != nil || len(content) < sha256.Size {
		return nil, false
	}
	end := len(content) - sha256.Size
	value = content[:end:end]
	if !bytes.Equal(content[end:], checksum(key, value)) {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // a cache that cannot be written can still be read
	return value, true
}

// Put stores the value under the key, which may be any string.
// To stay within the limit, it drops the entries that were used longest ago.
func (c Cache) Put(key string, value []byte) error {
	size := int64(len(value) + sha256.Size)
	if size > c.Limit {
		return fmt.Errorf("an entry of %d bytes does not fit a cache of %d", size, c.Limit)
	}
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return err
	}
	path := c.path(key)
	c.shrink(c.Limit-size, filepath.Base(path))

	// The draft has an entry's extension, so that one left by a killed program is dropped in its turn.
	draft, err := os.CreateTemp(c.Dir, "draft-*"+extension)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, valueErr := draft.Write(value)
	_, checksumErr := draft.Write(checksum(key, value))
	if err := errors.Join(valueErr, checksumErr, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

func (c Cache) path(key string) string {
	name := sha256.Sum256([]byte(key))
	return filepath.Join(c.Dir, hex.EncodeToString(name[:])+extension)
}

// checksum covers the key too, so that an entry is of no use under another's name.
func checksum(key string, value []byte) []byte {
	h := sha256.New()
	fmt.Fprintf(h, "%d %s", len(key), key)
	h.Write(value)
	return h.Sum(nil)
}

// shrink removes the entries that were used longest ago, until the rest take no more than room.
// It does not count the file called replaced, which is about to be overwritten.
func (c Cache) shrink(room int64, replaced string) {
	files, _ := os.ReadDir(c.Dir)
	var entries []fs.FileInfo
	for _, file := range files {
		if filepath.Ext(file.Name()) != extension || file.Name() == replaced {
			continue
		}
		if info, err := file.Info(); err == nil {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, entry := range entries {
		room -= entry.Size()
		if room < 0 {
			_ = os.Remove(filepath.Join(c.Dir, entry.Name())) // another program may have been first
		}
	}
}
