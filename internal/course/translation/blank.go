package translation

import (
	"io"
	"path/filepath"
	"slices"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/base/shipped"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// WithoutBlank returns paths less the blank lecture of a new course, unless that is the only one.
func WithoutBlank(paths []string) []string {
	if len(paths) == 1 {
		return paths
	}
	return slices.DeleteFunc(slices.Clone(paths), isBlank)
}

// isBlank reports whether the notebook at path is that lecture, in any language, with no word of it changed.
func isBlank(path string) bool {
	if filepath.Base(path) != filepath.Base(shipped.BlankLecture) {
		return false
	}
	nb, err := notebook.Read(path)
	if err != nil {
		return false
	}
	files := map[string][]byte{shipped.BlankLecture: shipped.Files()[shipped.BlankLecture]}
	if settings, err := notebook.ParseSettings(nb.Metadata); err == nil && settings.Reader.Language != lang.English {
		files, _ = Course(files, settings.Reader.Language, io.Discard) // with no translation, there is nothing to parse
	}
	blank, err := notebook.Parse(files[shipped.BlankLecture])
	sameText := func(a, b notebook.Cell) bool { return a.Source == b.Source }
	return err == nil && slices.EqualFunc(nb.Cells, blank.Cells, sameText)
}
