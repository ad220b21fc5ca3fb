package course

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/nnlab-go/nnlab"
	"github.com/nnlab-go/nnlab/internal/edition"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// Shipped reports whether content is the chapter of that name as nnlab carries it, or its worksheet.
func Shipped(name string, content []byte) bool {
	chapter, err := fs.ReadFile(nnlab.Files, "notebooks/"+filepath.Base(name))
	if err != nil || bytes.Equal(chapter, content) {
		return err == nil
	}
	nb, err := notebook.Parse(chapter)
	if err != nil {
		return false
	}
	student, err := edition.Cut(nb, name, edition.Student)
	if err != nil {
		return false
	}
	if nb, err = student.Notebook(); err == nil {
		chapter, err = nb.Bytes()
	}
	return err == nil && bytes.Equal(chapter, content)
}

// BlankLecture is the notebook that a new course has for its owner to start from.
const BlankLecture = "notebooks/my-lecture.ipynb"

// IsBlank reports whether nb is the blank lecture of a new course, with no word of it changed.
func IsBlank(nb *notebook.Notebook) bool {
	content, _ := starter.ReadFile("starter/" + BlankLecture)
	blank, err := notebook.Parse(content)
	return err == nil && slices.EqualFunc(nb.Cells, blank.Cells, func(a, b notebook.Cell) bool { return a.Source == b.Source })
}
