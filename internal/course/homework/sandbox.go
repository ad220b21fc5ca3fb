package homework

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/atomicfile"
	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/base/shipped"
	"github.com/nnlab-go/nnlab/internal/base/tools"
	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
	"github.com/nnlab-go/nnlab/internal/kernel"
)

// A sandbox is the command that starts a submission's kernel, in the parts that python/nnlab_execution.py joins.
type sandbox struct {
	Options []string `json:"options"` // bubblewrap and its options
	Kernel  []string `json:"kernel"`  // what it runs, less the connection file
	Given   string   `json:"given"`   // where to mount the data files, which are then copied to where the cells work
}

// scratch is the only place where a submission can write. It is in memory, and ends with the kernel.
const scratch = "/tmp"

// start limits each process to 4 GB, links the build cache $1 into one that can be added to,
// and copies the data files in $2, which a cell may write over as it does in the lab.
const start = `ulimit -d 4194304 && cp -Rs "$1" "$GOCACHE" && cp -RT --no-preserve=mode "$2" . && shift 2 && exec "$@"`

// writeSandbox plans a sandbox, tries it, and writes it to path. If it fails, nothing is left there to run.
func writeSandbox(ctx context.Context, path string, log io.Writer) error {
	s, err := newSandbox(ctx, log)
	if err != nil {
		_ = os.Remove(path)
		return fmt.Errorf("students' code cannot be run safely here, so nothing can be marked: %w", err)
	}
	text, err := json.MarshalIndent(s, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Write(path, text)
}

func newSandbox(ctx context.Context, log io.Writer) (*sandbox, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("its sandbox, bubblewrap, needs Linux: mark on a server or in a virtual machine")
	}
	bwrap, err := tools.Bubblewrap.Path(ctx, log)
	if err != nil {
		return nil, err
	}
	k, err := kernel.Install(ctx, log)
	if err != nil {
		return nil, err
	}
	// The lecturer's own course and build cache hold the answers, so the sandbox gets one of each of its own.
	library, err := shipped.Builtin(ctx, log)
	if err != nil {
		return nil, err
	}
	cache, err := tools.CacheDir()
	if err != nil {
		return nil, err
	}
	builds := filepath.Join(cache, "marking-builds")
	if err := compile(ctx, k.Go(), library, builds, log); err != nil {
		return nil, err
	}
	folders, err := k.Go().Run(ctx, library.Root, nil, "env", "GOROOT", "GOMODCACHE")
	if err != nil {
		return nil, err
	}
	goRoot, modules, _ := strings.Cut(strings.TrimSpace(folders), "\n")

	const work = scratch + "/submission"
	s := &sandbox{Given: scratch + "/given"}
	s.Options = []string{
		bwrap, "--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--new-session", "--die-with-parent",
		"--clearenv", "--proc", "/proc", "--dev", "/dev", "--size", fmt.Sprint(int64(2) << 30), "--tmpfs", scratch,
		"--dir", s.Given, "--dir", work, "--chdir", work,
	}
	system := []string{"/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64"}
	forGo := append(linkedFrom(goRoot), goRoot, modules, k.Dir, library.Root, builds)
	for _, dir := range slices.Concat(system, forGo) {
		s.Options = append(s.Options, "--ro-bind-try", dir, dir)
	}
	s.Options = append(s.Options, "--remount-ro", "/", "--remount-ro", "/dev")
	for _, pair := range append(k.Env(library), "PATH=/usr/bin:/bin", "HOME="+scratch, "GOCACHE="+scratch+"/builds",
		"GOMODCACHE="+modules, "GOPROXY=off", "GOTOOLCHAIN=local") {
		name, value, _ := strings.Cut(pair, "=")
		s.Options = append(s.Options, "--setenv", name, value)
	}
	s.Kernel = []string{"/bin/sh", "-c", start, "sh", builds, s.Given, k.Argv("")[0]}

	trial := exec.CommandContext(ctx, bwrap, append(slices.Clone(s.Options[1:]), "true")...)
	if out, err := trial.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("bubblewrap needs user namespaces and a /proc of its own, "+
			"which containers and some systems forbid; see docs/exams.md (%w: %s)", err, strings.TrimSpace(string(out)))
	}
	return s, nil
}

// compile fills a build cache with the library, so that no submission spends its time on that.
func compile(ctx context.Context, goCmd toolchain.Go, library coursedir.Course, builds string, log io.Writer) error {
	defer tools.Progress(log, "compiling the library for the sandbox")()
	return goCmd.Precompile(ctx, library.Root, []string{"GOCACHE=" + builds, "CGO_ENABLED=0"})
}

// linkedFrom returns where the links in dir lead. Debian's Go keeps its sources apart.
func linkedFrom(dir string) (targets []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		target, err := filepath.EvalSymlinks(filepath.Join(dir, entry.Name()))
		if err == nil && entry.Type() == os.ModeSymlink {
			targets = append(targets, target)
		}
	}
	return targets
}
