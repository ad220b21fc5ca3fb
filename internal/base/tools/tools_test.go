package tools

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var widget = Tool{Program: "widget", Package: "widget", Version: "2.1.0", Oldest: "2.0", Before: "11"}

// alive answers the question by which a conda is told from a dead shim.
const alive = `[ "$1" = --version ] && exit; `

// fakeConda logs its arguments and installs widget.
const fakeConda = alive + `PATH=/bin:/usr/bin; echo "$*" >>"$NNLAB_CACHE/calls"
mkdir -p "$5/bin" && touch "$5/bin/widget" && chmod +x "$5/bin/widget"`

// machine gives the test an empty cache, and a PATH with only these scripts.
func machine(t *testing.T, scripts map[string]string) (cache string) {
	bin, cache := t.TempDir(), t.TempDir()
	t.Setenv("PATH", bin)
	t.Setenv("NNLAB_CACHE", cache)
	t.Setenv("MAMBA_EXE", "")
	t.Setenv("CONDA_EXE", "")
	for name, script := range scripts {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return cache
}

func TestTakesARecentCopyOnThePath(t *testing.T) {
	for version, want := range map[string]bool{
		"2.0": true, "2.10.1.4": true, "10.0.0": true, "1.99.9": false, "unknown": false, "11.0.0a1": false,
	} {
		machine(t, map[string]string{"widget": "echo widget " + version})
		if _, ok := widget.Find(t.Context()); ok != want {
			t.Errorf("version %s: taken is %t", version, ok)
		}
	}
}

func TestInstallsOnceFromCondaForge(t *testing.T) {
	for _, conda := range []string{"micromamba", "mamba", "conda"} {
		cache := machine(t, map[string]string{conda: fakeConda})
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				if path, err := widget.Path(t.Context(), io.Discard); err != nil || path != cache+"/widget-2.1.0/bin/widget" {
					t.Errorf("%s: got %q, %v", conda, path, err)
				}
			})
		}
		group.Wait()
		calls, _ := os.ReadFile(filepath.Join(cache, "calls"))
		if strings.Count(string(calls), "\n") != 1 ||
			!strings.Contains(string(calls), "--override-channels --channel conda-forge widget=2.1.0") {
			t.Errorf("%s was called as:\n%s", conda, calls)
		}
	}
}

func TestRecoversFromAnInterruptedInstall(t *testing.T) {
	cache := machine(t, map[string]string{"conda": fakeConda})
	leftover := filepath.Join(cache, "widget-2.1.0", "bin", "widget")
	if err := os.MkdirAll(leftover, 0o755); err != nil {
		t.Fatal(err)
	}
	if _, ok := widget.Find(t.Context()); ok {
		t.Error("half an install was taken for a whole one")
	}
	if _, err := widget.Path(t.Context(), io.Discard); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(leftover); err != nil || info.IsDir() {
		t.Error("the leftover was not replaced")
	}
}

func TestFailedInstallIsReportedAndForgotten(t *testing.T) {
	for script, want := range map[string]string{"echo no route >&2; exit 1": "no route", "exit 0": "bin/widget"} {
		machine(t, map[string]string{"conda": alive + script})
		if _, err := widget.Path(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if _, ok := widget.Find(t.Context()); ok {
			t.Error("a failed install was kept")
		}
	}
}

func TestSaysWhatToInstall(t *testing.T) {
	machine(t, nil)
	_, err := JupyterLab.Path(t.Context(), io.Discard)
	if !errors.Is(err, ErrNoInstaller) || !strings.Contains(err.Error(), "micromamba") ||
		!strings.Contains(err.Error(), "Python") {
		t.Error(err)
	}
}

func TestPassesOverWhatCannotServe(t *testing.T) {
	const deadShim = "echo 'pyenv: 4.6.4: command not found'; exit 127"
	for _, jupyter := range []string{"echo 3.6.8", deadShim} {
		// Python 3.9 fails the question about its version.
		machine(t, map[string]string{"jupyter-lab": jupyter, "conda": deadShim, "python3": "exit 1"})
		if path, err := JupyterLab.Path(t.Context(), io.Discard); !errors.Is(err, ErrNoInstaller) {
			t.Errorf("%s: got %q, %v", jupyter, path, err)
		}
	}
	machine(t, map[string]string{"python3": "exit 1", "python3.12": "exit 0"})
	if python, _ := findPython(t.Context()); python != "python3.12" {
		t.Errorf("got %q", python)
	}
}
