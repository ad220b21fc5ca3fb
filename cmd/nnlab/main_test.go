package main

import (
	"strings"
	"testing"
)

func execute(t *testing.T, args ...string) (string, error) {
	var out strings.Builder
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(&out)
	err := root.ExecuteContext(t.Context())
	return out.String(), err
}

func TestUsageMistakes(t *testing.T) {
	t.Chdir(t.TempDir())
	for args, want := range map[string]string{
		"lab":               "nnlab new",
		"check":             "nnlab new",
		"lab --no-browser":  "after --",
		"lab notebooks":     "after --",
		"new":               "one folder",
		"run missing.ipynb": "missing.ipynb: no such notebook",
		"run --timeout=0 .": "--timeout",
		"check --jobs=-1 .": "--jobs",
		"chekc":             "check",
	} {
		if _, err := execute(t, strings.Fields(args)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("nnlab %s: got %v, want %q", args, err, want)
		}
	}
}

func TestVersion(t *testing.T) {
	if out, err := execute(t, "--version"); err != nil || !strings.HasPrefix(out, "nnlab version "+release) {
		t.Errorf("got %q, %v", out, err)
	}
}
