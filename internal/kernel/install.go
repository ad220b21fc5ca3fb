// Package kernel builds the GoNB kernel and runs notebooks in it, without Jupyter.
//
// GoNB itself is unchanged. It is started by bin/start, and finds bin/go and our
// goimports first on its PATH; those tie it to the course and make cells fast.
package kernel

import (
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/nnlab-go/nnlab"
	"github.com/nnlab-go/nnlab/internal/course"
	"github.com/nnlab-go/nnlab/internal/tools"
)

// The kernel's name in Jupyter and in a notebook's metadata.
const (
	Name        = "gonb"
	DisplayName = "Go (gonb)"
)

//go:embed bin goimports/main.go
var sources embed.FS

// A Kernel is a built GoNB with its helpers.
type Kernel struct {
	dir   string
	goCmd string
}

// Install builds the pinned kernel into the cache, unless it is there.
func Install(ctx context.Context, log io.Writer) (*Kernel, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("go is not on the PATH, and every cell is a Go program: install Go from https://go.dev/dl/")
	}
	module, err := os.MkdirTemp("", "nnlab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(module)
	key, err := unpack(module)
	if err != nil {
		return nil, err
	}
	// Asked inside the module, go names the toolchain that it switches to for the course.
	out, err := goCommand(ctx, "go", module, nil, "env", "GOROOT", "GOVERSION")
	if err != nil {
		return nil, err
	}
	root, version, _ := strings.Cut(out, "\n")
	k := &Kernel{goCmd: filepath.Join(root, "bin", "go")}
	name := fmt.Sprintf("kernel-%.6x", sha256.Sum256(append(key, version...)))
	k.dir, err = tools.Cached(ctx, name, log, func(dir string) error {
		fmt.Fprintln(log, "Building the Go kernel (only the first time)")
		defer tools.Progress(log, "building the kernel")()
		if _, err := goCommand(ctx, k.goCmd, module, []string{"CGO_ENABLED=0"}, "build", "-mod=readonly", "-buildvcs=false", "-ldflags=-s -w",
			"-o", dir+"/", "github.com/janpfeifer/gonb", "./goimports"); err != nil {
			return err
		}
		for _, script := range []string{"start", "go", "completion/gopls"} {
			content, _ := sources.ReadFile("bin/" + script)
			path := filepath.Join(dir, script)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o755)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("building the kernel: %w", err)
	}
	return k, nil
}

var pins = regexp.MustCompile(`(github.com/janpfeifer/gonb|golang.org/x/tools) v\S+`)

// unpack writes the module that the kernel is built in, and returns all that decides the result.
func unpack(module string) (key []byte, err error) {
	if err := os.CopyFS(module, sources); err != nil {
		return nil, err
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		content, _ := nnlab.Files.ReadFile(name)
		if err := os.WriteFile(filepath.Join(module, name), content, 0o600); err != nil {
			return nil, err
		}
		if name == "go.mod" {
			key = fmt.Appendf(key, "%s", pins.FindAll(content, -1))
		}
	}
	err = fs.WalkDir(sources, ".", func(name string, _ fs.DirEntry, err error) error {
		content, _ := sources.ReadFile(name)
		key = append(key, content...)
		return err
	})
	return key, err
}

// Argv returns the command that starts the kernel in a notebook's folder.
func (k *Kernel) Argv(connectionFile string) []string {
	return []string{filepath.Join(k.dir, "start"), connectionFile}
}

// Env returns the variables that [Kernel.Argv] needs. A notebook that is in no
// course takes its library from fallback. Completion needs gopls, which may be "".
func (k *Kernel) Env(fallback course.Course, gopls string) []string {
	return []string{"NNLAB_GO=" + k.goCmd, "NNLAB_COURSE=" + fallback.Root, "NNLAB_GOPLS=" + gopls}
}

// Warm downloads and compiles the course's packages just as a cell would, so
// that no cell waits for that or needs the network.
func (k *Kernel) Warm(ctx context.Context, c course.Course, log io.Writer) error {
	dir, err := os.MkdirTemp("", "nnlab-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	goCmd, env := filepath.Join(k.dir, "go"), append(k.Env(c, ""), "GONB_TMP_DIR="+dir)
	if _, err := goCommand(ctx, goCmd, dir, env, "mod", "init", "cell"); err != nil {
		return err
	}
	slow := time.AfterFunc(3*time.Second, func() { fmt.Fprintln(log, "Compiling the course's packages") })
	defer slow.Stop()
	defer tools.Progress(log, "compiling")()
	_, err = goCommand(ctx, goCmd, dir, env, "build", course.Module+"/nnlib/...", course.Module+"/data/...")
	return err
}

// goCommand runs go in dir for this machine, whatever the user's shell targets.
func goCommand(ctx context.Context, goCmd, dir string, env []string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, goCmd, args...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = dir, &stderr, time.Second
	cmd.Env = append(append(cmd.Environ(), "GOWORK=", "GOOS=", "GOARCH=", "GO111MODULE="), env...)
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}
