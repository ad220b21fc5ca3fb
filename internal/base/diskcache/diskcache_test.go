package diskcache

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func newCache(t *testing.T) Cache {
	return Cache{Dir: filepath.Join(t.TempDir(), "kept [1]"), Limit: 1 << 20}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// held returns those of the keys, a letter each, that the cache has.
func held(c Cache, keys string) (found string) {
	for key := range strings.SplitSeq(keys, "") {
		if _, ok := c.Get(key); ok {
			found += key
		}
	}
	return found
}

func TestGetReturnsTheLastPut(t *testing.T) {
	c := newCache(t)
	for _, key := range []string{"", "a", "../a", "鳶尾花", strings.Repeat("long", 1000)} {
		if _, ok := c.Get(key); ok {
			t.Errorf("%q is there before it is put", key)
		}
		for _, value := range []string{"first", "", "last " + key} {
			must(t, c.Put(key, []byte(value)))
			if got, ok := c.Get(key); !ok || string(got) != value {
				t.Errorf("%q gives %q, want %q", key, got, value)
			}
		}
	}
}

func TestOnlyTheOwnerCanRead(t *testing.T) {
	c := newCache(t)
	must(t, c.Put("a", []byte("marks")))
	for _, path := range []string{c.Dir, c.path("a")} {
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
	}
}

func TestADamagedEntryIsMissing(t *testing.T) {
	c := newCache(t)
	must(t, c.Put("a", make([]byte, 100)))
	must(t, c.Put("b", make([]byte, 100)))
	whole, err := os.ReadFile(c.path("a"))
	must(t, err)
	other, err := os.ReadFile(c.path("b"))
	must(t, err)
	flipped := bytes.Clone(whole)
	flipped[20]++
	for name, content := range map[string][]byte{"empty": nil, "cut": whole[:90], "flipped": flipped, "b's": other} {
		must(t, os.WriteFile(c.path("a"), content, 0o600))
		if _, ok := c.Get("a"); ok {
			t.Errorf("the %s entry was read", name)
		}
	}
}

func TestTheLimitDropsWhatWasUsedLongestAgo(t *testing.T) {
	c := newCache(t)
	c.Limit = 2500
	value := make([]byte, 1000)
	must(t, c.Put("a", value))
	must(t, c.Put("b", value))
	notes := filepath.Join(c.Dir, "notes.txt")
	must(t, os.WriteFile(notes, value, 0o600))
	for age, path := range []string{notes, c.path("a"), c.path("b")} {
		must(t, os.Chtimes(path, time.Time{}, time.Unix(int64(age+1), 0)))
	}
	c.Get("a")
	must(t, c.Put("c", value))
	must(t, c.Put("c", value))
	if c.Put("d", make([]byte, 2500)) == nil {
		t.Error("an entry larger than the cache was taken")
	}
	if got := held(c, "abcd"); got != "ac" {
		t.Errorf("the cache holds %q, want a and c", got)
	}
	if _, err := os.Stat(notes); err != nil {
		t.Error("a file that is no entry was removed")
	}
}

func TestAReaderNeverSeesHalfAnEntry(t *testing.T) {
	c := newCache(t)
	must(t, c.Put("a", make([]byte, 50_000)))
	var writers sync.WaitGroup
	for writer := range byte(4) {
		writers.Go(func() {
			for range 20 {
				if err := c.Put("a", bytes.Repeat([]byte{writer}, 50_000)); err != nil {
					t.Error(err)
				}
				if got, ok := c.Get("a"); !ok || bytes.Count(got, got[:1]) != 50_000 {
					t.Error("the entry was missing or mixed")
				}
			}
		})
	}
	writers.Wait()
}
