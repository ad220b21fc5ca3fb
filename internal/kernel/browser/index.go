package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// An Index lists the packages that a site carries. It names each file by a hash of its content.
type Index struct {
	Version  string // of Go
	Language string // the compiler's flag -lang
	Library  string // the build under which trainings are kept

	Packages map[string]Package // by import path
	Live     map[string]Package // those that differ in the program of a live figure
}

// A Package is in three files, so that each is downloaded only by what needs it.
type Package struct {
	Types   string // an archive for the compiler and the type checker; "" if no cell may import it
	Code    string // an archive for the linker
	Source  string // a [Source]
	Imports []string
}

// A Source is what Shift+Tab shows of a package.
type Source struct {
	Doc   string
	Files map[string]string // without the bodies of their functions, by their base names
}

// A Job is all that goes into a program. The same job always gives the same program.
type Job struct {
	Source   string            `json:"source"`
	Language string            `json:"language"`
	Types    map[string]string `json:"types"` // of the packages that it imports
	Code     map[string]string `json:"code"`  // of those, and of all that they import
}

// forLive returns the index for the programs of live figures.
func (x Index) forLive() Index {
	x.Packages = maps.Clone(x.Packages)
	maps.Copy(x.Packages, x.Live)
	return x
}

// job returns the job for a program or, if the site lacks one of its imports, the path of that.
func (x Index) job(source string, imports []string) (j Job, missing string) {
	j = Job{Source: source, Language: x.Language, Types: map[string]string{}, Code: map[string]string{}}
	for _, importPath := range imports {
		if types := x.Packages[importPath].Types; types != "" {
			j.Types[importPath] = types
		} else if importPath != "unsafe" {
			return Job{}, importPath
		}
	}
	for waiting := append([]string{"runtime"}, imports...); len(waiting) > 0; waiting = waiting[1:] {
		if p, carried := x.Packages[waiting[0]]; carried && j.Code[waiting[0]] == "" {
			j.Code[waiting[0]] = p.Code
			waiting = append(waiting, p.Imports...)
		}
	}
	return j, ""
}

// A compiler is the [page.Compiler] of one request. All that it can compile has been compiled for the site.
type compiler struct {
	Index
	ctx     context.Context
	machine Machine
	err     error // of a download. What the core has made of the cell without that file is not to be trusted.
}

// Compile leaves out what the packages import, since the types of each are whole in its own archive.
func (c *compiler) Compile(importPaths []string) map[string]string {
	archives := map[string]string{}
	for _, importPath := range importPaths {
		if types := c.Packages[importPath].Types; types != "" {
			archives[importPath] = types
		}
	}
	return archives
}

// notImportPath matches what the path of a source file has beyond that of its package.
var notImportPath = regexp.MustCompile(`^\$GOROOT/src/|@[^/]+`)

func (c *compiler) Open(name string) (io.ReadCloser, error) {
	if path.Ext(name) != ".go" {
		content, err := c.download(name)
		return io.NopCloser(bytes.NewReader(content)), err
	}
	text, found := c.source(notImportPath.ReplaceAllString(path.Dir(name), "")).Files[path.Base(name)]
	if !found {
		return nil, fs.ErrNotExist
	}
	return io.NopCloser(strings.NewReader(text)), nil
}

func (c *compiler) Doc(importPath string) string { return c.source(importPath).Doc }

func (c *compiler) source(importPath string) (s Source) {
	if name := c.Packages[importPath].Source; name != "" {
		content, _ := c.download(name)
		_ = json.Unmarshal(content, &s) // what is missing is not described
	}
	return s
}

func (c *compiler) download(name string) ([]byte, error) {
	content, err := c.machine.Download(c.ctx, name)
	if err != nil {
		c.err = err
	}
	return content, err
}

// IsPublic reports whether a cell may import a package.
func IsPublic(importPath string) bool { return !private.MatchString(importPath) }

var private = regexp.MustCompile(`(^|/)(internal|vendor)(/|$)`)

func (c *compiler) Search(name string, standardOnly bool) []string {
	var standard, others []string
	for _, importPath := range slices.Sorted(maps.Keys(c.Packages)) {
		switch host, _, _ := strings.Cut(importPath, "/"); {
		case gocell.SuggestedName(importPath) != name || !IsPublic(importPath):
		case !strings.Contains(host, "."):
			standard = append(standard, importPath)
		case !standardOnly:
			others = append(others, importPath)
		}
	}
	slices.SortStableFunc(standard, func(a, b string) int { return len(a) - len(b) })
	return append(standard, others...)
}
