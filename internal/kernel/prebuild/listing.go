//go:build unix

package prebuild

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/nnlab-go/nnlab/internal/kernel/toolchain"
)

const gonbui = "github.com/janpfeifer/gonb/gonbui"

// A listing is what the go command has said of some imports.
type listing struct {
	imports      []string // quoted
	importConfig []byte   // where each package lies compiled
	godebug      string
	toolDir      string
	env          []string
	watched      map[string]stamp // every file and folder that the answer depends on
	began        time.Time
}

// A stamp changes when a file is written. That of a missing file is zero.
type stamp struct{ size, written int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{size: info.Size(), written: info.ModTime().UnixNano()}
}

// isCurrent reports whether the go command would give the same answer now.
func (l *listing) isCurrent() bool {
	if l == nil {
		return false
	}
	for path, seen := range l.watched {
		if stampOf(path) != seen || seen.written >= l.began.UnixNano() { // go may have read it before that change
			return false
		}
	}
	return true
}

func (l *listing) has(imports []string) bool {
	return l != nil && !slices.ContainsFunc(imports, func(path string) bool { return !slices.Contains(l.imports, path) })
}

func importsOf(source string) (quoted []string, ok bool) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly)
	if err != nil {
		return nil, false
	}
	for _, spec := range file.Imports {
		quoted = append(quoted, spec.Path.Value)
	}
	return quoted, true
}

// list compiles and lists the imports with all earlier ones or, if one of those has gone bad, alone.
func (b *Builder) list(ctx context.Context, module, folder string, imports []string) (*listing, error) {
	if earlier := b.latest.Load(); earlier != nil {
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier.imports, imports))))
		if l, err := b.listOnly(ctx, module, folder, all); err == nil {
			return l, nil
		}
	}
	return b.listOnly(ctx, module, folder, imports)
}

func (b *Builder) listOnly(ctx context.Context, module, folder string, imports []string) (*listing, error) {
	l := &listing{imports: imports, watched: map[string]stamp{}, began: time.Now()}
	if err := b.listSettings(ctx, module, l); err != nil {
		return nil, err
	}
	program, path := []byte("package main\n"), filepath.Join(folder, "imports.go")
	for _, quoted := range imports {
		program = fmt.Appendf(program, "import _ %s\n", quoted)
	}
	if err := os.WriteFile(path, append(program, "func main() {}\n"...), 0o600); err != nil {
		return nil, err
	}
	args := []string{"list", "-deps", "-export", "-json=ImportPath,Export,Dir,EmbedFiles,Module,DefaultGODEBUG"}
	out, err := b.output(b.Go.Command(ctx, module, slices.Concat(args, toolchain.Flags, []string{toolchain.LightTags, path})...))
	for packages := json.NewDecoder(bytes.NewReader(out)); err == nil && packages.More(); {
		var p listedPackage
		if err = packages.Decode(&p); p.ImportPath == gonbui {
			return nil, errors.New("a package uses gonbui, which rules out toolchain.LightTags")
		}
		l.add(p)
	}
	return l, err
}

// listSettings gives the tools the settings that go would give them.
func (b *Builder) listSettings(ctx context.Context, module string, l *listing) error {
	cmd := b.Go.Command(ctx, module, "env", "-json")
	out, err := b.output(cmd)
	if err != nil {
		return err
	}
	var settings map[string]string
	err = json.Unmarshal(out, &settings)
	l.env, l.toolDir = cmd.Env, settings["GOTOOLDIR"]
	for name, value := range settings {
		l.env = append(l.env, name+"="+value)
	}
	l.env = slices.Clip(l.env)
	l.watch(settings["GOENV"], settings["GOWORK"], settings["GOMOD"])
	return err
}

type listedPackage struct {
	ImportPath, Export, Dir, DefaultGODEBUG string
	EmbedFiles                              []string
	Module                                  *listedModule
}

type listedModule struct {
	Version, GoMod string
	Replace        *listedModule
}

// isFolder reports whether m is a folder that the user may edit, and not a published version.
func (m *listedModule) isFolder() bool {
	return m != nil && (m.Version == "" || m.Replace.isFolder())
}

func (l *listing) add(p listedPackage) {
	if p.ImportPath == "command-line-arguments" {
		l.godebug = p.DefaultGODEBUG
		return
	}
	if p.Export != "" {
		l.importConfig = fmt.Appendf(l.importConfig, "packagefile %s=%s\n", p.ImportPath, p.Export)
		l.watch(p.Export) // go cleans its cache
	}
	if !p.Module.isFolder() {
		return
	}
	l.watch(p.Dir, p.Module.GoMod)
	entries, _ := os.ReadDir(p.Dir)
	for _, entry := range entries {
		l.watch(filepath.Join(p.Dir, entry.Name()))
	}
	for _, name := range p.EmbedFiles {
		l.watch(filepath.Join(p.Dir, name), filepath.Join(p.Dir, name, ".."))
	}
}

func (l *listing) watch(paths ...string) {
	for _, path := range paths {
		l.watched[path] = stampOf(path)
	}
}
