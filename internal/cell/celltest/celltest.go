// Package celltest gives the tests of the core their pages and their packages, with no kernel.
package celltest

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// A compiler asks the go command once for all the usual packages.
type compiler struct {
	page.Compiler
	archives map[string]string
}

func (c compiler) Compile(importPaths []string) map[string]string {
	if slices.ContainsFunc(importPaths, func(importPath string) bool { return c.archives[importPath] == "" }) {
		maps.Copy(c.archives, c.Compiler.Compile(importPaths))
	}
	return c.archives
}

// Importer returns the importer that all tests share, so those that use it cannot be parallel.
var Importer = sync.OnceValue(func() *page.Importer {
	c := compiler{toolchain.Go("go").Compiler(context.Background(), "."), map[string]string{}}
	c.Compile(slices.Sorted(maps.Values(gocell.Packages)))
	return page.NewImporter(c)
})

// Page returns a page of code cells, as seen from the one that starts with ☞, or else from the last.
// A first line of "//test", "//locked" or "//TAG" gives a cell that part in a homework, or that tag.
func Page(sources ...string) page.Page {
	nb, here := &notebook.Notebook{}, len(sources)-1
	for i, source := range sources {
		source, isHere := strings.CutPrefix(source, "☞")
		if isHere {
			here = i
		}
		first, _, _ := strings.Cut(source, "\n")
		nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, Source: source, Metadata: map[string]any{
			"tags":     []string{strings.TrimPrefix(first, "//")},
			"nbgrader": map[string]any{"grade": first == "//test", "locked": first == "//locked"},
		}})
	}
	cells := page.CellsOf(nb)
	return page.Page{Cells: cells, Here: cells[here]}
}
