// Package bundle makes the files of a site's kernel: Go's tools, the core and a course's packages, all built for
// WebAssembly, and the extension of JupyterLite that runs them.
package bundle

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/nnlab-go/nnlab"
	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/base/diskcache"
	"github.com/nnlab-go/nnlab/internal/base/tools"
	"github.com/nnlab-go/nnlab/internal/cell/extension"
	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
	"github.com/nnlab-go/nnlab/internal/kernel"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// Folder is where the extension looks for the kernel's files, below JupyterLite's base address.
const Folder = "go/"

// largestFile is the most that some static hosts take.
const largestFile = 25 << 20

// A Bundle is a kernel for one course.
type Bundle struct {
	Extension extension.Extension
	Files     map[string][]byte // by their names in [Folder]
	Licences  string
}

// A builder collects a bundle's files.
type builder struct {
	goCmd           toolchain.Go
	goRoot, version string
	course          coursedir.Course
	log             io.Writer
	gzipped         diskcache.Cache

	mu    sync.Mutex
	files map[string][]byte
}

// Build makes the kernel for a course. Beside the usual packages, it carries those that the notebooks use.
func Build(ctx context.Context, log io.Writer, c coursedir.Course, notebooks []*notebook.Notebook) (*Bundle, error) {
	// Asked inside the course, go names the toolchain that it switches to. One release must build all that follows.
	env := []string{"GOWORK=off", "GOROOT=" + os.Getenv("GOROOT")}
	out, err := toolchain.Go("go").Run(ctx, c.Root, env, "env", "GOROOT", "GOVERSION")
	if err != nil {
		return nil, err
	}
	cache, err := tools.CacheDir()
	if err != nil {
		return nil, err
	}
	root, version, _ := strings.Cut(strings.TrimSpace(out), "\n")
	b := &builder{
		goCmd: toolchain.Go(filepath.Join(root, "bin", "go")), goRoot: root, version: version, course: c, log: log,
		gzipped: diskcache.Cache{Dir: filepath.Join(cache, "site-files"), Limit: 500 << 20},
		files:   map[string][]byte{},
	}
	defer tools.Progress(log, "compiling for the browser")()

	var s site
	if err := b.addTools(ctx, &s); err != nil {
		return nil, fmt.Errorf("building Go's tools for the browser: %w", err)
	}
	coreModules, err := b.addCore(ctx, &s)
	if err != nil {
		return nil, fmt.Errorf("building the kernel for the browser: %w", err)
	}
	packages, err := b.addPackages(ctx, &s, notebooks)
	if err != nil {
		return nil, fmt.Errorf("compiling the course for the browser: %w", err)
	}
	licences, err := b.licences(packages, coreModules)
	if err != nil {
		return nil, err
	}
	script, err := b.script(s)
	e := extension.Extension{Name: "nnlab-kernel", Script: script}
	return &Bundle{Extension: e, Files: b.files, Licences: licences}, err
}

// run runs go in dir, for WebAssembly. With -trimpath, nothing that it builds names a folder of its author's.
func (b *builder) run(ctx context.Context, dir, verb string, args ...string) (string, error) {
	env := []string{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=off", "GOTOOLCHAIN=local"}
	return b.goCmd.Run(ctx, dir, env, append([]string{verb, "-mod=", "-buildvcs=false", "-trimpath"}, args...)...)
}

func (b *builder) addTools(ctx context.Context, s *site) error {
	dir, err := tools.Cached(ctx, "browser-"+b.version, b.log, func(dir string) error {
		fmt.Fprintln(b.log, "Building Go's compiler and linker for the browser (only the first time)")
		_, err := b.run(ctx, b.course.Root, "build", "-ldflags=-s -w", "-o", dir+"/", "cmd/compile", "cmd/link")
		return err
	})
	if err != nil {
		return err
	}
	s.Compiler, err = b.addFile(filepath.Join(dir, "compile"))
	if err != nil {
		return err
	}
	s.Linker, err = b.addFile(filepath.Join(dir, "link"))
	return err
}

// addCore adds the kernel itself, and returns the folders of the modules in it, by their paths.
func (b *builder) addCore(ctx context.Context, s *site) (modules map[string]string, err error) {
	const program = "./internal/kernel/browser/worker"
	module, remove, err := tools.TempDir()
	if err != nil {
		return nil, err
	}
	defer remove()
	if err := os.CopyFS(module, nnlab.KernelFiles); err != nil {
		return nil, err
	}
	dir, err := tools.Cached(ctx, "browser-"+kernel.FolderName(b.version), b.log, func(dir string) error {
		_, err := b.run(ctx, module, "build", "-ldflags=-s -w", "-o", dir+"/", program)
		return err
	})
	if err != nil {
		return nil, err
	}
	packages, err := b.list(ctx, module, "-deps", program)
	if err != nil {
		return nil, err
	}
	s.Core, err = b.addFile(filepath.Join(dir, filepath.Base(program)))
	return modulesOf(packages), err
}

func (b *builder) addFile(path string) (name string, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return b.add(content)
}

// add adds a file, and returns its name. It does not end in .gz, or some hosts would have the browser unpack it.
func (b *builder) add(content []byte) (name string, err error) {
	name = fmt.Sprintf("%.10x.bin", sha256.Sum256(content))
	packed, known := b.gzipped.Get(name)
	if !known {
		// None of these calls can fail: a Buffer takes every write.
		var buffer bytes.Buffer
		w := gzip.NewWriter(&buffer)
		_, _ = w.Write(content)
		_ = w.Close()
		packed = buffer.Bytes()
		_ = b.gzipped.Put(name, packed) // it only saves time
	}
	if len(packed) > largestFile {
		return "", fmt.Errorf("it takes %d MiB, and a site has no file over %d", len(packed)>>20, largestFile>>20)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.files[name] = packed
	return name, nil
}
