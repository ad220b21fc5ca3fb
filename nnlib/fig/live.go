package fig

import (
	"encoding/json"
	"runtime"

	"github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"
)

// inBrowser is set where a live figure is drawn. It is never printed, so it needs no PNG.
const inBrowser = runtime.GOOS == "js"

// addArea adds the form by which a browser turns a place on the picture into a point of the data.
func addArea(forms map[string]any, page *canvas.Canvas) {
	if area, err := json.Marshal(page.Area); err == nil && page.Area != nil {
		forms["text/vnd.nnlab.area"] = string(area)
	}
}
