package fig

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// ThresholdNet is a model made of threshold units, such as a perceptron.
type ThresholdNet interface {
	nnlib.Classifier
	Layers() []nnlib.Layer
}

// withModel makes a figure on the data as the model sees it: its columns, on the scale of its weights.
func withModel(about string, ds *nnlib.Dataset, m nnlib.Model, fill func(f *Figure, in *nnlib.Dataset) error) *Figure {
	return build(about, func(f *Figure) error {
		in, err := nnlib.Inputs(m, ds)
		if err != nil {
			return err
		}
		if err := f.look(in); err != nil {
			return err
		}
		f.aspect = equalOrWarning
		return fill(f, in)
	})
}

// addRegions tints each part of the plane by the group that ask gives it. Group -1 stays white.
func (f *Figure) addRegions(in *nnlib.Dataset, border stroke, ask func(*nnlib.Dataset) ([]int, error)) {
	if f.view.projected() {
		return // a slice through the space would put samples in regions that they are not in
	}
	columns := f.view.width()
	askAt := func(points []point) ([]int, error) {
		x := make([]float64, 0, columns*len(points))
		for _, p := range points {
			x = append(x, []float64{p.x, p.y}[:columns]...)
		}
		return ask(&nnlib.Dataset{X: mat.NewDense(len(points), columns, x), Columns: in.Columns, Scaler: in.Scaler})
	}
	f.add(func(p *pen) {
		const spacing = 2
		if p.figure.x.log || p.figure.y.log {
			return
		}
		low, high := p.corners()
		parts, err := newPartition(low, high, int(p.Size().X/spacing)+1, int(p.Size().Y/spacing)+1, askAt)
		if err != nil {
			return // a model that takes only some inputs, such as bits, does not divide the plane
		}
		loops, borders := parts.trace()
		for _, group := range slices.Sorted(maps.Keys(loops)) {
			for i, loop := range loops[group] {
				loops[group][i] = p.straighten(loop)
			}
			if group >= 0 {
				p.fill(tint(hue(group)), loops[group]...)
			}
		}
		for _, line := range borders {
			p.line(border, p.straighten(line)...)
		}
	})
}

// verdict is what a classifier makes of a dataset.
type verdict struct {
	classes      []string
	truth, given []string // truth is nil for data with no labels
}

func judge(in *nnlib.Dataset, m nnlib.Classifier) (v verdict, err error) {
	if noUnits(m) {
		v = verdict{classes: in.Classes(), given: make([]string, in.Len())}
		if len(in.Labels) > 0 {
			v.truth = in.Labels
		}
		return v, nil
	}
	if known, ok := m.(interface{ Classes() []string }); ok {
		v.classes = known.Classes()
	}
	if _, threshold := m.(ThresholdNet); len(in.Labels) > 0 || threshold && v.classes == nil && in.Targets != nil {
		v.truth, v.given, err = nnlib.Answers(m, in)
	} else {
		v.given, err = m.Classify(in)
	}
	if err != nil {
		return v, err
	}
	v.classes = (&nnlib.Dataset{Labels: slices.Concat(v.classes, v.truth, v.given)}).Classes()
	return v, nil
}

// addClassRegions tints the plane by class.
func (f *Figure) addClassRegions(in *nnlib.Dataset, m nnlib.Classifier, v verdict, border stroke) {
	f.addRegions(in, border, func(probe *nnlib.Dataset) ([]int, error) {
		labels, err := m.Classify(probe)
		return indicesIn(v.classes, labels), err
	})
}

// addJudged draws the samples by class, and rings those that the model gets wrong.
func (f *Figure) addJudged(in *nnlib.Dataset, v verdict, pale float64) {
	labelled := &nnlib.Dataset{Labels: v.truth}
	if v.truth == nil {
		labelled.Labels = v.given
		f.Note("The samples have no labels, and are marked by the model's answers.")
	}
	f.classes = v.classes
	radius := f.addSamples(in, byClass(labelled, v.classes), pale)
	var wrong []point
	for i, label := range v.truth {
		if label != v.given[i] {
			wrong = append(wrong, f.view.point(in.X.RawRowView(i)))
		}
	}
	switch {
	case len(wrong) > mostVectorPoints:
		f.Note(sheet.Count(len(wrong), "sample") + " are misclassified: too many to ring.")
	case len(wrong) > 0:
		mark := marker{color: ink, radius: radius*1.4 + 2, shape: thinRing}
		if len(wrong) > 30 { // bold rings would bury the picture
			mark.color, mark.radius = gray, radius*1.4+1
		}
		f.explain(key{name: "misclassified", marker: marker{color: ink, radius: 5, shape: thinRing}})
		f.add(func(p *pen) { p.marks(mark, wrong...) })
	}
}

const underWay = "Training was still under way."

// warnIfUnconverged says so where a threshold network has not found its answer, and reports
// whether it has given up.
func (f *Figure) warnIfUnconverged(m nnlib.Model) (gaveUp bool) {
	s := m.Summary()
	if _, threshold := m.(ThresholdNet); !threshold || s.Converged {
		return false
	}
	if s.Stop == "" {
		f.Note(underWay)
		return false
	}
	f.Note(fmt.Sprintf("Not converged after %s.", sheet.Count(s.Epochs, "epoch")))
	return true
}

// Regions tints the plane by the class that the model gives it, under the samples, and rings
// those that it gets wrong. The prototypes of an LVQ network are marked. With more than two
// columns there are no regions to draw, and the rest is projected.
func Regions(ds *nnlib.Dataset, m nnlib.Classifier) *Figure {
	return withModel("the regions of each class", ds, m, func(f *Figure, in *nnlib.Dataset) error {
		v, err := judge(in, m)
		if err != nil {
			return err
		}
		border := stroke{color: gray, width: 0.8}
		if f.warnIfUnconverged(m) {
			border.dash = dashed
		}
		f.addClassRegions(in, m, v, border)
		f.addJudged(in, v, paleness(m, in))
		if labelled, ok := m.(interface{ Classes() []string }); ok && hasCentres(m, in) {
			centres, err := f.place("a prototype", rowsOf(m.Weights())...)
			if err != nil {
				return err
			}
			classOf := indicesIn(v.classes, labelled.Classes())
			f.addUnits(centres, func(j int) marker { return unitMarker(classOf[j]) })
			f.explain(key{name: "prototype", marker: marker{silver, 4, circle, true}})
		}
		return nil
	})
}

// DecisionLines draws the line of each unit in the first layer, with its weight vector at right
// angles to it, over the regions of the whole network. Where training ended without converging,
// the lines are dashed, nothing is tinted, and the figure says so.
func DecisionLines(ds *nnlib.Dataset, m ThresholdNet) *Figure {
	return withModel("decision lines", ds, m, func(f *Figure, in *nnlib.Dataset) error {
		const mostNamed = 4
		v, err := judge(in, m)
		if err != nil {
			return err
		}
		gaveUp := f.warnIfUnconverged(m)
		if !gaveUp {
			f.addClassRegions(in, m, v, stroke{})
		}
		if f.view.projected() {
			f.Note("A boundary is a line only in two columns: train on two to see it.")
			f.addJudged(in, v, 0)
			return nil
		}
		layers := m.Layers()
		first := layers[0]
		for j, w := range first.Weights {
			k, label := key{name: "w·x = θ", stroke: stroke{ink, 1.4, solid}}, "w"
			switch {
			case len(first.Weights) > mostNamed:
				k, label = key{name: "a unit's line", stroke: stroke{gray, 0.6, solid}}, ""
			case len(layers) > 1:
				k.name, k.stroke.dash, label = numbered("hidden unit", j), j, indexed("w", j)
			case len(first.Weights) > 1:
				k.name, k.stroke.color, label = numbered("unit", j), hue(j), indexed("w", j)
			}
			if gaveUp && len(layers) == 1 {
				k.name, k.stroke.dash, k.stroke.width = k.name+", not converged", dashed, 1
				f.Note("A dashed line is not a solution.")
			}
			f.addBoundary(k, f.view.point(w), first.Theta[j], label, label != "")
		}
		lines := f.keys
		f.keys = nil
		f.addJudged(in, v, 0)
		f.keys = append(f.keys, lines...)
		if in.Len() <= 8 { // the corners of a truth table need room for lines to pass outside them
			f.widen(0.22)
		}
		return nil
	})
}

// widen adds the given share of each range to both its ends.
func (f *Figure) widen(share float64) {
	low, high := point{f.x.low, f.y.low}, point{f.x.high, f.y.high}
	more := high.minus(low).times(share)
	f.include(low.minus(more), high.plus(more))
}

// Confusion is a heat map of the samples by their true class and the class that the model gives them.
func Confusion(ds *nnlib.Dataset, m nnlib.Classifier) *Figure {
	return build("true against predicted classes", func(f *Figure) error {
		const mostClasses = 200
		in, err := nnlib.Inputs(m, ds)
		if err != nil {
			return err
		}
		v, err := judge(in, m)
		if err != nil {
			return err
		}
		if v.truth == nil || noUnits(m) {
			return errors.New("the data has no Labels, or the model no units, so there are no answers to compare")
		}
		if len(v.classes) > mostClasses {
			return fmt.Errorf("there are %d classes, and the figure has room for %d", len(v.classes), mostClasses)
		}
		counts, given := mat.NewDense(len(v.classes), len(v.classes), nil), indicesIn(v.classes, v.given)
		for i, truth := range indicesIn(v.classes, v.truth) {
			counts.Set(truth, given[i], counts.At(truth, given[i])+1)
		}
		err = f.addHeat(counts)
		f.XNames(v.classes...).YNames(v.classes...).Axes("predicted class", "true class").ColorLabel("samples")
		if len(v.classes) <= 4 {
			f.size.X = max(f.size.X, min(keysWidth([]key{{name: slices.MaxFunc(v.classes, byLength)}})-14, 80)*f.size.X/36)
		}
		return err
	})
}

func byLength(a, b string) int { return cmp.Compare(len(a), len(b)) }

// History draws the value that the model kept for each epoch: its error curve.
func History(m nnlib.Model) *Figure {
	return build("the course of training", func(f *Figure) error {
		if err := checkModel(m); err != nil {
			return err
		}
		kept, ok := m.(interface{ History() []float64 })
		if !ok || len(kept.History()) == 0 {
			return errors.New("the model has no history: it has not finished an epoch")
		}
		s, values := m.Summary(), kept.History()
		f.x, f.y = axis{label: "epoch", whole: true}, axis{label: s.Measure, whole: true}
		f.add(gridLines)
		if _, classifier := m.(nnlib.Classifier); classifier {
			f.y.add(0)
		}
		if _, threshold := m.(ThresholdNet); threshold && !s.Converged && s.Stop != "" {
			f.Note("Not converged.")
		}
		f.y.whole = f.y.whole && slices.Max(values) > 1
		return f.addSeries(Series{Y: values})
	})
}

// checkModel refuses a model that did not come from training.
func checkModel(m nnlib.Model) error {
	if isNil(m) || m.Summary() == (nnlib.Summary{}) && guard(func() error { m.Weights().At(0, 0); return nil }) != nil {
		return errors.New("there is no trained model: get one from Fit, Trace or Load")
	}
	return nil
}
