package bundle

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/version"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/cell/live"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
	"github.com/nnlab-go/nnlab/internal/kernel/browser"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// A listed is a package as go list describes it.
type listed struct {
	ImportPath, Name, Dir  string
	Export                 string // its archive; "" if it does not compile
	GoFiles, Imports, Deps []string
	Module                 *struct{ Path, Dir string }
	Error                  *struct{ Err string }
}

func (b *builder) list(ctx context.Context, dir string, args ...string) (map[string]listed, error) {
	const fields = "-json=ImportPath,Name,Dir,Export,GoFiles,Imports,Deps,Module,Error"
	out, err := b.run(ctx, dir, "list", append([]string{"-e", fields}, args...)...)
	if err != nil {
		return nil, err
	}
	packages := map[string]listed{}
	for decoder := json.NewDecoder(strings.NewReader(out)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		packages[p.ImportPath] = p
	}
	return packages, nil
}

// failure says why a package did not compile.
func (p listed) failure(all map[string]listed) error {
	for _, importPath := range append([]string{p.ImportPath}, p.Deps...) {
		if cause := all[importPath].Error; cause != nil {
			return fmt.Errorf("%s: %s", p.ImportPath, strings.TrimSpace(cause.Err))
		}
	}
	return fmt.Errorf("%s does not compile", p.ImportPath)
}

// addPackages adds the packages and their index, and returns them.
func (b *builder) addPackages(ctx context.Context, s *site, notebooks []*notebook.Notebook) ([]listed, error) {
	chosen, err := b.choose(ctx, notebooks)
	if err != nil {
		return nil, err
	}
	compile := func(tags string) (map[string]listed, error) {
		return b.list(ctx, b.course.Root, slices.Concat([]string{"-deps", "-export", tags, "--"}, chosen)...)
	}
	forCells, err := compile(toolchain.LightTags)
	if err != nil {
		return nil, err
	}
	if err := b.check(forCells, chosen); err != nil {
		return nil, err
	}
	forLive, err := compile(live.Tags)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(forLive, func(importPath string, p listed) bool { return p.Export == forCells[importPath].Export })

	library := forCells[toolchain.Library]
	var archives []string
	for _, importPath := range append(library.Deps, toolchain.Library) {
		archives = append(archives, forCells[importPath].Export)
	}
	index := browser.Index{
		Version: b.version, Language: version.Lang(strings.Fields(b.version)[0]), Library: toolchain.BuildOf(archives),
	}
	index.Packages, err = b.addEach(forCells)
	if err != nil {
		return nil, err
	}
	index.Live, err = b.addEach(forLive)
	if err != nil {
		return nil, err
	}
	s.Index, err = b.add(jupyter.Encode(index))
	if err != nil {
		return nil, err
	}
	s.First = firstArchives(index, forCells)
	all := slices.AppendSeq(slices.Collect(maps.Values(forCells)), maps.Values(forLive))
	return all, b.addFace(ctx, s)
}

// check fails if the library does not compile. Another package of the course may be for the installed lab alone.
func (b *builder) check(packages map[string]listed, chosen []string) error {
	for _, importPath := range chosen {
		p := packages[importPath]
		switch {
		case p.Export != "" || importPath == "unsafe":
		case gocell.Packages[path.Base(importPath)] == importPath || slices.Contains(page.PlotFormats, importPath):
			return p.failure(packages)
		case p.Module != nil && p.Module.Dir == b.course.Root:
			fmt.Fprintf(b.log, "The site's lab will not have %v\n", p.failure(packages))
		}
	}
	return nil
}

// firstArchives returns those that a cell needs to train and draw.
func firstArchives(index browser.Index, packages map[string]listed) (names []string) {
	for _, name := range []string{"data", "nnlib", "nnlib/fig", "nnlib/nb"} {
		p := packages[coursedir.Module+"/"+name]
		names = append(names, index.Packages[p.ImportPath].Types)
		for _, importPath := range append(p.Deps, p.ImportPath) {
			names = append(names, index.Packages[importPath].Code)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// addFace adds the Chinese face. A cell looks for it beside its package's source, which -trimpath names by the module.
func (b *builder) addFace(ctx context.Context, s *site) error {
	face, err := live.Builder{Go: b.goCmd, Course: b.course.Root}.Face(ctx)
	if err != nil {
		return err
	}
	inCourse, err := filepath.Rel(b.course.Root, face)
	if err != nil {
		return err
	}
	s.FacePaths = []string{live.FacePath, path.Join(coursedir.Module, filepath.ToSlash(inCourse))}
	s.Face, err = b.addFile(face)
	return err
}

func (b *builder) addEach(packages map[string]listed) (map[string]browser.Package, error) {
	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	added := map[string]browser.Package{}
	for importPath, p := range packages {
		if p.Export == "" || p.Name == "main" {
			continue
		}
		group.Go(func() error {
			entry, err := b.addPackage(p)
			if err != nil {
				return fmt.Errorf("%s: %w", importPath, err)
			}
			mu.Lock()
			defer mu.Unlock()
			added[importPath] = entry
			return nil
		})
	}
	return added, group.Wait()
}

func (b *builder) addPackage(p listed) (entry browser.Package, err error) {
	entry.Imports = p.Imports
	archive, err := os.ReadFile(p.Export)
	if err != nil {
		return entry, err
	}
	types, code, err := split(archive)
	if err != nil {
		return entry, err
	}
	entry.Code, err = b.add(code)
	if err != nil || !browser.IsPublic(p.ImportPath) {
		return entry, err
	}
	entry.Types, err = b.add(types)
	if err != nil {
		return entry, err
	}
	source, err := sourceOf(p)
	if err != nil {
		return entry, err
	}
	entry.Source, err = b.add(jupyter.Encode(source))
	return entry, err
}

// split parts an archive in two, as the compiler's flag -linkobj would. Its first member has the types.
func split(archive []byte) (types, code []byte, err error) {
	const magic, headerSize, sizeFrom, sizeTo = "!<arch>\n", 60, 48, 58
	members, _ := bytes.CutPrefix(archive, []byte(magic))
	if len(members) < headerSize || !bytes.HasPrefix(members, []byte("__.PKGDEF")) {
		return nil, nil, errors.New("its archive does not begin with its types")
	}
	size, err := strconv.Atoi(string(bytes.TrimSpace(members[sizeFrom:sizeTo])))
	end := headerSize + size + size%2
	if err != nil || end > len(members) {
		return nil, nil, errors.New("its archive is damaged")
	}
	return append([]byte(magic), members[:end]...), append([]byte(magic), members[end:]...), nil
}

// sourceOf returns a package's declarations and comments, each on the line that it has in the source.
func sourceOf(p listed) (browser.Source, error) {
	heading := fmt.Sprintf("package %s // import %q\n\n", p.Name, p.ImportPath)
	source := browser.Source{Doc: heading, Files: map[string]string{}}
	for _, name := range p.GoFiles {
		content, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			return source, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, content, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return source, err
		}
		source.Doc += file.Doc.Text()
		var kept strings.Builder
		from := 0
		for _, inside := range bodiesOf(file) {
			start, end := int(inside.Pos()-file.FileStart), int(inside.End()-file.FileStart)
			kept.Write(content[from:start])
			kept.WriteString("{" + strings.Repeat("\n", bytes.Count(content[start:end], []byte("\n"))) + "}")
			from = end
		}
		source.Files[name] = kept.String() + string(content[from:])
	}
	return source, nil
}

// bodiesOf returns the outermost blocks and literals of a file, each as a block.
func bodiesOf(file *ast.File) (bodies []*ast.BlockStmt) {
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BlockStmt:
			bodies = append(bodies, n)
		case *ast.CompositeLit:
			bodies = append(bodies, &ast.BlockStmt{Lbrace: n.Lbrace, Rbrace: n.Rbrace})
		default:
			return true
		}
		return false
	})
	return bodies
}
