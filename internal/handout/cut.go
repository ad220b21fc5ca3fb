package handout

import (
	"context"
	"io"
	"path/filepath"

	"github.com/nnlab-go/nnlab/internal/handout/rehearsal"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// A Cutter makes what students get from a lecturer's notebooks. Every route to a student goes through it:
//
//	cutter := handout.Cutter{Run: (&runner.Runner{Log: log}).Rehearse, Log: log}
//	sheet, err := cutter.Worksheet(ctx, "notebooks/week1.ipynb")
//
// To learn only whether a notebook may be handed out as it is, call [edition.CheckPublic], which runs nothing.
type Cutter struct {
	Run rehearsal.Run // called for a Go notebook, which runs in a copy of its course
	Log io.Writer     // gets warnings, and the list of the files that go along

	// Graded makes a homework's release. Each of nbgrader's cells stays, with its ID and metadata, even if nothing is
	// left in it. A stub panics with "not written yet", what hidden tests use has one too, and no cell has outputs.
	Graded bool
	Trust  bool // run even a notebook that is in no course
}

// A Worksheet is all that a student gets of one notebook.
type Worksheet struct {
	Notebook *notebook.Notebook
	Files    map[string][]byte // that go with it, by their slashed paths from its folder
}

// Worksheet returns the student edition of the notebook at path, and its files. It writes and changes nothing.
func (c Cutter) Worksheet(ctx context.Context, path string) (*Worksheet, error) {
	e := Exporter{Format: Notebook, Edition: edition.Student, Trust: c.Trust, Run: c.Run, Log: c.Log, graded: c.Graded}
	sources, err := e.sources(ctx, []string{path})
	if err != nil {
		return nil, err
	}
	nb, err := sources[0].Notebook()
	if err != nil {
		return nil, err
	}
	sheet := &Worksheet{Notebook: nb, Files: map[string][]byte{}}
	for _, f := range companions(sources[0], nb, "", c.Log) {
		sheet.Files[filepath.ToSlash(f.path)] = f.content
	}
	return sheet, nil
}
