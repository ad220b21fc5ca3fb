package toolchain

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nnlab-go/nnlab/internal/base/coursedir"
)

func TestSearch(t *testing.T) {
	c := Go("go").Compiler(t.Context(), ".")
	for _, search := range []struct {
		name         string
		standardOnly bool
		want         string
	}{
		{"rand", true, "math/rand crypto/rand math/rand/v2"},
		{"distuv", false, "gonum.org/v1/gonum/stat/distuv"},
		{"distuv", true, ""},
		{"runewidth", false, "github.com/mattn/go-runewidth"},
		{"abi", true, ""}, // it is internal
	} {
		if got := strings.Join(c.Search(search.name, search.standardOnly), " "); got != search.want {
			t.Errorf("%s: got %q, want %q", search.name, got, search.want)
		}
	}
}

func TestTheLibrarysBuildFollowsWhatItImports(t *testing.T) {
	dir := t.TempDir()
	build := func(name, content string) string {
		path := filepath.Join(dir, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
		if err := errors.Join(err, os.Chtimes(path, time.Unix(1e9, 0), time.Unix(1e9, 0))); err != nil {
			t.Fatal(err)
		}
		return Go("go").LibraryBuild(t.Context(), dir, nil)
	}
	build("go.mod", "module "+coursedir.Module+"\ngo 1.26\n")
	if broken := build("nnlib/a.go", "package nnlib\nimport _ \""+Library+"/below\"\n"); broken != "" {
		t.Errorf("a library that does not compile is %q", broken)
	}
	first := build("nnlib/below/b.go", "package below\nvar n = 1\n")
	edited := build("nnlib/below/b.go", "package below\nvar n = 2\n") // with the same size and date
	if unrelated := build("other/c.go", "package other\n"); first == "" || edited == first || unrelated != edited {
		t.Errorf("got %q, then %q, then %q", first, edited, unrelated)
	}
}
