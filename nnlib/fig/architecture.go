package fig

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/text"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

var inputFill, unitFill = rgb(0xeeeeee), rgb(0xfdf0d0)

// Architecture draws a network's units and links from its own sizes and weights: a perceptron or
// other threshold network, a Hebbian, competitive, K-means or LVQ layer, ART 1, or a map. A thicker
// link has a larger weight, and the weights of a small layer are written on it.
func Architecture(m nnlib.Model) *Figure {
	return build("the network's architecture", func(f *Figure) error {
		if err := checkModel(m); err != nil {
			return err
		}
		weights, values, err := readMatrix(m.Weights())
		if err != nil {
			return err
		}
		d := layered{layers: []nnlib.Layer{{Weights: weights}}}
		if trained, ok := m.(interface{ Columns() []string }); ok {
			d.inputs = trained.Columns()
		}
		if labelled, ok := m.(interface{ Classes() []string }); ok {
			d.classes = labelled.Classes()
		}
		switch m := m.(type) {
		case *nnlib.ART1Model:
			f.addART1(weights, m.Recipe().Vigilance)
		case Map:
			f.addSheetOfUnits(m.Grid(), weights, d.inputs, values)
		case ThresholdNet:
			d.layers = m.Layers()
			f.addLayers(d)
		case *nnlib.HebbianModel:
			f.addLayers(d)
		case interface{ Metric() nnlib.Metric }:
			d.competes = true
			f.addLayers(d)
		default:
			return fmt.Errorf("there is no architecture diagram for %s", cmp.Or(m.Summary().Network, fmt.Sprintf("a %T", m)))
		}
		return nil
	})
}

// layered is a network whose signals run from left to right.
type layered struct {
	layers          []nnlib.Layer
	inputs, classes []string
	competes        bool // the units of the last layer inhibit each other
}

// inputName returns the name of a column, unless it only repeats the symbol in its node.
func inputName(columns []string, c int) string {
	if c >= len(columns) || columns[c] == fmt.Sprint("x", c+1) {
		return ""
	}
	return shorten(columns[c], keyText, 90)
}

func (d layered) outputName(j int) string {
	units := len(d.layers[len(d.layers)-1].Weights)
	if len(d.classes) < units {
		return indexed("y", j)
	}
	if class := d.classes[j+len(d.classes)-units]; class != "1" || units > 1 { // one unit fires for the second of two classes
		return indexed("y", j) + ": " + shorten(class, keyText, 80)
	}
	return indexed("y", j)
}

func (f *Figure) addLayers(d layered) {
	const mostShown, radius = 7, 16.0
	tallest := len(d.layers[0].Weights[0])
	for _, l := range d.layers {
		tallest = max(tallest, len(l.Weights))
	}
	apart := max(min(60+24*float64(tallest), 160, 380/float64(len(d.layers))), 50)
	if tallest <= 2 && len(d.layers[0].Weights) == 1 {
		apart = 80 // several gates fit in a row
	}
	step := point{0, -min(170/float64(min(tallest, mostShown)-1), 72)}
	step.y = min(step.y, -39)
	ranks := []rank{newRank(len(d.layers[0].Weights[0]), mostShown, point{}, step)}
	for i, l := range d.layers {
		ranks = append(ranks, newRank(len(l.Weights), mostShown, point{apart * float64(i+1), 0}, step))
	}
	first, last := ranks[0], ranks[len(ranks)-1]
	outputsAt := last.places[0].x + 46
	if d.competes {
		outputsAt += 22
	}
	top := -step.y*float64(min(tallest, mostShown)-1)/2 + radius + 12
	low, high := point{-26, -top - 30}, point{outputsAt + 20, top}
	for _, c := range first.units {
		low.x = min(low.x, -radius-8-float64(keyText.Width(inputName(d.inputs, c))))
	}
	for _, j := range last.units {
		high.x = max(high.x, outputsAt+6+float64(labelText.Width(d.outputName(j))))
	}
	spans := make([]span, len(d.layers))
	for i, l := range d.layers {
		spans[i].add(slices.Concat(l.Weights...)...)
		f.explainWeights(slices.Concat(l.Weights...))
	}
	if d.competes && last.size > 1 {
		f.explain(key{name: "lateral inhibition", stroke: inhibition})
	}

	f.addSketch(low, high, func(s sketch) {
		if d.competes {
			s.rivalry(last, radius)
		}
		for i, l := range d.layers {
			s.links(ranks[i], ranks[i+1], l.Weights, spans[i], radius)
		}
		s.rank(first, radius-3, inputFill, func(c int) string { return indexed("x", c) })
		for i, c := range first.units {
			s.write(9, ink, text.XRight, first.places[i].minus(point{radius + 3, 0}), inputName(d.inputs, c))
		}
		s.write(9, gray, text.XCenter, point{0, -top - 14}, "input layer\n"+sheet.Count(first.size, "input"))
		for i, l := range d.layers {
			s.rank(ranks[i+1], radius, unitFill, func(j int) string {
				if l.Theta == nil {
					return strconv.Itoa(j + 1)
				}
				return "θ =\n" + short(l.Theta[j])
			})
			name := "output layer"
			if i < len(d.layers)-1 {
				name = "hidden layer"
			} else if d.competes {
				name = "winner takes all"
			}
			s.write(9, gray, text.XCenter, point{apart * float64(i+1), -top - 14}, name+"\n"+sheet.Count(len(l.Weights), "unit"))
		}
		for i, at := range last.places {
			s.pointer(stroke{ink, 0.9, solid}, at.plus(point{radius + 1, 0}), point{outputsAt, at.y})
			s.write(10, ink, text.XLeft, point{outputsAt + 4, at.y}, d.outputName(last.units[i]))
		}
	})
}

var inhibition = stroke{gray, 0.9, dotted}

// rivalry boxes a layer whose units compete, and joins each to every other.
func (s sketch) rivalry(r rank, radius float64) {
	s.panel(r.places[len(r.places)-1].minus(point{radius + 8, radius + 8}), r.places[0].plus(point{radius + 30, radius + 8}), rgb(0xf6f6f6), stroke{silver, 0.6, solid})
	for i, a := range r.places {
		for k, b := range r.places[i+1:] {
			bulge := 40 + 40*float64(k)/float64(max(len(r.places)-2, 1))
			s.link(inhibition, curve(a, midpoint(a, b).plus(point{bulge, 0}), b)...)
		}
	}
}

// links joins every shown unit of one rank to every shown unit of the next.
func (s sketch) links(from, to rank, weights [][]float64, values span, radius float64) {
	const mostLabelled = 8
	few := len(from.units)*len(to.units) <= mostLabelled
	each := func(visit func(w float64, a, b point, style stroke)) {
		for i, a := range from.places {
			for k, b := range to.places {
				w := weights[to.units[k]][from.units[i]]
				visit(w, a, b, weightStroke(w, max(values.high, -values.low)))
			}
		}
	}
	each(func(_ float64, a, b point, style stroke) {
		if few {
			s.pointer(style, a, towards(b, a, radius+1))
		} else {
			style.width *= 0.7
			s.link(style, a, b)
		}
	})
	// Links are farthest apart near the rank that has more units.
	along := 0.3
	if len(to.units) > len(from.units) {
		along = 0.68
	}
	if few {
		each(func(w float64, a, b point, style stroke) {
			s.tag(mix(style.color, ink, 0.3), a.plus(b.minus(a).times(along)), short(w))
		})
	}
}

// addSheetOfUnits draws a map's lattice in perspective above its inputs, with the links to one unit in full.
func (f *Figure) addSheetOfUnits(g nnlib.Grid, weights [][]float64, columns []string, values span) {
	const mostEachWay, width, depth, lean = 16, 270.0, 105.0, 80.0
	caption := fmt.Sprintf("map of %d×%d units", g.Rows, g.Cols)
	if g.Cols == 1 {
		g.Rows, g.Cols = 1, g.Rows // a chain reads best lying down
	}
	shown := nnlib.Grid{Rows: min(g.Rows, mostEachWay), Cols: min(g.Cols, 2*mostEachWay), Hex: g.Hex}
	if shown.Len() < g.Len() {
		f.Note(fmt.Sprintf("The first %d×%d units are shown.", shown.Rows, shown.Cols))
	}
	_, back := shown.Position(shown.Len() - 1)
	wide := float64(max(shown.Cols-1, 1))
	if shown.Hex && shown.Rows > 1 {
		wide += 0.5
	}
	places := make([]point, shown.Len())
	for j := range places {
		x, y := shown.Position(j)
		far := 1 - y/cmp.Or(back, 1)
		places[j] = point{x/wide*width + far*lean, 100 + far*depth}
		if shown.Rows == 1 {
			places[j] = places[j].minus(point{lean / 2, depth})
		}
	}
	row, col := shown.Rows*2/3, shown.Cols/2
	chosen, unit := row*shown.Cols+col, row*g.Cols+col
	radius := min(width/wide/3.2, depth/float64(shown.Rows)/2.7, 8)
	inputs := newRank(len(weights[0]), 5, point{places[chosen].x, 10}, point{64, 0})
	f.explainWeights(weights[unit])
	f.explain(key{name: numbered("unit", unit), marker: marker{hue(4), 3.5, circle, true}})
	f.explain(key{name: "its neighbours", marker: marker{mix(hue(4), white, 0.55), 3.5, circle, true}})
	f.Note("Every input is linked to every unit. The links to one unit are drawn.")

	top := places[0].y
	f.addSketch(point{-30, -42}, point{width + lean + 30, top + 36}, func(s sketch) {
		s.write(9, gray, text.XCenter, point{width/2 + lean/2, top + 26}, caption)
		if shown.Rows > 1 {
			s.fill(rgb(0xf3f3f3), []point{{-26, 88}, {width + 8, 88}, {width + lean + 26, top + 12}, {lean - 8, top + 12}})
		}
		for j, at := range places {
			for _, k := range shown.Neighbors(j) {
				if k > j {
					s.link(stroke{gray, 0.6, solid}, at, places[k])
				}
			}
		}
		for j, at := range places {
			fill := white
			if shown.Ring(chosen, j) == 1 {
				fill = mix(hue(4), white, 0.55)
			}
			s.node(at, radius, fill, "")
		}
		for i, at := range inputs.places {
			w := weights[unit][inputs.units[i]]
			style := weightStroke(w, max(values.high, -values.low))
			s.link(style, at, places[chosen])
			s.tag(mix(style.color, ink, 0.3), at.plus(places[chosen].minus(at).times(0.3)), short(w))
			s.write(8, ink, text.XCenter, at.minus(point{0, 21}), shorten(inputName(columns, inputs.units[i]), sans(8, ink), 62))
		}
		s.node(places[chosen], radius+1, hue(4), "")
		s.rank(inputs, 12, inputFill, func(c int) string { return indexed("x", c) })
		s.write(9, gray, text.XCenter, point{places[chosen].x, -28}, sheet.Count(inputs.size, "input"))
	})
}

// addART1 draws the three layers of ART 1 with its gain and reset units. A link between F1 and F2
// is drawn where the category's prototype has a 1.
func (f *Figure) addART1(prototypes [][]float64, vigilance float64) {
	const half, radius = 132.0, 11.0
	inputs := len(prototypes[0])
	f0, f1 := newRank(inputs, 8, point{0, 0}, point{32, 0}), newRank(inputs, 8, point{0, 72}, point{32, 0})
	f2 := newRank(len(prototypes), 6, point{0, 172}, point{42, 0})
	gain, reset := point{-half - 52, 72}, point{half + 52, 72}
	excite, inhibit, both := stroke{ink, 0.9, solid}, stroke{red, 1, dashed}, stroke{blue, 1, solid}
	f.explain(key{name: "links up and down, where t = 1", stroke: both})
	f.explain(key{name: "excites", stroke: excite})
	f.explain(key{name: "inhibits", stroke: inhibit})
	side := int(math.Round(sqrt(inputs)))
	pictured := side*side == inputs && side > 2
	top := 222.0
	if pictured {
		top += 30
	}

	f.addSketch(point{-half - 118, -36}, point{half + 124, top}, func(s sketch) {
		for _, y := range []float64{0, 72, 172} {
			s.panel(point{-half, y - 18}, point{half, y + 18}, rgb(0xf6f6f6), stroke{silver, 0.6, solid})
		}
		for i, a := range f1.places {
			s.pointer(excite, f0.places[i], a.minus(point{0, radius + 1}))
			for k, b := range f2.places {
				if prototypes[f2.units[k]][f1.units[i]] > 0 {
					s.link(both, a, b)
				}
			}
		}
		s.rank(f0, radius, inputFill, func(i int) string { return indexed("x", i) })
		s.rank(f1, radius, white, func(i int) string { return indexed("u", i) })
		s.rank(f2, radius+1, unitFill, func(j int) string { return strconv.Itoa(j + 1) })
		for k, at := range f2.places {
			if w := prototypes[f2.units[k]]; pictured {
				a, b := at.plus(point{-15, 24}), at.plus(point{15, 54})
				s.image(a, b, colorScale{span: span{true, 0, 1, 1}, ramp: inks}.image(side, side, func(r, c int) float64 { return w[r*side+c] }))
				s.outline(stroke{gray, 0.5, solid}, rectangle(a, b))
			}
		}
		route := func(line stroke, from, corner, to point) {
			s.link(line, from, corner)
			s.pointer(line, corner, to)
		}
		route(excite, point{-half, 0}, point{gain.x, 0}, gain.minus(point{0, 16}))
		route(inhibit, point{-half, 172}, point{gain.x, 172}, gain.plus(point{0, 16}))
		s.pointer(excite, gain, point{-half, 72})
		route(excite, point{half, 0}, point{reset.x, 0}, reset.minus(point{0, 16}))
		s.pointer(inhibit, point{half, 72}, reset.minus(point{16, 0}))
		route(inhibit, reset, point{reset.x, 172}, point{half, 172})
		s.node(gain, 15, mix(green, white, 0.75), "G")
		s.node(reset, 15, mix(red, white, 0.75), "R")
		s.write(9, ink, text.XRight, gain.minus(point{20, 0}), "gain\ncontrol")
		s.write(9, ink, text.XLeft, reset.plus(point{20, 0}), "reset if\n|u| < ρ|x|")
		s.write(9, ink, text.XLeft, point{reset.x + 5, 28}, "ρ = "+short(vigilance))
		s.write(9, gray, text.XCenter, point{0, -28}, "F0: "+sheet.Count(inputs, "input"))
		s.write(9, gray, text.XRight, point{-half + 14, 99}, "F1: features")
		s.write(9, gray, text.XCenter, point{0, top - 16}, "F2: "+sheet.Count(len(prototypes), "unit")+", winner takes all")
	})
}
