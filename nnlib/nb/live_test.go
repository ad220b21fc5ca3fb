package nb

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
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

func movedTo(t *testing.T, values string) *Controls {
	c := &Controls{}
	if err := json.Unmarshal([]byte(values), &c.moved); err != nil {
		t.Fatal(err)
	}
	return c
}

func TestControlsGiveWhatTheReaderSet(t *testing.T) {
	c := movedTo(t, `{"slider a": 0.25, "slider step": 90, "choice metric": "Cosine", "choice gone": "z", "switch on": false,
		"pixels grid": [1, 0], "pixels grown": [1], "handles starts": [{"x": 5, "y": 6}]}`)
	got := fmt.Sprint(
		c.Slider("a", 0, 1, 0.5), c.LogSlider("unmoved", 1, 100, 10),
		c.IntSlider("step", 1, 40, 1), // another control has shortened it
		Choose(c, "metric", nnlib.Euclidean, nnlib.Cosine), []string{c.Choice("gone", "x", "y")}, c.Switch("on", true),
		c.Pixels("grid", 2, []float64{0, 1}), c.Pixels("grown", 2, []float64{0, 1}),
		c.Handles("starts", []float64{1, 2}, []float64{3, 4}),
	)
	if want := "0.25 10 40 Cosine [x] false [1 0] [0 1] [[5 6] [3 4]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAPointTakesTheTargetOfItsClass(t *testing.T) {
	c := movedTo(t, `{"points p": [{"x": 2, "y": 3, "class": "1"}, {"x": 4, "y": 5, "class": "-1"}]}`)
	ds := c.Points("p", data.BipolarAND())
	if !slices.Equal(ds.X.RawMatrix().Data, []float64{2, 3, 4, 5}) || !slices.Equal(ds.Labels, []string{"1", "-1"}) ||
		!slices.Equal(mat.Col(nil, 0, ds.Targets), []float64{1, -1}) {
		t.Errorf("got %v", ds.Table())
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
