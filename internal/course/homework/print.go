package homework

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/handout"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// printFeedback prints nb as an HTML handout, in a folder with only the pictures that its student has.
func (c *Course) printFeedback(
	ctx context.Context, r result, file string, words lang.Language, nb *notebook.Notebook,
) ([]byte, error) {
	dir, err := os.MkdirTemp("", "nnlab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	for _, from := range []string{c.path("submitted", r.Student, r.Assignment), c.path("release", r.Assignment)} {
		if err := copyDataFiles(from, dir); err != nil {
			return nil, err
		}
	}
	printer := handout.Exporter{
		Format: handout.HTML, Paper: "a4", AsIs: true, Out: filepath.Join(dir, ".printed"), Log: io.Discard,
		Edition: edition.Lecturer, // which cuts nothing: nb is made from the release and the student's own work
		Heading: handout.Heading{Author: r.Student, Edition: words.Say("Feedback")},
	}
	path := filepath.Join(dir, file)
	var failure error
	// A handout refuses a broken formula or a missing picture, but a student must get feedback all the same.
	for _, version := range []*notebook.Notebook{nb, withPlainAnswers(nb), allPlain(nb)} {
		if err := version.Write(path); err != nil {
			return nil, err
		}
		written, err := printer.Export(ctx, []string{path})
		if err == nil {
			return os.ReadFile(written[0])
		}
		failure = err
	}
	return nil, failure
}

// copyDataFiles copies those of the data files in from that are no links. The folder need not exist.
func copyDataFiles(from, to string) error {
	names, _ := dataFiles(from)
	for _, name := range names {
		if info, err := os.Lstat(filepath.Join(from, name)); err != nil || !info.Mode().IsRegular() {
			continue
		}
		content, err := os.ReadFile(filepath.Join(from, name))
		if err != nil {
			return err
		}
		if err := writeFiles(to, map[string][]byte{name: content}); err != nil {
			return err
		}
	}
	return nil
}

// withPlainAnswers returns nb with the student's Markdown as it was typed.
func withPlainAnswers(nb *notebook.Notebook) *notebook.Notebook {
	plain := &notebook.Notebook{Minor: nb.Minor, Metadata: nb.Metadata, Cells: slices.Clone(nb.Cells)}
	for i, cell := range plain.Cells {
		if cell.Type == notebook.Markdown && cell.Metadata[byStudent] == true {
			plain.Cells[i].Type = notebook.Raw
		}
	}
	return plain
}

// allPlain returns nb with nothing but code and plain text in it.
func allPlain(nb *notebook.Notebook) *notebook.Notebook {
	plain := &notebook.Notebook{Minor: nb.Minor, Metadata: nb.Metadata, Cells: slices.Clone(nb.Cells)}
	for i, cell := range nb.Cells {
		if cell.Type == notebook.Markdown {
			plain.Cells[i].Type = notebook.Raw
		}
		plain.Cells[i].Outputs = nil
		for _, output := range cell.Outputs {
			text := notebook.Output{Type: notebook.Stream, Name: "stdout", Text: output.Plain() + "\n"}
			plain.Cells[i].Outputs = append(plain.Cells[i].Outputs, text)
		}
	}
	return plain
}
