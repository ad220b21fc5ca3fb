package live

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"strings"
)

// A Result is what became of one of the cells given to [Builder.BuildAll].
type Result struct {
	Program *Program // nil if the cell cannot be built for a browser
	Err     error    // why it has no program, or else why it could not share one
}

// BuildAll builds the cells of one page. A program is some 5 MB, nearly all of it the library, so they share
// one, which runs the cell whose index is in NNLAB_LIVE_CELL. A cell that cannot share it gets its own.
func (b Builder) BuildAll(ctx context.Context, cells []Cell) ([]Result, error) {
	results := make([]Result, len(cells))
	if len(cells) > 1 {
		if err := b.share(ctx, cells, results); err != nil {
			for i := range results {
				results[i] = Result{Err: err}
			}
		}
	}
	for i, cell := range cells {
		if results[i].Program != nil {
			continue
		}
		program, err := b.Build(ctx, cell)
		results[i].Program = program
		if err != nil {
			results[i].Err = err
		}
	}
	return results, context.Cause(ctx)
}

// share makes each cell a package, and links those that compile. It fills in a result for every cell.
func (b Builder) share(ctx context.Context, cells []Cell, results []Result) error {
	m, err := b.newModule(ctx, cells...)
	if err != nil {
		return err
	}
	defer m.remove()
	if err := m.writeGuarded(ctx, cells, results); err != nil {
		return err
	}
	// A guard names the types of the cell's variables, which fails for one that its package does not export.
	packages, err := m.compile(ctx)
	if err != nil {
		return err
	}
	var sharing []int
	for i := range cells {
		if results[i].Err == nil {
			results[i].Err = packages["live/"+packageOf(i)].err()
		}
		if results[i].Err == nil {
			sharing = append(sharing, i)
		}
	}
	if len(sharing) == 0 {
		return nil
	}
	if err := m.write("main.go", mainOf(sharing)); err != nil {
		return err
	}
	program, err := m.link(ctx)
	for _, i := range sharing {
		results[i].Program = program
	}
	return err
}

// mainOf returns the main package of a program that the cells with these indexes share.
func mainOf(indexes []int) string {
	var imports, calls string
	for _, i := range indexes {
		imports += fmt.Sprintf("import \"live/%s\"\n", packageOf(i))
		calls += fmt.Sprintf("%s.%s()\n", packageOf(i), entryPoint)
	}
	return "package main\n" + imports + "func main() {\n" + calls + "}\n"
}

// packageOf returns the name, and the folder, of a cell's package in a shared program.
func packageOf(index int) string { return fmt.Sprint("cell", index) }

// writeGuarded writes each cell as [guard] rewrites it. One that cannot be rewritten gets an error in its result.
func (m module) writeGuarded(ctx context.Context, cells []Cell, results []Result) error {
	sources := make([]string, len(cells))
	for i, cell := range cells {
		sources[i] = cell.source
		if err := m.write(packageOf(i)+"/cell.go", sources[i]); err != nil {
			return err
		}
	}
	packages, err := m.compile(ctx)
	if err != nil {
		return err
	}
	imported := importerOf(packages)
	for i, source := range sources {
		guarded, err := guard(source, i, imported)
		if err != nil {
			results[i].Err = err
		} else if err := m.write(packageOf(i)+"/cell.go", guarded); err != nil {
			return err
		}
	}
	return nil
}

// A compiled package is what go list says of one.
type compiled struct {
	ImportPath string
	Export     string // the file that has its types
	Error      *struct{ Err string }
}

func (p compiled) err() error {
	if p.Error != nil {
		return errors.New(strings.TrimSpace(p.Error.Err))
	}
	return nil
}

// compile compiles the module's packages and all that they import, and returns them by their paths.
func (m module) compile(ctx context.Context) (map[string]compiled, error) {
	list, err := m.goWithFlags(ctx, "list", "-e", "-deps", "-export", "-json=ImportPath,Export,Error", "./...")
	if err != nil {
		return nil, err
	}
	packages := map[string]compiled{}
	for decoder := json.NewDecoder(strings.NewReader(list)); decoder.More(); {
		var p compiled
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		packages[p.ImportPath] = p
	}
	return packages, nil
}

func importerOf(packages map[string]compiled) types.Importer {
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(packages[path].Export)
	})
}
