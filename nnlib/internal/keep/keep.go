// Package keep holds the results of slow trainings on disk.
//
// A training depends on the library, the recipe, the watch and the data alone.
// A result is kept under the hash of all four, and so is never stale.
package keep

import (
	"bytes"
	"context"
	"crypto/sha256"
	"time"

	"github.com/nnlab-go/nnlab/internal/base/diskcache"
)

// A Store is a folder of results. Whatever goes wrong with it costs only a training.
type Store struct {
	Dir     string
	Slow    time.Duration // a quicker training is not kept
	Limit   int64         // in bytes
	Library string        // names the build of the library that is running
}

type storeKey struct{}

// With returns a context under which [Do] uses the store.
func With(ctx context.Context, s *Store) context.Context {
	return context.WithValue(ctx, storeKey{}, s)
}

// Do returns what train returns, or what it once returned for the same settings and data.
func Do[T any](ctx context.Context, forms Forms, settings, data any, train func() (*T, error)) (*T, error) {
	s, _ := ctx.Value(storeKey{}).(*Store)
	if s == nil || ctx.Err() != nil {
		return train()
	}
	settingsKey, ok := hash(settings, forms)
	if !ok {
		return train()
	}
	e := entry{store: s, forms: forms, settingsKey: settingsKey, data: data}
	if kept := new(T); e.load(kept) {
		return kept, nil
	}
	start := time.Now()
	result, err := train()
	if err == nil && time.Since(start) >= s.Slow {
		e.save(result)
	}
	return result, err
}

// An entry is the place of one training in a store.
//
// Beside each result lies an empty marker, under the key of its settings alone. Settings
// with no marker were never slow, which spares a quick training the hash of its data.
type entry struct {
	store       *Store
	forms       Forms
	settingsKey string
	data        any
}

func (e entry) cache() diskcache.Cache {
	return diskcache.Cache{Dir: e.store.Dir, Limit: e.store.Limit}
}

// key returns the key of the result, if it can have one.
func (e entry) key() (key string, ok bool) {
	return hash([]any{e.store.Library, e.settingsKey, e.data}, e.forms)
}

func (e entry) load(result any) (found bool) {
	if _, wasSlow := e.cache().Get(e.settingsKey); !wasSlow {
		return false
	}
	key, ok := e.key()
	if !ok {
		return false
	}
	content, ok := e.cache().Get(key)
	return ok && decode(content, result, e.forms) == nil
}

func (e entry) save(result any) {
	var content bytes.Buffer
	key, ok := e.key()
	if !ok || encode(&content, result, e.forms) != nil {
		return
	}
	if e.cache().Put(key, content.Bytes()) == nil {
		_ = e.cache().Put(e.settingsKey, nil)
	}
}

func hash(value any, forms Forms) (sum string, ok bool) {
	h := sha256.New()
	err := encode(h, &value, forms)
	return string(h.Sum(nil)), err == nil
}
