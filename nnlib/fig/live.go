package fig

import (
	"encoding/json"

	"github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"
	"github.com/nnlab-go/nnlab/nnlib/fig/internal/chart"
)

// addArea adds the form by which a browser turns a place on the picture into a point of the data.
// For a figure of a data set it adds two Go values, from which nb learns where the points of a control lie:
// every point that is drawn, and the data's Scaler.
func addArea(forms map[string]any, page *canvas.Canvas) {
	area, err := json.Marshal(page.Area)
	if err != nil || page.Area == nil {
		return
	}
	forms["text/vnd.nnlab.area"] = string(area)

	f := page.Area.Figure.(*chart.Figure)
	if f.View == nil {
		return
	}
	var drawn [][2]float64
	for _, points := range f.Included {
		for _, p := range points {
			drawn = append(drawn, [2]float64{p.X, p.Y})
		}
	}
	forms["nnlab/drawn"] = drawn
	if !f.X.Log && !f.Y.Log { // along which a shifted point could not be followed
		forms["nnlab/scaler"] = f.View.Scaler
	}
}
