// Package fig draws the course's pictures, one call each, on gonum/plot.
//
// A function returns a [Figure] and never an error. Whatever went wrong stays inside the figure
// and comes out when it is shown or saved, so calls can be chained:
//
//	err := fig.Clusters(ds, model).Title("Three clusters").Save("clusters.svg")
//
// Figures number units and clusters from 1. Data with more than two columns is projected on its
// first two principal components, and the figure says so.
package fig

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// Figure is one picture, or several side by side. Its methods change it and return it.
type Figure struct {
	err            error
	title, caption string
	about          string   // what it shows: the caption of last resort
	notes          []string // what a reader must know in order not to be misled

	x, y      axis
	aspect    aspect
	frameless bool     // axes, but no frame
	bare      bool     // no axes and no frame
	size      vg.Point // of the data area, where the default does not suit
	view      *view    // how vectors become points, where there are not just two columns
	layers    []layer
	classes   []string // in the order of their colours
	keys      []key
	scale     *colorScale
	series    int    // styles handed out so far
	rules     int    // likewise, of straight lines
	firstMark marker // for the first call of Points, where the usual one would pass for a sample
	edits     []func(*plot.Plot)
	own       *plot.Plot

	panels  []*Figure
	columns int
}

// aspect says whether a unit is equally long on both axes.
type aspect int

const (
	free aspect = iota
	equal
	equalIfClose   // unless the ranges are so unlike that the data would be a sliver
	equalOrWarning // likewise, and the figure then says that angles and distances are distorted
)

// build makes a figure, keeping in it any error from fill.
func build(about string, fill func(f *Figure) error) *Figure {
	f := &Figure{about: about}
	return f.fail(guard(func() error { return fill(f) }))
}

// guard turns a panic into an error. gonum reports bad input by panicking, and so may a
// user's own model, plotter or function.
func guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot draw this: %v", cause)
		}
	}()
	return work()
}

// fail keeps the first error.
func (f *Figure) fail(err error) *Figure {
	if f != nil && f.err == nil && err != nil {
		f.err = fmt.Errorf("fig: %w", err)
	}
	return f
}

// Err returns the first error met in making the figure or any of its panels.
func (f *Figure) Err() error {
	if f == nil {
		return errors.New("fig: the figure is nil")
	}
	err := f.err
	for _, panel := range f.panels {
		if err == nil {
			err = panel.Err()
		}
	}
	return err
}

// set changes the figure as a whole. A nil figure stays nil, which Err reports.
func (f *Figure) set(change func()) *Figure {
	if f != nil {
		change()
	}
	return f
}

// each changes the figure or, if it is a row or grid, every panel of it.
func (f *Figure) each(change func(*Figure)) *Figure {
	return f.set(func() {
		if f.panels == nil {
			change(f)
		}
		for _, panel := range f.panels {
			panel.each(change)
		}
	})
}

// clone returns a copy that can be changed without changing f.
func (f *Figure) clone() *Figure {
	c := *f
	c.notes, c.layers, c.keys, c.edits = slices.Clip(f.notes), slices.Clip(f.layers), slices.Clip(f.keys), slices.Clip(f.edits)
	if f.scale != nil {
		c.scale = new(*f.scale)
	}
	c.panels = slices.Clone(f.panels)
	for i, panel := range c.panels {
		c.panels[i] = panel.clone()
	}
	return &c
}

// Title sets the heading drawn above the figure.
func (f *Figure) Title(s string) *Figure {
	return f.set(func() { f.title = s })
}

// Caption sets the sentence that a handout prints under the figure and a screen reader speaks.
// Without one, the title serves.
func (f *Figure) Caption(s string) *Figure {
	return f.set(func() { f.caption = s })
}

// Note adds a line of small print under the figure.
func (f *Figure) Note(s string) *Figure {
	return f.set(func() {
		if s != "" && !slices.Contains(f.notes, s) {
			f.notes = append(f.notes, s)
		}
	})
}

// Axes sets the labels of the axes.
func (f *Figure) Axes(x, y string) *Figure {
	return f.each(func(f *Figure) { f.x.label, f.y.label = x, y })
}

// XRange fixes the ends of the horizontal axis.
func (f *Figure) XRange(low, high float64) *Figure {
	return f.each(func(f *Figure) { f.fail(f.x.fix(low, high)) })
}

// YRange fixes the ends of the vertical axis.
func (f *Figure) YRange(low, high float64) *Figure {
	return f.each(func(f *Figure) { f.fail(f.y.fix(low, high)) })
}

// LogX makes the horizontal axis logarithmic. Values at or below zero are left out, with a note.
func (f *Figure) LogX() *Figure {
	return f.each(func(f *Figure) { f.x.log, f.aspect = true, free })
}

// LogY makes the vertical axis logarithmic. Values at or below zero are left out, with a note.
func (f *Figure) LogY() *Figure {
	return f.each(func(f *Figure) { f.y.log, f.aspect = true, free })
}

// XNames writes names in place of the numbers 1, 2, … on the horizontal axis.
func (f *Figure) XNames(names ...string) *Figure {
	return f.each(func(f *Figure) { f.x.names = slices.Clone(names) })
}

// YNames writes names in place of the numbers 1, 2, … on the vertical axis.
func (f *Figure) YNames(names ...string) *Figure {
	return f.each(func(f *Figure) { f.y.names = slices.Clone(names) })
}

// EqualAspect makes a unit equally long on both axes.
func (f *Figure) EqualAspect() *Figure { return f.each(func(f *Figure) { f.aspect = equal }) }

// NoLegend leaves out the legend entries made so far.
func (f *Figure) NoLegend() *Figure {
	return f.set(func() {
		f.keys = nil
		for _, panel := range f.panels {
			panel.NoLegend()
		}
	})
}

// Size sets the room for the data, in points (1/72 inch). A figure or row that would be wider
// than a page is narrowed to fit.
func (f *Figure) Size(width, height float64) *Figure {
	const least, most = 20, 1000
	if !(width >= least && width <= most && height >= least && height <= most) {
		return f.fail(fmt.Errorf("the size is %v by %v; each must be from %d to %d points", width, height, least, most))
	}
	return f.each(func(f *Figure) { f.size = vg.Point{X: vg.Length(width), Y: vg.Length(height)} })
}

// Edit lets change alter the underlying gonum plot just before it is drawn. It may be called
// more than once, each time with a fresh plot.
func (f *Figure) Edit(change func(*plot.Plot)) *Figure {
	if change == nil {
		return f.fail(errors.New("the function given to Edit is nil"))
	}
	return f.each(func(f *Figure) { f.edits = append(f.edits, change) })
}

// FromPlot makes a figure of a gonum plot of your own, which gains the course's fonts, its small
// files and a place in rows and grids. The plot is not changed.
func FromPlot(p *plot.Plot) *Figure {
	return build("a plot", func(f *Figure) error {
		if p == nil {
			return errors.New("the plot is nil")
		}
		f.own, f.title = p, p.Title.Text
		return nil
	})
}

// Row puts figures side by side.
func Row(figures ...*Figure) *Figure { return Grid(max(len(figures), 1), figures...) }

// Grid lays figures out in rows of the given length. Legend entries and notes that they
// share are shown once. It takes copies, so give each its title first.
func Grid(columns int, figures ...*Figure) *Figure {
	return build("", func(f *Figure) error {
		const mostColumns, mostPanels = 16, 200
		f.columns = min(columns, len(figures))
		switch {
		case len(figures) == 0 || len(figures) > mostPanels:
			return fmt.Errorf("a row or grid takes from 1 to %d figures, not %d", mostPanels, len(figures))
		case f.columns < 1 || f.columns > mostColumns:
			return fmt.Errorf("from 1 to %d figures fit side by side, not %d: use Grid with fewer columns", mostColumns, f.columns)
		case slices.Contains(figures, nil):
			return fmt.Errorf("figure %d of the row or grid is nil", slices.Index(figures, nil)+1)
		}
		for _, panel := range figures {
			f.panels = append(f.panels, panel.clone())
		}
		f.about = figures[0].about
		return nil
	})
}

// SameAxes gives all the panels of a row or grid the same ranges and the same colour scale.
func (f *Figure) SameAxes() *Figure {
	var leaves []*Figure
	f.each(func(leaf *Figure) { leaves = append(leaves, leaf) })
	shareAxes(leaves)
	return f
}

// shareAxes widens each figure's ranges to hold them all. Rows and grids share panel by panel.
func shareAxes(figures []*Figure) {
	var x, y, colors span
	var byPlace [][]*Figure
	wholeX, wholeY := true, true
	for _, f := range figures {
		wholeX, wholeY = wholeX && f.x.whole, wholeY && f.y.whole
		x.join(f.x.span)
		y.join(f.y.span)
		if f.scale != nil {
			colors.join(f.scale.span)
		}
		for i, panel := range f.panels {
			if i == len(byPlace) {
				byPlace = append(byPlace, nil)
			}
			byPlace[i] = append(byPlace[i], panel)
		}
	}
	for _, f := range figures {
		if !f.x.tight { // a map or an image ends where it ends
			f.x.span, f.x.whole = x, wholeX
		}
		if !f.y.tight {
			f.y.span, f.y.whole = y, wholeY
		}
		if f.scale != nil {
			f.scale.span = colors
		}
	}
	for _, panels := range byPlace {
		shareAxes(panels)
	}
}
