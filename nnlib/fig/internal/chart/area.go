package chart

import "github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"

// markArea tells the page where the data lies, if this is its first plot in which a place stands for a point.
func (p *Pen) markArea() {
	page, f := canvas.Behind(p.Canvas), p.Figure
	if page == nil || page.Area != nil || f.Bare || f.View.Width() != 2 {
		return
	}
	low, high := Point{p.plot.X.Min, p.plot.Y.Min}, Point{p.plot.X.Max, p.plot.Y.Max}
	x0, y0 := page.Share(p.At(low))
	x1, y1 := page.Share(p.At(high))
	page.Area = &canvas.Area{
		X: canvas.Scale{Values: [2]float64{low.X, high.X}, Places: [2]float64{x0, x1}, Log: f.X.Log},
		Y: canvas.Scale{Values: [2]float64{low.Y, high.Y}, Places: [2]float64{y0, y1}, Log: f.Y.Log},

		Figure: f,
	}
}
