// Package kernel builds the notebooks' kernel: an unchanged GoNB, and the front that stands before it.
package kernel

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/nnlab"
	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/base/tools"
	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
)

// The kernel's name in Jupyter and in a notebook's metadata.
const (
	Name        = "gonb"
	DisplayName = "Go (gonb)"
)

// A Kernel is a built front with its GoNB.
type Kernel struct {
	Dir   string
	goCmd toolchain.Go
}

// Install builds the kernel into the cache, unless it is there.
func Install(ctx context.Context, log io.Writer) (*Kernel, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("go is not on the PATH, and every cell is a Go program: install Go from https://go.dev/dl/")
	}
	module, err := os.MkdirTemp("", "nnlab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(module)
	if err := os.CopyFS(module, nnlab.KernelFiles); err != nil {
		return nil, err
	}
	// Asked inside the module, go names the toolchain that it switches to for the course.
	// Only that first go may need the user's GOROOT.
	env := []string{"GOWORK=off", "GOROOT=" + os.Getenv("GOROOT")}
	out, err := toolchain.Go("go").Run(ctx, module, env, "env", "GOROOT", "GOVERSION")
	if err != nil {
		return nil, err
	}
	root, version, _ := strings.Cut(out, "\n")
	k := &Kernel{goCmd: toolchain.Go(filepath.Join(root, "bin", "go"))}
	k.Dir, err = tools.Cached(ctx, FolderName(version), log, func(dir string) error {
		fmt.Fprintln(log, "Building the Go kernel (only the first time)")
		defer tools.Progress(log, "building the kernel")()
		return k.build(ctx, module, dir)
	})
	if err != nil {
		return nil, fmt.Errorf("building the kernel: %w", err)
	}
	return k, nil
}

// FolderName changes with all that the kernel is built from.
func FolderName(goVersion string) string {
	key := []byte(goVersion)
	_ = fs.WalkDir(nnlab.KernelFiles, ".", func(name string, _ fs.DirEntry, _ error) error {
		if content, _ := nnlab.KernelFiles.ReadFile(name); !strings.HasSuffix(name, "_test.go") {
			key = append(key, content...)
		}
		return nil
	})
	return fmt.Sprintf("kernel-%.6x", sha256.Sum256(key))
}

func (k *Kernel) build(ctx context.Context, module, dir string) error {
	programs := []string{"-o", dir + "/", "github.com/janpfeifer/gonb", "./internal/kernel/front"}
	// With the cells' flags, so that the two share what they compile.
	args := slices.Concat([]string{"build"}, toolchain.Flags, programs)
	_, err := k.goCmd.Run(ctx, module, []string{"GOWORK=off", "CGO_ENABLED=0"}, args...)
	for _, tool := range []string{"go", "goimports", "gopls"} { // GoNB finds these first on its PATH
		if err == nil {
			err = os.Symlink("front", filepath.Join(dir, tool))
		}
	}
	return err
}

// Go returns the go command that builds the cells.
func (k *Kernel) Go() toolchain.Go { return k.goCmd }

// Argv returns the command that starts the kernel in a notebook's folder.
func (k *Kernel) Argv(connectionFile string) []string {
	return []string{filepath.Join(k.Dir, "front"), connectionFile}
}

// Env returns the variables that [Kernel.Argv] needs. A notebook that is in no course takes its library from fallback.
func (k *Kernel) Env(fallback coursedir.Course) []string {
	return []string{"NNLAB_GO=" + string(k.goCmd), "NNLAB_COURSE=" + fallback.Root, "NNLAB_LIBRARY="}
}

// Warm downloads and compiles the course's packages just as a cell would, so
// that no cell waits for that or needs the network.
func (k *Kernel) Warm(ctx context.Context, c coursedir.Course, log io.Writer) error {
	slow := time.AfterFunc(3*time.Second, func() { fmt.Fprintln(log, "Compiling the course's packages") })
	defer slow.Stop()
	defer tools.Progress(log, "compiling")()
	return k.goCmd.Precompile(ctx, c.Root, nil)
}
