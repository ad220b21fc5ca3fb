package handout

import (
	"fmt"
	"html"
	"slices"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/cell/live"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// A liveCell is a printed cell that shows a live figure.
type liveCell struct {
	live.Cell
	Program int            `json:"program"` // its index in the bundle
	Files   map[string]int `json:"files"`   // the index of each one's content in the bundle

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
		cell := &liveCell{Cell: programOf(w.source, w.at), source: w.source, at: w.at, index: w.index}
		w.m.live = append(w.m.live, cell)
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
