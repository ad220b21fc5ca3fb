// Package tools finds the outside programs that nnlab uses, and installs a
// pinned version of a missing one into the user's cache folder.
package tools

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"golang.org/x/mod/semver"
)

// A Tool is an outside program.
type Tool struct {
	Program string // the name of the executable
	Package string // its package on conda-forge
	Version string // the version to install
	Oldest  string // a copy on the PATH is used from this version on; "" takes any
	Before  string // with Oldest, the first version of such a copy that is too new; "" has no limit
	Pip     bool   // without conda, PyPI's package of the same name will do
	Pinned  bool   // no copy on the PATH will do

	With []string // conda's specs that cap what the package depends on
}

// The programs that nnlab uses.
var (
	// nnlab's extensions lean on the inner workings of JupyterLab 4.
	JupyterLab = Tool{
		Program: "jupyter-lab", Package: "jupyterlab", Version: "4.6.4", Oldest: "4.1", Before: "5", Pip: true,
	}

	Pandoc = Tool{Program: "pandoc", Package: "pandoc", Version: "3.12.1", Oldest: "3.12"}
	Typst  = Tool{Program: "typst", Package: "typst", Version: "0.15.1", Oldest: "0.15"}
)

// ErrNoInstaller means that a tool is missing, and so is every way to install it.
var ErrNoInstaller = errors.New("nnlab has no way to install it")

// Path returns the tool's executable: one on the PATH that is recent enough, or
// else the pinned one, which it installs if need be. Progress goes to log.
func (t Tool) Path(ctx context.Context, log io.Writer) (string, error) {
	if path, ok := t.Find(ctx); ok {
		return path, nil
	}
	install, err := t.installer(ctx, log)
	if err != nil {
		return "", err
	}
	dir, err := Cached(ctx, t.folder(), log, func(dir string) error {
		defer Progress(log, "installing "+t.Package)()
		if err := install(dir); err != nil {
			return err
		}
		_, err := exec.LookPath(t.in(dir))
		return err
	})
	if err != nil {
		return "", fmt.Errorf("installing %s %s: %w", t.Package, t.Version, err)
	}
	return t.in(dir), nil
}

// Find is like Path, but installs nothing.
func (t Tool) Find(ctx context.Context) (path string, ok bool) {
	if path, err := exec.LookPath(t.Program); err == nil && !t.Pinned && t.recent(ctx, path) {
		return path, true
	}
	cache, err := CacheDir()
	dir := filepath.Join(cache, t.folder())
	return t.in(dir), err == nil && complete(dir)
}

func (t Tool) folder() string { return t.Package + "-" + t.Version }

func (t Tool) in(dir string) string { return filepath.Join(dir, "bin", t.Program) }

var versionNumber = regexp.MustCompile(`\d+\.\d+(\.\d+)?`)

func (t Tool) recent(ctx context.Context, path string) bool {
	if t.Oldest == "" {
		return true
	}
	out, err := exec.CommandContext(ctx, path, "--version").Output()
	version := "v" + string(versionNumber.Find(out))
	tooNew := t.Before != "" && semver.Compare(version, "v"+t.Before) >= 0
	return err == nil && semver.Compare(version, "v"+t.Oldest) >= 0 && !tooNew
}

// installer returns a function that installs the tool into a new folder.
func (t Tool) installer(ctx context.Context, log io.Writer) (func(dir string) error, error) {
	if conda, ok := findConda(ctx); ok {
		return func(dir string) error {
			fmt.Fprintf(log, "Installing %s %s from conda-forge into %s\n", t.Package, t.Version, dir)
			args := []string{"create", "--yes", "--quiet", "--prefix", dir,
				"--override-channels", "--channel", "conda-forge", t.Package + "=" + t.Version}
			return run(ctx, conda, append(args, t.With...)...)
		}, nil
	}
	ways := "micromamba, mamba or conda"
	if t.Pip {
		ways = "micromamba, mamba, conda, or Python 3.10 or later with venv (python3-venv on Debian and Ubuntu)"
		if python, ok := findPython(ctx); ok {
			return func(dir string) error {
				fmt.Fprintf(log, "Installing %s %s with pip into %s\n", t.Package, t.Version, dir)
				if err := run(ctx, python, "-m", "venv", dir); err != nil {
					return err
				}
				return run(ctx, filepath.Join(dir, "bin", "python"), "-m", "pip", "install", "--quiet", t.Package+"=="+t.Version)
			}, nil
		}
	}
	wanted := t.Package
	if t.Oldest != "" {
		wanted += " " + t.Oldest + " or later"
	}
	return nil, fmt.Errorf("%s is not on the PATH and %w: install it, or install one of %s and try again",
		wanted, ErrNoInstaller, ways)
}

// findPython passes over one that is too old for JupyterLab, as macOS's own is.
func findPython(ctx context.Context) (name string, ok bool) {
	for _, name := range []string{"python3", "python3.14", "python3.13", "python3.12", "python3.11", "python3.10"} {
		if run(ctx, name, "-c", "import sys, venv, ensurepip; sys.exit(sys.version_info < (3, 10))") == nil {
			return name, true
		}
	}
	return "", false
}

func findConda(ctx context.Context) (path string, ok bool) {
	// After their shell setup these are shell functions, and only the variables name the programs.
	for _, name := range []string{"micromamba", "mamba", os.Getenv("MAMBA_EXE"), "conda", os.Getenv("CONDA_EXE")} {
		if path, err := exec.LookPath(name); err == nil && run(ctx, path, "--version") == nil {
			return path, true
		}
	}
	return "", false
}

// run runs an installer, which is silent unless it fails.
func run(ctx context.Context, program string, args ...string) error {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = time.Second
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, out)
	}
	return nil
}

// Progress says on log, now and then, that nnlab is still doing something, until stop is called.
func Progress(log io.Writer, doing string) (stop func()) {
	done, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		start, tick := time.Now(), time.Tick(10*time.Second)
		for {
			select {
			case <-done:
				return
			case <-tick:
				fmt.Fprintf(log, "  still %s (%s)\n", doing, time.Since(start).Round(time.Second))
			}
		}
	}()
	return func() { close(done); <-stopped }
}
