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
	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/base/shipped"
	"github.com/nnlab-go/nnlab/internal/base/tools"
	"github.com/nnlab-go/nnlab/internal/cell/live"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// A liveCell is a printed cell that shows a live figure.
type liveCell struct {
	live.Cell
	Files map[string]int `json:"files"` // the place of each in the cargo's contents

	source source
	at     int // among the edition's cells
	index  int // among the manuscript's
}

// livePart returns what stands for one of the two marks around a live figure's still.
func (w cellWriter) livePart(output notebook.Output) part {
	text := output.Data.Text(live.Form)
	settings := live.ParseMark(text).Settings
	line := "<p><em>" + html.EscapeString(settings) + "</em></p>"
	if w.source.Words != lang.English { // where emphasis is a dot under every character
		line = "<p>" + html.EscapeString(settings) + "</p>"
	}
	switch {
	case w.Format != HTML && settings == "":
		return part{}
	case w.Format != HTML:
		return part{Kind: "html", Text: line}
	case settings == "":
		return part{Kind: "live", Text: `<div class="nnlab-live-start"></div>`}
	}
	if w.source.rehearsed && !slices.ContainsFunc(w.m.live, func(c *liveCell) bool { return c.index == w.index }) {
		w.m.live = append(w.m.live, &liveCell{Cell: programOf(w.source, w.at), source: w.source, at: w.at, index: w.index})
	}
	return part{Kind: "live", Text: fmt.Sprintf(`<div data-live-cell="%d" data-live-mark="%s">%s</div>`,
		w.index, html.EscapeString(text), line)}
}

// programOf makes a cell's program as its rehearsal did: of the edition's own cells, and of nothing else.
func programOf(s source, at int) live.Cell {
	var p page.Page
	var last *page.Cell
	for i, c := range s.Cells[:at+1] {
		if c.Runs() || i == at {
			last = page.NewCell("", c.Source)
			last.Count = i + 1
			p.Run(last)
		}
	}
	return live.NewCell(&p, p.Program(last))
}

// A cargo is all that a page carries for its live figures. internal/cell/live/script/handout.js reads it.
type cargo struct {
	Program  *live.Program     `json:"program"`
	Cells    map[int]*liveCell `json:"cells"`
	Contents [][]byte          `json:"contents"` // of files, gzipped
	MathJax  []byte            `json:"mathJax"`  // gzipped

	scripts [][]byte // that the page must allow
}

// loadCargo builds the manuscript's live cells. One that cannot be built stays a still, and the log says why.
func (m *manuscript) loadCargo(ctx context.Context, log io.Writer) (*cargo, error) {
	if len(m.live) == 0 {
		return nil, nil
	}
	c, err := shipped.FindOrBuiltin(ctx, filepath.Dir(m.live[0].source.path), log)
	if err != nil {
		return nil, err
	}
	defer tools.Progress(log, "building the live figures")()
	build := func(cells ...*liveCell) (*live.Program, error) {
		var programs []live.Cell
		for _, cell := range cells {
			programs = append(programs, cell.Cell)
		}
		return live.Builder{Go: "go", Course: c.Root}.Build(ctx, programs...)
	}
	cells := m.live
	program, err := build(cells...)
	if err != nil {
		cells = slices.DeleteFunc(slices.Clone(cells), func(cell *liveCell) bool {
			_, err := build(cell)
			if err != nil && ctx.Err() == nil {
				fmt.Fprintf(log, "%s is printed as a still, for it cannot be built for a browser: %v\n", m.cells[cell.index].name, err)
			}
			return err != nil
		})
		if len(cells) == 0 {
			return nil, context.Cause(ctx)
		}
		if program, err = build(cells...); err != nil {
			return nil, err
		}
	}
	load := &cargo{Program: program, Cells: map[int]*liveCell{}}
	return load, errors.Join(load.addFiles(cells, log), load.addMathJax(ctx, m, log))
}

// addFiles stows each cell with its files, and with the glyphs that any text in them all could need.
func (c *cargo) addFiles(cells []*liveCell, log io.Writer) error {
	places := map[string]int{}
	stow := func(content []byte) int {
		if _, ok := places[string(content)]; !ok {
			places[string(content)] = len(c.Contents)
			c.Contents = append(c.Contents, live.Gzip(content))
		}
		return places[string(content)]
	}
	var text strings.Builder
	for _, path := range c.Program.Sources {
		if content, _ := os.ReadFile(path); utf8.Valid(content) {
			text.Write(content)
		}
	}
	opaque := false // a file in Big5, for one, may hold any character
	for i, cell := range cells {
		c.Cells[cell.index], cell.Place, cell.Files = cell, i, map[string]int{}
		text.WriteString(cell.Source())
		files := cell.files(log)
		for _, name := range slices.Sorted(maps.Keys(files)) {
			content := files[name]
			cell.Files[filepath.ToSlash(name)] = stow(content)
			text.WriteString(name)
			opaque = !copyText(&text, content) || opaque
		}
	}
	face, err := subset(text.String(), utf8.RuneSelf)
	if face == nil || opaque {
		face = font.CJK
	}
	place := stow(face)
	for _, cell := range cells {
		cell.Files[live.FacePath] = place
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

// addMathJax stows the drawer of formulas, if a live cell shows one. Without it, a formula is shown as plain text.
func (c *cargo) addMathJax(ctx context.Context, m *manuscript, log io.Writer) error {
	if !slices.ContainsFunc(m.formulas, func(f formula) bool { return c.Cells[f.cell] != nil }) {
		return nil
	}
	folder, err := mathJaxFolder(ctx, log)
	if err != nil {
		return err
	}
	script, err := os.ReadFile(filepath.Join(folder, "tex-svg-full.js"))
	c.MathJax, c.scripts = live.Gzip(script), [][]byte{script}
	return err
}

// element returns the cargo as a page holds it. The encoder writes no <, so nothing in it can end the element.
func (c *cargo) element() []byte {
	content, _ := json.Marshal(c) // plain data
	return slices.Concat([]byte(`<script type="application/json" id="nnlab-cargo">`), content, []byte("</script>\n"))
}
