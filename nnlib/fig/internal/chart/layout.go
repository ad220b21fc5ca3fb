package chart

import (
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// pageWidth is the most that a figure may take. Scaled to a printed page's text width, its
// smallest type is still 7 points.
const pageWidth vg.Length = 550

// block is a laid-out figure: a data area with margins for all that surrounds it. Neighbours
// line up by their data areas.
type block struct {
	size                     vg.Point
	left, right, top, bottom vg.Length
	title                    vg.Length // the part of the top margin that the title has to itself
	// draw is given the lower left corner of the data area.
	draw func(c draw.Canvas, at vg.Point)
}

func (b block) width() vg.Length  { return b.left + b.size.X + b.right }
func (b block) height() vg.Length { return b.bottom + b.size.Y + b.top }

// hold grows b to have room for other.
func (b *block) hold(other block) {
	b.size = vg.Point{X: max(b.size.X, other.size.X), Y: max(b.size.Y, other.size.Y)}
	b.left = max(b.left, other.left)
	b.right = max(b.right, other.right)
	b.top = max(b.top, other.top)
	b.bottom = max(b.bottom, other.bottom)
}

// attach draws something more, at an offset from the corner of the data area.
func (b *block) attach(offset vg.Point, more func(c draw.Canvas, at vg.Point)) {
	before := b.draw
	b.draw = func(c draw.Canvas, at vg.Point) {
		before(c, at)
		more(c, at.Add(offset))
	}
}

// centre makes room for something of the given width above or below the data area, and
// returns the offset of its middle.
func (b *block) centre(width vg.Length) vg.Length {
	if extra := (width - b.width()) / 2; extra > 0 {
		b.left += extra
		b.right += extra
	}
	return min(max(b.size.X/2, width/2-b.left), b.size.X+b.right-width/2)
}

func (b *block) addTitle(title string, style text.Style, width vg.Length) {
	title = wrap(title, style, width)
	if title == "" {
		return
	}
	offset := vg.Point{X: b.centre(style.Width(title)), Y: b.size.Y + max(b.top, 3) + 1}
	b.attach(offset, func(c draw.Canvas, at vg.Point) {
		c.FillText(Aligned(style, text.XCenter, text.YBottom), at, title)
	})
	b.title = style.Height(title)
	b.top = offset.Y - b.size.Y + b.title
}

func (b *block) addNotes(notes []string, width vg.Length) {
	if len(notes) == 0 {
		return
	}
	lines := wrap(strings.Join(notes, "\n"), noteText, width)
	b.bottom += 4 + noteText.Height(lines)
	b.attach(vg.Point{X: b.centre(noteText.Width(lines)), Y: -b.bottom}, func(c draw.Canvas, at vg.Point) {
		c.FillText(Aligned(noteText, text.XCenter, text.YBottom), at, lines)
	})
}

// layOutPages lays out whole figures, with their titles, legends and notes. As the frames of an
// animation must, they get one size and, where it can serve them all, one legend.
func layOutPages(figures []*Figure) ([]block, error) {
	film := (&Figure{Panels: figures, Columns: 1}).Clone()
	film.Each((*Figure).settle)
	for _, f := range film.Panels {
		f.Gather()
	}
	film.evenBitmaps(pageWidth, 0)
	keys, shared := mergeKeys(film.Panels)
	side := figures[0].Panels == nil && !figures[0].Bare && len(keys) > 0 && len(keys) <= mostKeysBeside
	room := pageWidth
	if side {
		room -= KeysWidth(keys) + keyGap
	}
	pages := make([]block, len(figures))
	var common block
	for i, f := range film.Panels {
		b, err := layOut(f, room, false)
		if err == nil && b.width() > room && f.Panels == nil {
			b, err = layOut(f, max(b.size.X-(b.width()-room), 40), false)
		}
		if err != nil {
			return nil, err
		}
		pages[i] = b
		common.hold(b)
	}
	for i, f := range film.Panels {
		b := common
		b.draw = func(draw.Canvas, vg.Point) {}
		b.attach(vg.Point{Y: common.size.Y - pages[i].size.Y}, pages[i].draw)
		if shared {
			f.Keys = keys
		}
		if side {
			b.addKeysBeside(f.Keys)
		} else {
			b.addKeysBelow(f.Keys, max(b.width(), 360))
		}
		b.addNotes(f.Notes, max(b.width(), 280))
		if f.Panels != nil && f.Title != "" {
			b.top += 6
		}
		b.addTitle(f.Title, titleText, max(b.width(), 280))
		pages[i] = b
	}
	return pages, nil
}

// layOut lays out a figure whose data area is at most the given width.
func layOut(f *Figure, width vg.Length, inGrid bool) (block, error) {
	if f.Panels != nil {
		return layOutGrid(f, width)
	}
	return layOutPlot(f, width, inGrid)
}

// Gather moves up to a grid the notes that all its panels have, and their legends unless
// one style would then have two meanings.
func (f *Figure) Gather() {
	if f.Panels == nil {
		return
	}
	for _, panel := range f.Panels {
		panel.Gather()
	}
	for _, note := range slices.Clone(f.Panels[0].Notes) {
		if !slices.ContainsFunc(f.Panels, func(p *Figure) bool { return !slices.Contains(p.Notes, note) }) {
			f.Note(note)
			for _, panel := range f.Panels {
				panel.Notes = slices.DeleteFunc(slices.Clone(panel.Notes), func(s string) bool { return s == note })
			}
		}
	}
	if keys, ok := mergeKeys(f.Panels); ok {
		f.Keys = append(f.Keys, keys...)
		for _, panel := range f.Panels {
			panel.Keys = nil
		}
	}
}

// withoutRepeats returns copies of a grid's panels, less the labels and colour bars that the
// next panel along repeats.
func (f *Figure) withoutRepeats() []*Figure {
	panels := f.Clone().Panels
	for i, panel := range panels {
		if i%f.Columns > 0 && f.Panels[i-1].Y.Label == panel.Y.Label && f.Panels[i-1].Panels == nil {
			panel.Y.Label = ""
			panel.Y.unnumbered = sameMarks(f.Panels[i-1], f.Panels[i])
		}
		if below := i + f.Columns; below < len(panels) && f.Panels[below].X.Label == panel.X.Label {
			panel.X.Label = ""
		}
		next := i + 1
		if next%f.Columns > 0 && next < len(panels) && panel.Scale != nil && f.Panels[next].Scale != nil {
			panel.Scale.Hidden = panel.Scale.Hidden || *f.Panels[next].Scale == *panel.Scale
		}
	}
	return panels
}

// sameMarks reports whether two panels of one size have the same numbers on the vertical axis.
func sameMarks(a, b *Figure) bool {
	return a.Own == nil && b.Own == nil && a.Edits == nil && b.Edits == nil && a.Size == b.Size &&
		a.Aspect == b.Aspect && a.Y.sameRange(b.Y) && (a.Aspect == Free || a.X.sameRange(b.X))
}

const bitmapGap = 6

// evenBitmaps gives one size to the bitmaps in a grid of groups of them, however many each
// group has, and reports whether f is such a grid.
func (f *Figure) evenBitmaps(width, gap vg.Length) bool {
	across := make([]int, f.Columns)
	for i, group := range f.Panels {
		if !group.Bitmaps() {
			return false
		}
		across[i%f.Columns] = max(across[i%f.Columns], group.Columns)
	}
	total := 0
	for _, n := range across {
		total += n
	}
	side := max((width-gap*vg.Length(f.Columns-1)-bitmapGap*vg.Length(total-f.Columns))/vg.Length(total), 16)
	f.Each(func(tile *Figure) { tile.Size.X = min(tile.Size.X, side) })
	return true
}

func layOutGrid(f *Figure, width vg.Length) (block, error) {
	gap := vg.Length(9)
	if f.Bitmaps() {
		gap = bitmapGap
	} else if f.Panels[0].Panels != nil {
		gap = 26 // groups must stand farther apart than their members
	}
	f = f.Clone()
	evened := f.evenBitmaps(width, gap)
	panels := f.withoutRepeats()
	var cells, columns, rows []block
	// The first pass finds what the margins take, and the second shares out the rest.
	each := (width - gap*vg.Length(f.Columns-1)) / vg.Length(f.Columns)
	for range 2 {
		cells = make([]block, len(panels))
		columns = make([]block, f.Columns)
		rows = make([]block, (len(panels)+f.Columns-1)/f.Columns)
		for i, panel := range panels {
			room := each
			if evened {
				room = width
			}
			var err error
			cells[i], err = layOut(panel, room, true)
			if err != nil {
				return block{}, err
			}
			columns[i%f.Columns].hold(cells[i])
			rows[i/f.Columns].hold(cells[i])
		}
		spare := width - gap*vg.Length(f.Columns-1)
		for _, column := range columns {
			spare -= column.left + column.right
		}
		each = max(spare/vg.Length(f.Columns), 16)
	}
	for i := range cells {
		cells[i].top = rows[i/f.Columns].top // so that titles line up
	}
	for i, panel := range panels {
		cell, column, row := &cells[i], &columns[i%f.Columns], &rows[i/f.Columns]
		room := max(column.width(), min(LabelText.Width(panel.Title)+1, each))
		cell.addKeysBelow(panel.Keys, room)
		cell.addNotes(panel.Notes, room)
		style := LabelText
		if each < 100 || f.Bitmaps() {
			style = TickText
		}
		cell.addTitle(panel.Title, style, room)
		column.hold(*cell)
		row.hold(*cell)
	}

	grid := block{size: vg.Point{X: -gap, Y: -gap}, draw: func(draw.Canvas, vg.Point) {}}
	lefts, bottoms := make([]vg.Length, len(columns)), make([]vg.Length, len(rows))
	for i, column := range columns {
		lefts[i] = grid.size.X + gap + column.left
		grid.size.X += gap + column.width()
	}
	for i, row := range slices.Backward(rows) {
		bottoms[i] = grid.size.Y + gap + row.bottom
		grid.size.Y += gap + row.height()
	}
	for i, cell := range cells {
		column, row := i%f.Columns, i/f.Columns
		left := lefts[column] + (columns[column].size.X-cell.size.X)/2
		grid.attach(vg.Point{X: left, Y: bottoms[row] + rows[row].size.Y - cell.size.Y}, cell.draw)
	}
	return grid, nil
}
