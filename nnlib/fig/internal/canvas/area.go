package canvas

import "gonum.org/v1/plot/vg"

// An Area is where a plot's data lies on the page.
type Area struct {
	X Scale `json:"x"`
	Y Scale `json:"y"`

	Figure any `json:"-"` // that the plot was made from
}

// A Scale pairs the ends of an axis with their places, as shares of the page from its upper left corner.
type Scale struct {
	Values [2]float64 `json:"values"`
	Places [2]float64 `json:"places"`
	Log    bool       `json:"log"`
}

// Share returns the place of p as shares of the page's width and height, from its upper left corner.
func (c *Canvas) Share(p vg.Point) (x, y float64) {
	at := c.state.matrix.apply(p)
	return float64(at.X) / float64(c.size.X), float64(at.Y) / float64(c.size.Y)
}
