package page

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"maps"
	"regexp"
	"strings"
)

// A Compiler is all that this package needs of the machine that it runs on.
type Compiler interface {
	// Compile returns the archives of the packages and of those that they import, by import path.
	// An archive's name changes with its content. A package that does not compile has none.
	Compile(importPaths []string) map[string]string
	// Open opens an archive, or a source file that one names.
	Open(name string) (io.ReadCloser, error)
	// Search returns the paths that suggest this name, in the standard library and then in the course's modules.
	Search(name string, standardOnly bool) []string
	// Doc returns a package's documentation.
	Doc(importPath string) string
}

// An Importer gives the types of packages, and reads each archive once. It is not safe for concurrent use.
type Importer struct {
	Compiler
	Files *token.FileSet // of all that it has read, and all that was checked with it

	archives map[string]string
	reader   types.Importer
}

// NewImporter returns an Importer that has read nothing yet.
func NewImporter(c Compiler) *Importer {
	return &Importer{Compiler: c, Files: token.NewFileSet()}
}

// Load compiles packages, and returns the means to import them.
func (im *Importer) Load(importPaths ...string) types.Importer {
	archives := im.Compile(importPaths)
	for importPath, name := range archives {
		if earlier, known := im.archives[importPath]; known && earlier != name {
			im.reader = nil // the types that it has read refer to one another, so all of them go
		}
	}
	if im.reader == nil {
		im.archives = map[string]string{}
		im.reader = importer.ForCompiler(im.Files, "gc", im.open)
	}
	maps.Copy(im.archives, archives)
	return im.reader
}

func (im *Importer) open(importPath string) (io.ReadCloser, error) {
	if im.archives[importPath] == "" {
		return nil, fs.ErrNotExist
	}
	return im.Open(im.archives[importPath])
}

// load returns one package, or nil if it does not compile.
func (im *Importer) load(importPath string) *types.Package {
	loaded, err := im.Load(importPath).Import(importPath)
	if err != nil {
		return nil
	}
	return loaded
}

// Exports reports whether a package has a member. One that does not compile may yet be fetched, and so may have any.
func (im *Importer) Exports(importPath, member string) bool {
	loaded := im.load(importPath)
	return token.IsExported(member) && (loaded == nil || loaded.Scope().Lookup(member) != nil)
}

const module = "github.com/nnlab-go/nnlab"

// IsLibrary reports whether a package is one of the course's library.
func IsLibrary(p *types.Package) bool {
	return p != nil && (p.Path() == module+"/data" || strings.HasPrefix(p.Path()+"/", module+"/nnlib/"))
}

// PlotFormats are the packages that let gonum/plot save files. Cells are built with its tag minimal, which drops them.
var PlotFormats = []string{
	"gonum.org/v1/plot/vg/vgeps", "gonum.org/v1/plot/vg/vgimg", "gonum.org/v1/plot/vg/vgpdf",
	"gonum.org/v1/plot/vg/vgsvg", "gonum.org/v1/plot/vg/vgtex",
}

// savesNoPlot matches the imports through which a program cannot come to save a plot of its own.
var savesNoPlot = regexp.MustCompile(
	`^([^.]*$|` + module + `/(nnlib|data)|gonum.org/v1/gonum/|github.com/(go-gota|janpfeifer)/)`)
