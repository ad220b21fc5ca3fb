package tools

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// CacheDir returns the folder for all that nnlab builds and installs:
// $NNLAB_CACHE, or else nnlab in the user's cache folder.
func CacheDir() (string, error) {
	if dir := os.Getenv("NNLAB_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w: set NNLAB_CACHE to a folder for nnlab's tools", err)
	}
	return filepath.Join(dir, "nnlab"), nil
}

// Cached returns the folder with the given name in the cache, after calling
// fill on it unless an earlier call succeeded. One process fills it at a time,
// and what an interrupted or failed call left is removed first.
func Cached(ctx context.Context, name string, log io.Writer, fill func(dir string) error) (string, error) {
	cache, err := CacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, name)
	if complete(dir) {
		return dir, nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", err
	}
	lock := flock.New(dir + ".lock")
	defer lock.Close()
	locked, err := lock.TryLock()
	if err == nil && !locked {
		fmt.Fprintf(log, "Waiting for another nnlab to finish %s\n", dir)
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return "", err
	}
	if complete(dir) {
		return dir, nil
	}
	// The folder is filled in place, not renamed: conda and Python record their own path.
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	if err := fill(dir); err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	return dir, os.WriteFile(filepath.Join(dir, completeMark), nil, 0o644)
}

const completeMark = ".complete"

func complete(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, completeMark))
	return err == nil
}
