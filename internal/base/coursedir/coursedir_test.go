package coursedir

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func touch(t *testing.T, path, content string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestNotebooks(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := Notebooks(nil); !errors.Is(err, ErrNotFound) {
		t.Errorf("outside a course: %v", err)
	}
	touch(t, "go.mod", "module "+Module)
	for _, name := range []string{"b.ipynb", "a.ipynb", "._a.ipynb", "a.csv", "w/c.ipynb", ".ipynb_checkpoints/a.ipynb"} {
		touch(t, "notebooks/"+name, "")
	}
	touch(t, "other/go.mod", "module other")
	t.Chdir("other")
	for args, want := range map[string][]string{
		"": {"../notebooks/a.ipynb", "../notebooks/b.ipynb", "../notebooks/w/c.ipynb"},
		"../notebooks/w ../notebooks/./w/c.ipynb": {"../notebooks/w/c.ipynb"},
		".":             nil,
		"missing.ipynb": nil,
	} {
		if got, err := Notebooks(strings.Fields(args)); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q: got %v, %v", args, got, err)
		}
	}
}
