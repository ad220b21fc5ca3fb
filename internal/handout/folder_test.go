package handout

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type texts = map[string]string

// A testSite is a folder in which sites are written.
type testSite struct {
	*testing.T
	dir string
	log strings.Builder
}

func (s *testSite) write(ctx context.Context, files texts) error {
	contents := map[string][]byte{}
	for name, text := range files {
		contents[name] = []byte(text)
	}
	return WriteSite(ctx, s.dir, contents, &s.log)
}

func (s *testSite) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// save writes a file as the folder's owner would.
func (s *testSite) save(name string) {
	s.must(os.MkdirAll(filepath.Dir(filepath.Join(s.dir, name)), 0o777))
	s.must(os.WriteFile(filepath.Join(s.dir, name), []byte("mine"), 0o666))
}

func (s *testSite) want(files texts) {
	s.Helper()
	got := texts{}
	s.must(fs.WalkDir(os.DirFS(s.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && name != recordName {
			content, _ := os.ReadFile(filepath.Join(s.dir, name))
			got[name] = string(content)
		}
		return err
	}))
	if !maps.Equal(got, files) {
		s.Errorf("the folder holds %v, want %v", got, files)
	}
}

func TestASiteReplacesOnlyTheLastOne(t *testing.T) {
	s := &testSite{T: t, dir: filepath.Join(t.TempDir(), "new")}
	s.must(s.write(t.Context(), texts{"index.html": "1", "a/b/old.pdf": "1", "c/edited.html": "1", "d/old.js": "1"}))
	s.save("CNAME")
	s.save("d/mine.txt")
	s.save("c/edited.html")
	for range 2 {
		s.must(s.write(t.Context(), texts{"index.html": "2", "e/new.html": "2"}))
		s.want(texts{"index.html": "2", "e/new.html": "2", "CNAME": "mine", "d/mine.txt": "mine", "c/edited.html": "mine"})
	}
	if _, err := os.Stat(filepath.Join(s.dir, "a")); err == nil {
		t.Error("an empty folder is left")
	}
	if strings.Count(s.log.String(), "edited.html is no longer part of the site") != 2 {
		t.Errorf("the two builds said %q", s.log.String())
	}
	if !IsOfSite(filepath.Join(s.dir, "e/new.html")) || IsOfSite(filepath.Join(s.dir, "d/mine.txt")) {
		t.Error("a site's files are not told from its owner's")
	}
	if names := exportsIn(s.dir); !slices.Contains(names, "e") || slices.Contains(names, "d") {
		t.Errorf("a notebook would take all but %v for its input", names)
	}
}

func TestAFailedSiteLeavesTheLastOneWhole(t *testing.T) {
	outside := t.TempDir()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		mine, adds, complaint string
		ctx                   context.Context
	}{
		{"new.html", "new.html", "new.html is not from an earlier site", t.Context()},
		{"a.js", "a.js", "a.js has been changed", t.Context()},
		{"file", "file/page.html", "page.html cannot be replaced", t.Context()},
		{"folder/file", "folder", "folder cannot be replaced", t.Context()},
		{"notes", "link/page.html", "page.html cannot be replaced", t.Context()},
		{"notes", "page.html", "context canceled", cancelled},
	} {
		s := &testSite{T: t, dir: t.TempDir()}
		last := texts{"index.html": "1", "a.js": "1", "old.pdf": "1"}
		s.must(s.write(t.Context(), last))
		s.must(os.Symlink(outside, filepath.Join(s.dir, "link")))
		s.save(c.mine)
		last[c.mine] = "mine"
		err := s.write(c.ctx, texts{"index.html": "2", c.adds: "2"})
		if err == nil || !strings.Contains(err.Error(), c.complaint) {
			t.Errorf("%s beside the owner's %s gave %v", c.adds, c.mine, err)
		}
		s.want(last)
	}
}
