package bundle

import (
	"context"
	"go/ast"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/nnlab-go/nnlab"
	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/kernel/browser"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// choose returns the packages that a cell can import: the standard library, those that need no import, those of the
// course and of the modules that it has added, and any others that the notebooks use. Some may not compile.
func (b *builder) choose(ctx context.Context, notebooks []*notebook.Notebook) ([]string, error) {
	patterns, err := b.addedModules()
	if err != nil {
		return nil, err
	}
	listed, err := b.list(ctx, b.course.Root, append([]string{"-find", "std", "./..."}, patterns...)...)
	if err != nil {
		return nil, err
	}
	chosen := slices.Concat(slices.Collect(maps.Values(gocell.Packages)), page.PlotFormats)
	for _, p := range listed {
		// The module's root only holds the files that the command copies, and bench compares the library with others.
		isTooling := p.ImportPath == coursedir.Module || strings.HasPrefix(p.ImportPath, coursedir.Module+"/bench")
		if p.Name != "main" && len(p.GoFiles) > 0 && browser.IsPublic(p.ImportPath) && !isTooling {
			chosen = append(chosen, p.ImportPath)
		}
	}
	chosen = append(chosen, used(notebooks, b.goCmd.Compiler(ctx, b.course.Root))...)
	slices.Sort(chosen)
	// GoNB's own packages talk to GoNB, and so need the installed lab.
	return slices.DeleteFunc(slices.Compact(chosen), func(importPath string) bool {
		return strings.HasPrefix(importPath, "github.com/janpfeifer/gonb")
	}), nil
}

// addedModules returns a pattern for each module that the course requires and nnlab does not.
func (b *builder) addedModules() (patterns []string, err error) {
	own, err := nnlab.Files.ReadFile("go.mod")
	if err != nil {
		return nil, err
	}
	path := filepath.Join(b.course.Root, "go.mod")
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	mod, err := modfile.ParseLax(path, content, nil)
	if err != nil {
		return nil, err
	}
	for _, required := range mod.Require {
		if !slices.Contains(strings.Fields(string(own)), required.Mod.Path) {
			patterns = append(patterns, required.Mod.Path+"/...")
		}
	}
	return patterns, nil
}

// used returns the packages that the notebooks import, or name with no import as the installed lab allows.
func used(notebooks []*notebook.Notebook, course page.Compiler) (paths []string) {
	importer := page.NewImporter(searcher{Compiler: course, found: &paths})
	for _, nb := range notebooks {
		cells := page.CellsOf(nb)
		for _, c := range cells {
			for _, d := range c.Decls {
				if spec, isImport := d.Node.(*ast.ImportSpec); isImport {
					paths = append(paths, gocell.ImportPath(spec))
				}
			}
			page.Page{Cells: cells, Here: c}.Program(importer)
		}
	}
	// A cell may import anything, and go list would take some of that for a pattern or a flag.
	return slices.DeleteFunc(paths, func(path string) bool {
		isName := strings.Contains(path, "/") && !strings.Contains(path, "...")
		return !isName || module.CheckImportPath(path) != nil || !browser.IsPublic(path)
	})
}

// A searcher notes the packages that might be meant by a name that nothing declares. It compiles none.
type searcher struct {
	page.Compiler
	found *[]string
}

func (searcher) Compile([]string) map[string]string { return nil }

func (s searcher) Search(name string, standardOnly bool) []string {
	if !standardOnly { // a site has the whole standard library
		*s.found = append(*s.found, s.Compiler.Search(name, false)...)
	}
	return nil
}
