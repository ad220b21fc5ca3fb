package nb

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Controls makes the controls of a [Live] figure. Each call shows one, and returns its value.
// A control is known by its name, so it may come and go, and its ends may depend on another.
type Controls struct {
	list    []control
	moved   map[string]json.RawMessage // the values that the reader has set, by kind and name
	figures int                        // with axes, shown so far
}

// A control is what the browser needs to draw one.
type control struct {
	Kind    string   `json:"kind"`
	Name    string   `json:"name"`
	Value   any      `json:"value"`
	Low     float64  `json:"low"`
	High    float64  `json:"high"`
	Log     bool     `json:"log"`
	Whole   bool     `json:"whole"`
	Options []string `json:"options"` // of a choice, or the classes of points
	Width   int      `json:"width"`
	Figure  int      `json:"figure"` // that points lie on

	text string // the value, under a still
}

// current returns what the reader has set a control to, or else start.
func current[T any](c *Controls, kind, name string, start T) T {
	var value T
	if json.Unmarshal(c.moved[kind+" "+name], &value) != nil {
		return start
	}
	return value
}

func (c *Controls) add(next control) {
	require(strings.TrimSpace(next.Name) != "", "a control needs a name, which is its label")
	taken := slices.ContainsFunc(c.list, func(other control) bool { return other.Name == next.Name })
	require(!taken, "two controls are named %q: give each its own name, or keep the first one's value in a variable", next.Name)
	next.Figure = c.figures
	c.list = append(c.list, next)
}

func require(ok bool, format string, args ...any) {
	if !ok {
		Check(fmt.Errorf(format, args...))
	}
}

func finite(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
}

// Slider shows a slider from low to high, with a button that plays it.
func (c *Controls) Slider(name string, low, high, start float64) float64 {
	return c.slider(control{Name: name, Low: low, High: high}, start)
}

// LogSlider is a Slider on a logarithmic scale.
func (c *Controls) LogSlider(name string, low, high, start float64) float64 {
	return c.slider(control{Name: name, Low: low, High: high, Log: true}, start)
}

// IntSlider is a Slider for whole numbers.
func (c *Controls) IntSlider(name string, low, high, start int) int {
	return int(c.slider(control{Name: name, Low: float64(low), High: float64(high), Whole: true}, float64(start)))
}

// LogIntSlider is an IntSlider on a logarithmic scale.
func (c *Controls) LogIntSlider(name string, low, high, start int) int {
	return int(c.slider(control{Name: name, Low: float64(low), High: float64(high), Whole: true, Log: true}, float64(start)))
}

func (c *Controls) slider(s control, start float64) float64 {
	require(finite(s.Low, s.High, s.High-s.Low) && s.Low <= start && start <= s.High,
		"the slider %q is given low = %v, high = %v and start = %v; they must be finite, with start from low to high",
		s.Name, s.Low, s.High, start)
	require(!s.Log || s.Low > 0, "the slider %q is logarithmic and begins at %v; it must begin above zero", s.Name, s.Low)
	value := min(max(current(c, "slider", s.Name, start), s.Low), s.High)
	s.Kind, s.Value, s.text = "slider", value, sheet.Number(value)
	if s.Whole {
		s.text = strconv.Itoa(int(value))
	}
	c.add(s)
	return value
}

// Choice shows a menu, which starts at its first option.
func (c *Controls) Choice(name string, options ...string) string { return Choose(c, name, options...) }

// Choose is [Controls.Choice] for values of any type, which are shown as they print:
//
//	metric := nb.Choose(c, "metric", nnlib.Euclidean, nnlib.Cosine)
func Choose[T any](c *Controls, name string, options ...T) T {
	require(len(options) > 0, "the choice %q has no options", name)
	var labels []string
	for _, option := range options {
		label := sheet.Text(option)
		require(!slices.Contains(labels, label), "the choice %q has the option %q twice", name, label)
		labels = append(labels, label)
	}
	chosen := max(slices.Index(labels, current(c, "choice", name, labels[0])), 0)
	c.add(control{Kind: "choice", Name: name, Value: labels[chosen], Options: labels, text: labels[chosen]})
	return options[chosen]
}

// Switch shows a switch that is on or off.
func (c *Controls) Switch(name string, start bool) bool {
	on := current(c, "switch", name, start)
	c.add(control{Kind: "switch", Name: name, Value: on, text: sheet.Text(on)})
	return on
}

// Pixels shows a grid to draw on, width pixels wide, and returns them row by row.
// Ink is 1 and paper 0, unless start has values beyond those: ink is then its highest, and paper its lowest.
func (c *Controls) Pixels(name string, width int, start []float64) []float64 {
	const most = 1024
	require(len(start) > 0 && len(start) <= most && finite(start...),
		"the grid %q has %d pixels; it needs from 1 to %d, all finite", name, len(start), most)
	require(width > 0 && len(start)%width == 0, "the %d pixels of the grid %q do not make rows of %d", len(start), name, width)
	pixels := current(c, "pixels", name, start)
	if len(pixels) != len(start) {
		pixels = start
	}
	c.add(control{
		Kind: "pixels", Name: name, Value: pixels, Width: width, Low: min(slices.Min(start), 0), High: max(slices.Max(start), 1),
		text: sheet.Say("%d × %d pixels", width, len(start)/width),
	})
	return slices.Clone(pixels)
}

type point struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Class string  `json:"class"`
}

// Points lets the reader add, drag, reclass and remove the samples of start, which has two columns.
// That is done on the next figure with axes that is shown, and in a row of figures on the first.
// The figure must draw them itself. Its XRange and YRange keep it steady, and leave room for more.
func (c *Controls) Points(name string, start *nnlib.Dataset) *nnlib.Dataset {
	Check(start.Check())
	require(start.Targets == nil || len(start.Labels) > 0, "the points %q have Targets, which a new point would lack: give them Labels", name)
	points := make([]point, start.Len())
	for i := range points {
		points[i] = pointAt(name, start.X.RawRowView(i))
		if len(start.Labels) > 0 {
			points[i].Class = start.Labels[i]
		}
	}
	points = current(c, "points", name, points)
	for i, p := range points { // another control may have changed the classes
		if len(start.Labels) > 0 && !slices.Contains(start.Labels, p.Class) {
			points[i].Class = start.Labels[0]
		}
	}
	c.addPoints(control{Kind: "points", Name: name, Options: start.Classes()}, points)

	ds := &nnlib.Dataset{X: mat.NewDense(len(points), 2, nil), Columns: slices.Clone(start.Columns), Scaler: start.Scaler}
	if start.Targets != nil {
		ds.Targets = mat.NewDense(len(points), start.Targets.RawMatrix().Cols, nil)
	}
	for i, p := range points {
		ds.X.SetRow(i, []float64{p.X, p.Y})
		if start.Targets != nil { // those of the first sample of its class
			ds.Targets.SetRow(i, start.Targets.RawRowView(slices.Index(start.Labels, p.Class)))
		}
		if len(start.Labels) > 0 {
			ds.Labels = append(ds.Labels, p.Class)
		}
	}
	return ds
}

// Handles is [Controls.Points] for a fixed number of points with no class, such as starting weights or a target.
func (c *Controls) Handles(name string, start ...[]float64) [][]float64 {
	points := make([]point, len(start))
	for i, x := range start {
		points[i] = pointAt(name, x)
	}
	copy(points, current(c, "handles", name, points)) // another control may have changed their number
	c.addPoints(control{Kind: "handles", Name: name}, points)

	places := make([][]float64, len(points))
	for i, p := range points {
		places[i] = []float64{p.X, p.Y}
	}
	return places
}

func pointAt(name string, x []float64) point {
	require(len(x) == 2, "a point of %q has %d values; one that is dragged must have 2", name, len(x))
	require(finite(x...), "a point of %q is at %v; its values must be finite", name, x)
	return point{X: x[0], Y: x[1]}
}

func (c *Controls) addPoints(set control, points []point) {
	const most, mostNamed = 1000, 4
	require(len(points) > 0 && len(points) <= most, "%q has %d points; from 1 to %d can be dragged", set.Name, len(points), most)
	set.Value, set.text = points, sheet.Say("%v {point|points}", len(points))
	if len(points) <= mostNamed {
		var places []string
		for _, p := range points {
			places = append(places, sheet.Vector([]float64{p.X, p.Y}))
		}
		set.text = strings.Join(places, " ")
	}
	c.add(set)
}
