// Package keep holds the results of slow trainings on disk.
//
// A training depends on the library, the recipe, the watch and the data alone.
// A result is kept under the hash of all four, and so is never stale.
package keep

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A Store is a folder of results. Whatever goes wrong with it costs only a training.
type Store struct {
	Dir     string
	Slow    time.Duration // a quicker training is not kept
	Limit   int64         // in bytes
	Library func() []byte // identifies the library's source; nil if it cannot
}

type storeKey struct{}

// With returns a context under which [Do] uses the store.
func With(ctx context.Context, s *Store) context.Context {
	return context.WithValue(ctx, storeKey{}, s)
}

// Do returns what train returns, or what it once returned for the same settings and data.
func Do[T any](ctx context.Context, settings, data any, train func() (*T, error)) (*T, error) {
	s, _ := ctx.Value(storeKey{}).(*Store)
	if s == nil || ctx.Err() != nil {
		return train()
	}
	name, ok := hash(settings)
	if !ok {
		return train()
	}
	// Settings that were never slow have no folder, which spares a quick training the hash of its data.
	folder := filepath.Join(s.Dir, name)
	if _, err := os.Stat(folder); err == nil {
		if result := new(T); s.load(s.entry(folder, data), result) {
			return result, nil
		}
	}
	start := time.Now()
	result, err := train()
	if err == nil && time.Since(start) >= s.Slow {
		s.save(s.entry(folder, data), result)
	}
	return result, err
}

const extension = ".training"

// entry returns the path of a result, or "" if it can have none.
func (s *Store) entry(folder string, data any) string {
	library := s.Library()
	name, ok := hash([]any{library, data})
	if !ok || library == nil {
		return ""
	}
	return filepath.Join(folder, name+extension)
}

func hash(value any) (text string, ok bool) {
	h := sha256.New()
	ok = encode(h, &value)
	return fmt.Sprintf("%x", h.Sum(nil)), ok
}

// checksum ends each entry. It covers the entry's name too, and makes a half-written one harmless.
func checksum(path string, content []byte) []byte {
	h := sha256.New()
	h.Write([]byte(filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))))
	h.Write(content)
	return h.Sum(nil)
}

func (s *Store) load(path string, result any) bool {
	content, err := os.ReadFile(path)
	end := len(content) - sha256.Size
	if err != nil || end < 0 || !bytes.Equal(content[end:], checksum(path, content[:end])) {
		return false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // it is the last to go now
	return decode(content[:end], result)
}

func (s *Store) save(path string, result any) {
	var content bytes.Buffer
	if path == "" || !encode(&content, result) {
		return
	}
	content.Write(checksum(path, content.Bytes()))
	if room := s.Limit - int64(content.Len()); room >= 0 {
		s.shrink(room)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		_ = os.WriteFile(path, content.Bytes(), 0o600)
	}
}

// shrink removes the entries that were used longest ago, until the rest fit into room.
func (s *Store) shrink(room int64) {
	type entry struct {
		path string
		info fs.FileInfo
	}
	var entries []entry
	names, _ := fs.Glob(os.DirFS(s.Dir), "*/*"+extension)
	for _, name := range names {
		path := filepath.Join(s.Dir, name)
		if info, err := os.Stat(path); err == nil {
			entries = append(entries, entry{path, info})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return b.info.ModTime().Compare(a.info.ModTime()) })
	for _, e := range entries {
		if room -= e.info.Size(); room < 0 {
			_ = os.Remove(e.path)
			_ = os.Remove(filepath.Dir(e.path)) // if it is empty
		}
	}
}
