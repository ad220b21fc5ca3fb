// Package toolchain runs the go command as the kernel does, so that whatever
// compiles a package first has compiled it for every cell.
package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/cell/page"
)

// Go is the path of a go command.
type Go string

// Flags make a cell build fast. Each is linked anew, so it has no debug data, Chinese face or [page.PlotFormats].
var Flags = []string{
	"-mod=", "-buildvcs=false", "-trimpath=false", tags, "-gcflags=all=-dwarf=false", "-ldflags=-s -w",
}

const tags = "-tags=minimal,nnlab_cell"

// LightTags may follow [Flags], to have package nb do without gonbui. Nothing else in the program may use that.
const LightTags = tags + ",nnlab_light"

// Native undoes what a user's shell may have set for another machine, workspace or release of Go.
var Native = []string{"GOWORK=", "GOOS=", "GOARCH=", "GO111MODULE=", "GOROOT="}

// Command prepares go to run in dir, without C unless the user has asked for it.
func (g Go) Command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, string(g), args...)
	cmd.Dir = dir
	cmd.WaitDelay = time.Second
	cmd.Env = append(cmd.Environ(), Native...)
	cmd.Env = append(cmd.Env, "GOGC=400", "CGO_ENABLED="+cmp.Or(os.Getenv("CGO_ENABLED"), "0"))
	return cmd
}

// Run runs go in dir with the variables in env added, and returns its output.
func (g Go) Run(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := g.Command(ctx, dir, args...)
	cmd.Env = append(cmd.Env, env...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}

// Workspace makes dir a module that takes its packages from the course at root.
func (g Go) Workspace(ctx context.Context, dir, root string) error {
	if _, err := g.Run(ctx, dir, []string{"GOWORK=off"}, "mod", "init", filepath.Base(dir)); err != nil {
		return err
	}
	work := filepath.Join(dir, "go.work") // named, or go would take one from a folder above
	if _, err := os.Stat(work); err == nil {
		return nil
	}
	_, err := g.Run(ctx, dir, []string{"GOWORK=" + work}, "work", "init", ".", root)
	return err
}

// Precompile compiles the packages of the course at root in each way that a cell may need.
// It adds the variables in env.
func (g Go) Precompile(ctx context.Context, root string, env []string) error {
	dir, err := os.MkdirTemp("", "nnlab-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := g.Workspace(ctx, dir, root); err != nil {
		return err
	}
	packages := append([]string{coursedir.Module + "/nnlib/...", coursedir.Module + "/data/..."}, page.PlotFormats...)
	for _, tags := range []string{tags, LightTags} {
		args := slices.Concat([]string{"build"}, Flags, []string{tags}, packages)
		if _, err := g.Run(ctx, dir, env, args...); err != nil {
			return err
		}
	}
	return nil
}
