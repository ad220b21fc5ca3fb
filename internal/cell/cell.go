// Package cell is the core of the kernel: it knows which page a request stands on, and for whom to word things.
//
// With its packages page, teach and complete, it composes a cell's program, checks it, explains its errors and answers
// Tab. None of them starts a process, opens a socket or knows GoNB: a host gives them a [page.Compiler].
package cell

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// Metadata is what a client says of a cell, in the metadata of a request to run, complete or describe it.
type Metadata struct {
	CellID       string   `json:"cellId"`
	DeletedCells []string `json:"deletedCells,omitempty"`
	Page         *Page    `json:"page,omitempty"`
}

// A Page is a notebook as it stands on the screen.
type Page struct {
	Cells    []PageCell     `json:"cells"`
	Metadata map[string]any `json:"metadata"`
	Folder   string         `json:"folder,omitempty"` // where the notebook is now; it may start with ~
}

// A PageCell is a cell without its outputs.
type PageCell struct {
	ID       string         `json:"id"`
	Type     string         `json:"cell_type"`
	Source   string         `json:"source"`
	Metadata map[string]any `json:"metadata"`
}

// ParseMetadata makes what it can of a request's metadata.
func ParseMetadata(raw []byte) (m Metadata) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber() // as in a notebook that is read from a file
	_ = decoder.Decode(&m)
	return m
}

// MetadataOf returns what JupyterLab would say of the cell at an index of nb. The ids are
// the cells' places, since an old or a merged file has missing or repeated ones.
func MetadataOf(nb *notebook.Notebook, index int) Metadata {
	p := &Page{Metadata: map[string]any{"nnlab": nb.Metadata["nnlab"]}}
	for i, c := range nb.Cells {
		if c.Type != notebook.Code {
			c.Source = ""
		}
		p.Cells = append(p.Cells, PageCell{ID: fmt.Sprint(i), Type: c.Type, Source: c.Source, Metadata: c.Metadata})
	}
	return Metadata{CellID: p.Cells[index].ID, Page: p}
}

func (p *Page) notebook() *notebook.Notebook {
	nb := &notebook.Notebook{Metadata: p.Metadata}
	for _, c := range p.Cells {
		nb.Cells = append(nb.Cells, notebook.Cell{Type: c.Type, ID: c.ID, Source: c.Source, Metadata: c.Metadata})
	}
	return nb
}

// A Core serves one notebook. The zero value is ready.
type Core struct {
	// Reader is that of the notebook's metadata, once a notebook has been seen. If that is wrong, ReaderErr says how.
	Reader    lang.Reader
	ReaderErr error

	history page.History
	count   int            // of the cells that have run
	counts  map[string]int // of the last run, by the cell's id
	deleted []string       // as the last request listed them
}

// Save takes the notebook as it stands on the screen or, for a client that sends no page, in its file.
func (c *Core) Save(nb *notebook.Notebook) {
	settings, err := notebook.ParseSettings(nb.Metadata)
	c.Reader = settings.Reader
	c.ReaderErr = err
	cells := page.CellsOf(nb, c.history.Saved()...)
	for _, saved := range cells {
		saved.Count = c.counts[saved.ID]
	}
	c.history.Save(cells)
}

// Page returns the page of a request. If the request has one, nothing that came before matters.
func (c *Core) Page(m Metadata, source string) page.Page {
	if m.Page == nil {
		return c.remembered(m, source)
	}
	c.Save(m.Page.notebook())
	p := page.Page{Cells: slices.Clone(c.history.Saved())}
	at := slices.IndexFunc(p.Cells, func(other *page.Cell) bool { return other.ID == m.CellID })
	if at < 0 {
		p.Here = page.NewCell(m.CellID, source)
		p.Cells = append(p.Cells, p.Here)
		return p
	}
	p.Here = p.Cells[at]
	return p.With(p.Here, source)
}

func (c *Core) remembered(m Metadata, source string) page.Page {
	// Each request of a Run All repeats the list, which by then may name a cell that was brought back and has run.
	for _, id := range m.DeletedCells {
		if !slices.Contains(c.deleted, id) {
			c.history.Delete(id)
		}
	}
	c.deleted = m.DeletedCells
	return c.history.Page(m.CellID, source)
}

// Draft returns the page of a cell that is being typed. If the client does not say which, it counts as the last.
func (c *Core) Draft(m Metadata, source string) page.Page {
	if m.Page != nil {
		return c.Page(m, source)
	}
	return c.history.Draft(source)
}

// Ran records that a cell has run, and the count that Jupyter shows beside it.
func (c *Core) Ran(cell *page.Cell, count int, reachedMain bool) {
	if c.counts == nil {
		c.counts = map[string]int{}
	}
	c.counts[cell.ID] = count
	cell.Count = count
	// A cell with no id cannot be edited or deleted, so an init of its own that fails would fail all others.
	cell.Idle = cell.Idle || cell.ID == "" && !reachedMain
	c.history.Run(cell)
}
