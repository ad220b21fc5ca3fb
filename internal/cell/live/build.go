package live

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/imports"

	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
)

// A Program is cells built for the browser.
type Program struct {
	Wasm    []byte `json:"wasm"`    // gzipped
	Runtime string `json:"runtime"` // Go's wasm_exec.js

	// Sources are the files of the course that went into it.
	Sources []string `json:"-"`
}

// A Builder builds programs on the library of a course.
type Builder struct {
	Go     toolchain.Go
	Course string // its root
}

// With -trimpath a program names no folder of its author's, and Go's cache serves every temporary folder.
var flags = []string{"-mod=", "-buildvcs=false", "-trimpath", "-tags=minimal,nnlab_light,nnlab_live"}

// Build makes one program of the cells. It runs the one whose place among them is in NNLAB_LIVE_CELL.
func (b Builder) Build(ctx context.Context, cells ...Cell) (*Program, error) {
	dir, err := os.MkdirTemp("", "nnlab-live-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	run := func(args ...string) (string, error) {
		return b.Go.Run(ctx, dir, []string{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=" + filepath.Join(dir, "go.work")}, args...)
	}
	if err := b.writeModule(dir, cells); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(cells, choosesFonts) {
		if err := dropFonts(dir, run); err != nil {
			return nil, err
		}
	}
	p := &Program{}
	var group errgroup.Group
	group.Go(func() error {
		if _, err := run(slices.Concat([]string{"build"}, flags, []string{"-ldflags=-s -w", "-o", "program"})...); err != nil {
			return err
		}
		wasm, err := os.ReadFile(filepath.Join(dir, "program"))
		p.Wasm = Gzip(wasm)
		return err
	})
	group.Go(func() error {
		root, err := run("env", "GOROOT")
		runtime, err2 := os.ReadFile(filepath.Join(strings.TrimSpace(root), "lib", "wasm", "wasm_exec.js"))
		p.Runtime = string(runtime)
		list, _ := run(slices.Concat([]string{"list"}, flags, []string{"-deps", "-f", listSources})...) // the build says what is wrong
		p.Sources = slices.DeleteFunc(strings.Split(list, "\n"), func(name string) bool { return name == "" || strings.HasPrefix(name, dir) })
		return cmp.Or(err, err2)
	})
	return p, group.Wait()
}

const listSources = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{.}}
{{end}}{{end}}`

// Warm downloads and compiles all that a live cell is likely to need.
func (b Builder) Warm(ctx context.Context) error {
	source := "package main\n"
	for _, name := range []string{"data", "nnlib/exercise", "nnlib/fig", "nnlib/frame", "nnlib/nb"} {
		source += fmt.Sprintf("import _ \"github.com/nnlab-go/nnlab/%s\"\n", name)
	}
	_, err := b.Build(ctx, Cell{source: source + "func main() {}"})
	return err
}

// Gzip compresses what a browser is to unpack.
func Gzip(content []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, 4) // higher levels take twice as long, to save 3%
	_, _ = w.Write(content)                 // to memory
	_ = w.Close()
	return packed.Bytes()
}

var goLine = regexp.MustCompile(`(?m)^go .*`)

func (b Builder) writeModule(dir string, cells []Cell) error {
	mod, err := os.ReadFile(filepath.Join(b.Course, "go.mod"))
	if err != nil {
		return err
	}
	files := fstest.MapFS{}
	add := func(name, format string, args ...any) {
		files[name] = &fstest.MapFile{Data: fmt.Appendf(nil, format, args...)}
	}
	add("go.mod", "module live\n%s\n", goLine.Find(mod))
	add("go.work", "%s\nuse .\nuse %q\n", goLine.Find(mod), b.Course)
	add("main.go", "package main\nimport \"live/chosen\"\nfunc main() { chosen.Main() }\n")
	add("chosen/chosen.go", "package chosen\nvar Main func()\n")
	for i, c := range cells {
		source := []byte(c.source)
		if c.unknown {
			if fixed, err := imports.Process(filepath.Join(dir, "cell.go"), source, nil); err == nil { // or the compiler says why not
				source = fixed
			}
		}
		name := fmt.Sprint("cell", i)
		add(name+".go", "package main\nimport _ \"live/%s\"\n", name)
		add(name+"/cell.go", "%s", bytes.Replace(source, []byte("package main"), []byte("package "+name), 1))
		add(name+"/offer.go", "package %s\nimport _chosen \"live/chosen\"\nfunc init() { _chosen.Main = main }\n", name)
		add("chosen/"+name+".go", skipUnlessChosen, i)
	}
	return os.CopyFS(dir, files)
}

// skipUnlessChosen keeps one cell's variables from being initialized for another, which they might
// slow down or crash. Go has no lazy packages, so it tells the runtime that this one's turn is over.
const skipUnlessChosen = `package chosen

import (
	"os"
	_ "unsafe"
)

//go:linkname task%[1]d live/cell%[1]d..inittask
var task%[1]d struct{ state uint32 }

func init() {
	const done = 2
	if os.Getenv("NNLAB_LIVE_CELL") != "%[1]d" {
		task%[1]d.state = done
	}
}
`

// choosesFonts reports whether a cell can reach a face that fig does not use.
func choosesFonts(c Cell) bool { return strings.Contains(c.source, `"gonum.org/v1/plot`) }

// dropFonts leaves two of the twelve faces that gonum/plot links. The others are 2 MB of a handout.
func dropFonts(dir string, run func(args ...string) (string, error)) error {
	const module = "codeberg.org/go-fonts/liberation"
	kept, err := run("list", "-mod=", "-f", "{{.Dir}}", module+"/liberationsansregular")
	if err != nil {
		return err
	}
	whole, few := filepath.Dir(strings.TrimSpace(kept)), filepath.Join(dir, "fonts")
	files := fstest.MapFS{"go.mod": {Data: []byte("module " + module + "\ngo 1.16\n")}}
	for _, family := range []string{"sans", "serif", "mono"} {
		for _, style := range []string{"regular", "bold", "italic", "bolditalic"} {
			name := "liberation" + family + style
			if name == "liberationsansregular" || name == "liberationsansbold" {
				err = errors.Join(err, os.CopyFS(filepath.Join(few, name), os.DirFS(filepath.Join(whole, name))))
				continue
			}
			alias := fmt.Appendf(nil, "package %s\nimport sans %q\nvar TTF = sans.TTF\n", name, module+"/liberationsansregular")
			files[name+"/alias.go"] = &fstest.MapFile{Data: alias}
		}
	}
	if err := errors.Join(err, os.CopyFS(few, files)); err != nil {
		return err
	}
	_, err = run("work", "edit", "-replace", module+"=./fonts")
	return err
}
