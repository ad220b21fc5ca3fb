package live

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
)

// A module is a temporary folder in which cells are built for the browser, in a workspace with their course.
type module struct {
	goCommand toolchain.Go
	dir       string
}

var goLine = regexp.MustCompile(`(?m)^go .*`)

// newModule makes an empty module that suits the cells. The caller must remove it.
func (b Builder) newModule(ctx context.Context, cells ...Cell) (module, error) {
	courseMod, err := os.ReadFile(filepath.Join(b.Course, "go.mod"))
	if err != nil {
		return module{}, err
	}
	dir, err := os.MkdirTemp("", "nnlab-live-")
	if err != nil {
		return module{}, err
	}
	m := module{b.Go, dir}
	version := goLine.Find(courseMod)
	err = errors.Join(
		m.write("go.mod", fmt.Sprintf("module live\n%s\n", version)),
		m.write("go.work", fmt.Sprintf("%s\nuse .\nuse %q\n", version, b.Course)),
	)
	if err == nil && !slices.ContainsFunc(cells, choosesFonts) {
		err = m.dropFonts(ctx)
	}
	if err != nil {
		m.remove()
	}
	return m, err
}

func (m module) remove() { _ = os.RemoveAll(m.dir) }

func (m module) write(name, content string) error {
	path := filepath.Join(m.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o666)
}

// run runs go in the module, for WebAssembly.
func (m module) run(ctx context.Context, args ...string) (string, error) {
	env := []string{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=" + filepath.Join(m.dir, "go.work")}
	return m.goCommand.Run(ctx, m.dir, env, args...)
}

// Tags is the flag of go under which package nb answers moves.
const Tags = "-tags=minimal,nnlab_light,nnlab_live"

// goWithFlags runs go build or go list with the flags of a live program.
func (m module) goWithFlags(ctx context.Context, verb string, args ...string) (string, error) {
	// With -trimpath a program names no folder of its author's, and Go's cache serves every temporary folder.
	flags := []string{verb, "-mod=", "-buildvcs=false", "-trimpath", Tags}
	return m.run(ctx, append(flags, args...)...)
}

// choosesFonts reports whether a cell can reach a face that fig does not use.
func choosesFonts(c Cell) bool { return strings.Contains(c.source, `"gonum.org/v1/plot`) }

// dropFonts leaves two of the twelve faces that gonum/plot links, for the others are 2 MB of a handout.
// It replaces their module by one in which each of the others is an alias of the regular face.
func (m module) dropFonts(ctx context.Context) error {
	const (
		fonts   = "codeberg.org/go-fonts/liberation"
		regular = "liberationsansregular"
		bold    = "liberationsansbold"
	)
	regularDir, err := m.run(ctx, "list", "-mod=", "-f", "{{.Dir}}", fonts+"/"+regular)
	if err != nil {
		return err
	}
	original := filepath.Dir(strings.TrimSpace(regularDir))
	if err := m.write("fonts/go.mod", "module "+fonts+"\ngo 1.16\n"); err != nil {
		return err
	}
	for _, family := range []string{"sans", "serif", "mono"} {
		for _, style := range []string{"regular", "bold", "italic", "bolditalic"} {
			name := "liberation" + family + style
			if name == regular || name == bold {
				err = os.CopyFS(filepath.Join(m.dir, "fonts", name), os.DirFS(filepath.Join(original, name)))
			} else {
				alias := fmt.Sprintf("package %s\nimport sans %q\nvar TTF = sans.TTF\n", name, fonts+"/"+regular)
				err = m.write("fonts/"+name+"/alias.go", alias)
			}
			if err != nil {
				return err
			}
		}
	}
	_, err = m.run(ctx, "work", "edit", "-replace", fonts+"=./fonts")
	return err
}
