package live

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
)

// A Program is one or more cells, built for the browser.
type Program struct {
	Wasm    []byte `json:"wasm"`    // gzipped
	Runtime string `json:"runtime"` // Go's wasm_exec.js

	// Sources are the paths of the course's files that went into it.
	Sources []string `json:"-"`
}

// A Builder builds programs on the library of a course.
type Builder struct {
	Go     toolchain.Go
	Course string // its root
}

// Build makes a program of one cell, just as it is written.
func (b Builder) Build(ctx context.Context, cell Cell) (*Program, error) {
	m, err := b.newModule(ctx, cell)
	if err != nil {
		return nil, err
	}
	defer m.remove()
	if err := m.write("main.go", cell.source); err != nil {
		return nil, err
	}
	return m.link(ctx)
}

// Warm downloads and compiles all that a live cell is likely to need.
func (b Builder) Warm(ctx context.Context) error {
	source := "package main\n"
	for _, name := range []string{"data", "nnlib/exercise", "nnlib/fig", "nnlib/frame", "nnlib/nb"} {
		source += fmt.Sprintf("import _ \"github.com/nnlab-go/nnlab/%s\"\n", name)
	}
	_, err := b.Build(ctx, Cell{source: source + "func main() {}"})
	return err
}

// Face returns the path of the course's Chinese face, which a program asks for as [FacePath].
// Its package is not at the same path in the courses of all releases, so go is asked which one embeds it.
func (b Builder) Face(ctx context.Context) (string, error) {
	list, err := b.Go.Run(ctx, b.Course, []string{"GOWORK=off", "GOFLAGS="},
		"list", "-e", "-find", "-f", embeddedFiles, "./internal/...")
	if err != nil {
		return "", err
	}
	for path := range strings.SplitSeq(list, "\n") {
		if filepath.Ext(path) == ".ttc" {
			return path, nil
		}
	}
	return "", errors.New("the course's library has no Chinese face")
}

// Templates for go list, which print a path on each line.
const (
	goFiles       = "{{range .GoFiles}}{{$.Dir}}/{{.}}\n{{end}}"
	embeddedFiles = "{{range .EmbedFiles}}{{$.Dir}}/{{.}}\n{{end}}"
	courseFiles   = "{{if and .Module .Module.Main}}" + goFiles + embeddedFiles + "{{end}}"
)

// link builds the module's main package.
func (m module) link(ctx context.Context) (*Program, error) {
	p := &Program{}
	var group errgroup.Group
	group.Go(func() error {
		if _, err := m.goWithFlags(ctx, "build", "-ldflags=-s -w", "-o", "program"); err != nil {
			return err
		}
		wasm, err := os.ReadFile(filepath.Join(m.dir, "program"))
		p.Wasm = Gzip(wasm)
		return err
	})
	group.Go(func() error {
		root, err := m.run(ctx, "env", "GOROOT")
		if err != nil {
			return err
		}
		runtime, err := os.ReadFile(filepath.Join(strings.TrimSpace(root), "lib", "wasm", "wasm_exec.js"))
		p.Runtime = string(runtime)
		return err
	})
	group.Go(func() error {
		list, err := m.goWithFlags(ctx, "list", "-e", "-deps", "-f", courseFiles) // -e leaves errors to the build
		p.Sources = slices.DeleteFunc(strings.Split(list, "\n"), func(path string) bool {
			return path == "" || strings.HasPrefix(path, m.dir)
		})
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return p, nil
}

// Gzip compresses what a browser is to unpack.
func Gzip(content []byte) []byte {
	const level = 4 // higher levels take twice as long, to save 3%
	// None of these calls can fail: the level is valid, and a Buffer takes every write.
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, level)
	_, _ = w.Write(content)
	_ = w.Close()
	return packed.Bytes()
}
