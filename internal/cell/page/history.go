package page

import "slices"

// A History makes a page for a client that sends none: from the notebook as it
// was last saved or shown, and from the cells that have run. The zero value is an empty one.
type History struct {
	saved   []*Cell
	ran     []*Cell // in the order of their last runs
	deleted map[string]bool
}

// Save takes the cells of a notebook. They outrank the texts that ran before.
func (h *History) Save(cells []*Cell) {
	h.ran = slices.DeleteFunc(h.ran, func(ran *Cell) bool {
		now := find(cells, ran.ID)
		return now == nil && find(h.saved, ran.ID) != nil || now != nil && now.Source != ran.Source
	})
	h.saved = cells
	h.deleted = nil
}

// Saved returns what was last given to [History.Save].
func (h *History) Saved() []*Cell { return h.saved }

// Delete forgets a cell until it is run or saved again.
func (h *History) Delete(id string) {
	if h.deleted == nil {
		h.deleted = map[string]bool{}
	}
	h.deleted[id] = true
	h.ran = slices.DeleteFunc(h.ran, func(c *Cell) bool { return c.ID == id && id != "" })
}

// Run records that c has run. With no id, it takes the place only of a cell with the same text.
func (h *History) Run(c *Cell) {
	delete(h.deleted, c.ID)
	h.ran = append(slices.DeleteFunc(h.ran, c.replaces), c)
}

func (c *Cell) replaces(other *Cell) bool {
	return other.ID == c.ID && (c.ID != "" || other.Source == c.Source)
}

// holds reports whether the saved cells are this kernel's notebook: whether c, or one that has run, is among them.
func (h *History) holds(c *Cell) bool {
	isSaved := func(c *Cell) bool { return find(h.saved, c.ID) != nil }
	return isSaved(c) || slices.ContainsFunc(h.ran, isSaved)
}

// Page returns the page of a cell. If it has an id, that is the saved cells, each with the text that it last
// ran, and below them the others that have run. If it has none, that is the cells that have run.
func (h *History) Page(id, source string) Page {
	here := NewCell(id, source)
	return h.page(here, id != "" && h.holds(here))
}

// Draft returns a page with all the cells that are known, and below them a new one.
func (h *History) Draft(source string) Page { return h.page(NewCell("", source), true) }

func (h *History) page(here *Cell, withSaved bool) Page {
	p := Page{Here: here}
	if withSaved {
		for _, saved := range h.saved {
			switch ran := find(h.ran, saved.ID); {
			case saved.ID == here.ID && here.ID != "":
				p.Here = saved.WithSource(here.Source)
				p.Cells = append(p.Cells, p.Here)
			case ran != nil:
				p.Cells = append(p.Cells, ran)
			case !h.deleted[saved.ID]:
				p.Cells = append(p.Cells, saved)
			}
		}
	}
	for _, ran := range h.ran {
		if !slices.Contains(p.Cells, ran) && !p.Here.replaces(ran) {
			p.Cells = append(p.Cells, ran)
		}
	}
	if !slices.Contains(p.Cells, p.Here) {
		p.Cells = append(p.Cells, p.Here)
	}
	return p
}

func find(cells []*Cell, id string) *Cell {
	for _, c := range cells {
		if c.ID == id && id != "" {
			return c
		}
	}
	return nil
}
