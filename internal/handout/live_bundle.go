package handout

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nnlab-go/nnlab/internal/base/font"
	"github.com/nnlab-go/nnlab/internal/base/shipped"
	"github.com/nnlab-go/nnlab/internal/base/tools"
	"github.com/nnlab-go/nnlab/internal/cell/live"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
	"github.com/nnlab-go/nnlab/internal/handout/rehearsal"
)

// A liveBundle is all that a page carries for its live figures. internal/cell/live/script/handout.js reads it.
type liveBundle struct {
	Programs []*live.Program   `json:"programs"`
	Cells    map[int]*liveCell `json:"cells"`    // by their indexes in the manuscript
	Contents [][]byte          `json:"contents"` // of files, gzipped
	MathJax  []byte            `json:"mathJax"`  // gzipped

	scripts [][]byte // that the page must allow
}

// bundleLive builds the manuscript's live cells. One that cannot be built stays a still, and the log says why.
// The bundle is nil if no cell is live.
func (m *manuscript) bundleLive(ctx context.Context, log io.Writer) (*liveBundle, error) {
	if len(m.live) == 0 {
		return nil, nil
	}
	course, err := shipped.FindOrBuiltin(ctx, filepath.Dir(m.live[0].source.path), log)
	if err != nil {
		return nil, err
	}
	defer tools.Progress(log, "building the live figures")()
	var sources []live.Cell
	importer := page.NewImporter(toolchain.Go("go").Compiler(ctx, course.Root))
	for _, cell := range m.live {
		cell.Cell = live.NewCell(cell.page().Program(importer))
		sources = append(sources, cell.Cell)
	}
	results, err := live.Builder{Go: "go", Course: course.Root}.BuildAll(ctx, sources)
	if err != nil {
		return nil, err
	}

	b := &liveBundle{Cells: map[int]*liveCell{}}
	for i, result := range results {
		cell := m.live[i]
		name := m.cells[cell.index].name
		if result.Program == nil {
			rehearsal.Warn(log, "%s is printed as a still, for it cannot be built for a browser: %v", name, result.Err)
			continue
		}
		if result.Err != nil {
			fmt.Fprintf(log, "%s makes the page larger, for it cannot share the program of the other live figures: %v\n",
				name, result.Err)
		}
		if !slices.Contains(b.Programs, result.Program) {
			b.Programs = append(b.Programs, result.Program)
		}
		cell.Program = slices.Index(b.Programs, result.Program)
		cell.Place = i
		b.Cells[cell.index] = cell
	}
	if len(b.Cells) == 0 {
		return nil, nil
	}
	return b, errors.Join(b.addFiles(), b.addMathJax(ctx, m, log))
}

// addFiles adds each cell's files, and a Chinese face with the glyphs that any text in the bundle could need.
func (b *liveBundle) addFiles() error {
	indexes := map[string]int{}
	add := func(content []byte) int {
		if _, ok := indexes[string(content)]; !ok {
			indexes[string(content)] = len(b.Contents)
			b.Contents = append(b.Contents, live.Gzip(content))
		}
		return indexes[string(content)]
	}
	var text strings.Builder
	for _, program := range b.Programs {
		for _, path := range program.Sources {
			if content, _ := os.ReadFile(path); utf8.Valid(content) {
				text.Write(content)
			}
		}
	}
	needsWholeFace := false
	for _, index := range slices.Sorted(maps.Keys(b.Cells)) {
		cell := b.Cells[index]
		cell.Files = map[string]int{}
		text.WriteString(cell.Source())
		files := cell.files()
		for _, name := range slices.Sorted(maps.Keys(files)) {
			cell.Files[filepath.ToSlash(name)] = add(files[name])
			text.WriteString(name)
			if !copyText(&text, files[name]) { // a file in Big5, for one, may hold any character
				needsWholeFace = true
			}
		}
	}
	face, err := subset(text.String(), utf8.RuneSelf)
	if face == nil || needsWholeFace {
		face = font.CJK
	}
	faceIndex := add(face)
	for _, cell := range b.Cells {
		cell.Files[live.FacePath] = faceIndex
	}
	return err
}

// copyText writes the text that a file holds, and reports whether it could tell.
func copyText(to *strings.Builder, content []byte) bool {
	if utf8.Valid(content) {
		to.Write(content)
		return true
	}
	workbook, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return strings.HasPrefix(http.DetectContentType(content), "image/")
	}
	for _, part := range workbook.File {
		if xml, _ := fs.ReadFile(workbook, part.Name); utf8.Valid(xml) {
			to.WriteString(html.UnescapeString(string(xml)))
		}
	}
	return true
}

// addMathJax adds the script that draws formulas, if a live cell shows one.
// Without it, a formula is shown as plain text.
func (b *liveBundle) addMathJax(ctx context.Context, m *manuscript, log io.Writer) error {
	if !slices.ContainsFunc(m.formulas, func(f formula) bool { return b.Cells[f.cell] != nil }) {
		return nil
	}
	folder, err := mathJaxFolder(ctx, log)
	if err != nil {
		return err
	}
	script, err := os.ReadFile(filepath.Join(folder, "tex-svg-full.js"))
	b.MathJax = live.Gzip(script)
	b.scripts = [][]byte{script}
	return err
}

// element returns the bundle as a page holds it. The encoder writes no <, so nothing in it can end the element.
func (b *liveBundle) element() []byte {
	content, _ := json.Marshal(b) // plain data
	return slices.Concat([]byte(`<script type="application/json" id="nnlab-live-bundle">`), content, []byte("</script>\n"))
}
