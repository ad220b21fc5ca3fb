package nb

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func ExampleLive() {
	Live(func(c *Controls) {
		rho := c.Slider("vigilance ρ", 0.1, 1, 0.7)
		m := Must(nnlib.ART1{Vigilance: rho, Hamming: c.Switch("Hamming", false)}.Fit(Context(), data.Letters()))
		Printf("units: %v", Must(m.Assign(data.Letters())))
	})
	// Output:
	// units: [0 1 2 2]
	// Live figure, shown at vigilance ρ = 0.7, Hamming = no. It moves in nnlab's JupyterLab and in an HTML handout.
}

// move returns what the browser sends once the reader has set the controls that use makes to values, by their names.
// A function among the values edits a control's points.
func move(use func(c *Controls), values map[string]any) map[string]json.RawMessage {
	c := &Controls{}
	use(c)
	moved := map[string]json.RawMessage{}
	for _, each := range c.list {
		value, ok := values[each.Name]
		if !ok {
			continue
		}
		if edit, ok := value.(func([]point) []point); ok {
			value = edit(each.Value.([]point))
		}
		moved[each.Key] = Must(json.Marshal(value))
	}
	return moved
}

func dragFirst(points []point) []point {
	points[0].X = 5
	points[0].Y = 6
	return points
}

func TestControlsGiveWhatTheReaderSet(t *testing.T) {
	var got string
	use := func(c *Controls) {
		got = fmt.Sprint(
			c.Slider("a", 0, 1, 0.5), c.LogSlider("unmoved", 1, 100, 10),
			c.IntSlider("step", 1, 40, 1), // another control has shortened it
			Choose(c, "metric", nnlib.Euclidean, nnlib.Cosine), []string{c.Choice("gone", "x", "y")}, c.Switch("on", true),
			c.Pixels("grid", 2, []float64{0, 1}), c.Handles("starts", []float64{1, 2}, []float64{3, 4}),
		)
	}
	use(&Controls{moved: move(use, map[string]any{
		"a": 0.25, "step": 90, "metric": "Cosine", "gone": "z", "on": false, "grid": []int{1, 0}, "starts": dragFirst,
	})})
	if want := "0.25 10 40 Cosine [x] false [1 0] [[5 6] [3 4]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEditsBelongToTheDataThatTheyWereMadeIn(t *testing.T) {
	points := func(ds *nnlib.Dataset) func(c *Controls) any {
		return func(c *Controls) any { return c.Points("p", ds).X.RawRowView(0) }
	}
	pixels := func(width int, start ...float64) func(c *Controls) any {
		return func(c *Controls) any { return c.Pixels("p", width, start) }
	}
	handles := func(start ...[]float64) func(c *Controls) any {
		return func(c *Controls) any { return c.Handles("p", start...) }
	}
	a := []float64{1, 2}
	b := []float64{3, 4}
	for name, test := range map[string]struct {
		before, after func(c *Controls) any
		edit          any
		want          string
	}{
		"the same samples": {points(data.AND()), points(data.AND()), dragFirst, "[5 6]"},
		"other samples":    {points(data.AND()), points(data.TenPoints()), dragFirst, "[2 2]"},
		"other classes":    {points(data.AND()), points(data.XOR()), dragFirst, "[0 0]"},
		"the same picture": {pixels(2, 0, 1), pixels(2, 0, 1), []int{1, 1}, "[1 1]"},
		"another picture":  {pixels(2, 0, 1), pixels(2, 1, 0), []int{1, 1}, "[1 0]"},
		"another width":    {pixels(2, 0, 1), pixels(1, 0, 1), []int{1, 1}, "[0 1]"},
		"one more handle":  {handles(a), handles(a, b), dragFirst, "[[5 6] [3 4]]"},
		"one handle fewer": {handles(a, b), handles(a), dragFirst, "[[5 6]]"},
		"other handles":    {handles(a, b), handles(b, a), dragFirst, "[[3 4] [1 2]]"},
	} {
		moved := move(func(c *Controls) { test.before(c) }, map[string]any{"p": test.edit})
		if got := fmt.Sprint(test.after(&Controls{moved: moved})); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestASampleKeepsItsNameAndItsTarget(t *testing.T) {
	start := &nnlib.Dataset{
		X:       mat.NewDense(4, 2, nil),
		Names:   []string{"Ann", "Bo", "Cy", "Di"},
		Labels:  []string{"a", "a", "b", "b"},
		Targets: mat.NewDense(4, 1, []float64{1, 2, 3, 4}),
	}
	var ds *nnlib.Dataset
	use := func(c *Controls) { ds = c.Points("p", start) }
	use(&Controls{moved: move(use, map[string]any{"p": func(points []point) []point {
		points[3].Class = "a"
		return append(points[1:], point{X: 7, Y: 8, Class: "b"})
	}})})
	got := fmt.Sprintf("%q %v %v %v", ds.Names, ds.Labels, mat.Col(nil, 0, ds.Targets), ds.X.RawRowView(3))
	if want := `["Bo" "Cy" "Di" ""] [a b a b] [2 3 1 3] [7 8]`; got != want || ds.Check() != nil {
		t.Errorf("got %s and %v, want %s", got, ds.Check(), want)
	}
}

func TestRingsLieWhereTheFigureDrawsThePoints(t *testing.T) {
	raw := data.TenPoints()
	standard := Must(raw.Standardize())
	swapped := Must(raw.Select(raw.ColumnName(1), raw.ColumnName(0)))
	place := func(start, shown *nnlib.Dataset, scaler *nnlib.Scaler) placement {
		var drawn [][2]float64
		for i := range shown.Len() {
			drawn = append(drawn, [2]float64(shown.X.RawRowView(i)))
		}
		c := &Controls{}
		c.Points("p", start)
		c.placePoints(drawn, scaler)
		c.placePoints([][2]float64{{-1, -1}}, nil) // a later figure is not theirs
		return c.list[0].Placement
	}
	sets := []*nnlib.Dataset{raw, standard, Must(raw.MinMax()), Must(raw.Center())}
	for i, start := range sets {
		for j, shown := range sets {
			p := place(start, shown, shown.Scaler)
			for c := range 2 {
				ring := (start.X.At(1, c) - p.Offset[c]) / p.Scale[c]
				if p.Nowhere || math.Abs(ring-shown.X.At(1, c)) > 1e-9 {
					t.Errorf("set %d drawn as set %d: %+v puts a ring at %v, not at %v", i, j, p, ring, shown.X.At(1, c))
				}
			}
		}
	}
	if p := place(raw, raw, standard.Scaler); p != unscaled {
		t.Errorf("points that are laid over scaled data as they are get %+v", p)
	}
	if p := place(raw, swapped, nil); !p.Nowhere {
		t.Errorf("points whose columns are swapped get %+v", p)
	}
}

func TestABadControlSaysWhy(t *testing.T) {
	for want, use := range map[string]func(c *Controls){
		"start from low to high": func(c *Controls) { c.Slider("a", 1, 0, 0.5) },
		"start = NaN":            func(c *Controls) { c.Slider("a", 0, 1, math.NaN()) },
		"above zero":             func(c *Controls) { c.LogIntSlider("a", 0, 10, 1) },
		`named "a"`:              func(c *Controls) { c.Switch("a", true); c.IntSlider("a", 0, 1, 0) },
		"needs a name":           func(c *Controls) { c.Switch(" ", true) },
		"no options":             func(c *Controls) { c.Choice("a") },
		`"x" twice`:              func(c *Controls) { c.Choice("a", "x", "x") },
		"rows of 2":              func(c *Controls) { c.Pixels("a", 2, []float64{0, 1, 0}) },
		"has 4 values":           func(c *Controls) { c.Points("a", data.Iris()) },
		"has 0 points":           func(c *Controls) { c.Handles("a") },
		"inside another":         func(*Controls) { Live(func(*Controls) {}) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q in it", got, want)
				}
			}()
			Live(use)
		}()
	}
}
