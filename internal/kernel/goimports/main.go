// Goimports is the goimports that the kernel runs on each cell: goimports -w FILE.
//
// It settles the names that the course uses before it asks the real goimports.
// That would search the whole module cache for them, which is slow and may find
// a stranger's package called data or frame.
package main

import (
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/imports"
)

var preferred = strings.Fields(`
	github.com/nnlab-go/nnlab/data
	github.com/nnlab-go/nnlab/nnlib
	github.com/nnlab-go/nnlab/nnlib/exercise
	github.com/nnlab-go/nnlab/nnlib/fig
	github.com/nnlab-go/nnlab/nnlib/frame
	github.com/nnlab-go/nnlab/nnlib/nb
	github.com/nnlab-go/nnlab/nnlib/sheet
	github.com/go-gota/gota/dataframe
	github.com/go-gota/gota/series
	gonum.org/v1/gonum/floats
	gonum.org/v1/gonum/mat
	gonum.org/v1/gonum/stat
	gonum.org/v1/plot
	gonum.org/v1/plot/plotter
	gonum.org/v1/plot/vg
	bytes cmp context errors flag fmt image image/color log maps math
	os path/filepath slices sort strconv strings time
`)

func main() {
	if len(os.Args) != 3 || os.Args[1] != "-w" {
		fmt.Fprintln(os.Stderr, "usage: goimports -w FILE")
		os.Exit(2)
	}
	if err := rewrite(os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func rewrite(file string) error {
	// A search for an unknown name must not wait for the network.
	if err := os.Setenv("GOPROXY", "off"); err != nil {
		return err
	}
	source, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	source, err = fixImports(file, source)
	if err != nil {
		return err
	}
	return os.WriteFile(file, source, 0o600)
}

// fixImports adds every preferred package whose name is free, and leaves it to
// goimports to drop the unused ones and to find the rest.
func fixImports(file string, source []byte) ([]byte, error) {
	files := token.NewFileSet()
	head, err := parser.ParseFile(files, file, source, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	taken := map[string]bool{}
	for _, spec := range head.Imports {
		if spec.Name != nil {
			taken[spec.Name.Name] = true
			continue
		}
		importPath, _ := strconv.Unquote(spec.Path.Value)
		taken[packageName(importPath)] = true
	}
	var added []byte
	for _, importPath := range preferred {
		if !taken[path.Base(importPath)] {
			added = fmt.Appendf(added, "; import %q", importPath) // on one line, so errors keep their line numbers
		}
	}
	return imports.Process(file, slices.Insert(source, files.Position(head.Name.End()).Offset, added...), nil)
}

// packageName is the name that an import path suggests: color for x/color/v2.
func packageName(importPath string) string {
	dir, name := path.Split(importPath)
	if _, err := strconv.Atoi(strings.TrimPrefix(name, "v")); err == nil {
		return path.Base(dir)
	}
	return name
}
