package fig

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/nnlab/nnlib"
)

// Components draws each unit's weights as an arrow from the origin, over the samples. It shows
// the principal components that Hebbian learning finds.
func Components(ds *nnlib.Dataset, m nnlib.Model) *Figure {
	return withModel("weight vectors over the samples", ds, m, func(f *Figure, in *nnlib.Dataset) error {
		if !hasCentres(m, in) {
			return errors.New("the model's weights are not vectors in the space of the data")
		}
		tips, err := f.place("a weight vector", rowsOf(m.Weights())...)
		if err != nil {
			return err
		}
		origin := f.view.point(make([]float64, f.view.width()))
		f.addSamples(in, byClass(in, in.Classes()), 0.5)
		f.add(func(p *pen) {
			for j, tip := range tips {
				along := tip.minus(origin)
				if normal := (point{-along.y, along.x}); len(tips) <= 3 && norm(p.at(tip).Sub(p.at(origin))) > 2 {
					p.line(stroke{gray, 0.6, dashed}, p.crossing(normal, normal.x*origin.x+normal.y*origin.y)...)
				}
				p.arrow(stroke{ink, 1.8 * p.zoom(), solid}, origin, tip)
				if len(tips) <= mostNamedUnits {
					p.label(ink, tip, cmp.Or(p.at(tip).Sub(p.at(origin)), northEast), indexed("w", j))
				}
			}
		}, append(tips, origin)...)
		return nil
	})
}

// Update draws the geometry of one step, w ← w + η(x − w), in two columns. A negative rate repels.
func Update(x, w []float64, rate float64) *Figure {
	f := Plane()
	f.about = "the geometry of one update"
	f.fail(checkValues("the rate", rate))
	return f.overlay("x or w", [][]float64{x, w}, func(f *Figure, ends []point) {
		x, w := ends[0], ends[1]
		moved := w.plus(x.minus(w).times(rate))
		f.add(func(p *pen) { p.line(stroke{gray, 0.8, dashed}, w, x) })
		f.addArrow(stroke{blue, 1.5, solid}, point{}, x, "x")
		f.addArrow(stroke{gray, 1.5, solid}, point{}, w, "w before")
		f.addArrow(stroke{ink, 1.5, solid}, point{}, moved, "w after")
		f.addArrow(stroke{red, 2, solid}, w, moved, "")
		f.explain(key{name: "x − w", stroke: stroke{gray, 0.8, dashed}})
		f.explain(key{name: "Δw = η(x − w), η = " + short(rate), stroke: stroke{red, 2, solid}})
		f.series = 2
		f.widen(0.06)
	})
}

// Arm draws a two-joint arm, with its shoulder at the origin, in each of the poses. A pose is two
// angles in degrees, anticlockwise: the shoulder's from the x axis, and the elbow's from the line
// of the upper arm. Add the targets with [Figure.Points].
func Arm(upperArm, forearm float64, poses ...[]float64) *Figure {
	return build("a two-joint arm", func(f *Figure) error {
		const mostPoses = 500
		if !(upperArm > 0 && forearm > 0 && upperArm+forearm <= largest) {
			return fmt.Errorf("the arm's lengths are %v and %v; both must be above zero", upperArm, forearm)
		}
		if len(poses) == 0 || len(poses) > mostPoses {
			return fmt.Errorf("an arm is drawn in 1 to %d poses, not %d", mostPoses, len(poses))
		}
		f.x.label, f.y.label, f.aspect, f.series = "x", "y", equal, 2
		f.firstMark = marker{color: ink, radius: 6, shape: thinRing} // through which a near miss shows
		f.add(originLines)
		for i, pose := range poses {
			if len(pose) != 2 {
				return fmt.Errorf("pose %d has %d angles, and an arm has 2", i+1, len(pose))
			}
			if err := checkValues(numbered("pose", i), pose...); err != nil {
				return err
			}
			elbow := heading(pose[0]).times(upperArm)
			hand := elbow.plus(heading(pose[0] + pose[1]).times(forearm))
			width := vg.Length(max(4/math.Sqrt(float64(len(poses))), 0.6))
			f.add(func(p *pen) {
				p.line(stroke{mix(blue, white, 0.25), width * p.zoom(), solid}, point{}, elbow, hand)
				p.marks(marker{white, width * 0.6, circle, true}, point{}, elbow)
				p.marks(marker{color: red, radius: 1.5 + width/2}, hand)
			}, point{}, elbow, hand)
			if len(poses) == 1 {
				f.addAngle(point{}, 0, pose[0], upperArm/4, "θ₁")
				f.addAngle(elbow, pose[0], pose[1], forearm/4, "θ₂")
			}
		}
		f.explain(key{name: "hand", marker: marker{color: red, radius: 3}})
		return nil
	})
}

// heading returns the unit vector at an angle in degrees.
func heading(degrees float64) point {
	sin, cos := math.Sincos(math.Mod(degrees, 360) * math.Pi / 180)
	return point{cos, sin}
}

func (f *Figure) addAngle(vertex point, from, sweep, radius float64, name string) {
	const steps = 24
	arc := []point{vertex.plus(heading(from).times(radius * 1.5))}
	for i := range steps + 1 {
		arc = append(arc, vertex.plus(heading(from+sweep*float64(i)/steps).times(radius)))
	}
	f.add(func(p *pen) {
		p.line(stroke{gray, 0.7, dashed}, vertex, arc[0])
		p.line(stroke{ink, 0.8, solid}, arc[1:]...)
		p.label(ink, arc[1+steps/2], p.at(arc[1+steps/2]).Sub(p.at(vertex)), name)
	}, arc...)
}

// Boxes draws the box of each category of a Fuzzy ART or Fuzzy ARTMAP network, over the samples.
// With more than two columns it draws the boxes' shadows.
func Boxes(ds *nnlib.Dataset, m nnlib.Model) *Figure {
	return withModel("the box of each category", ds, m, func(f *Figure, in *nnlib.Dataset) error {
		weights, columns := rowsOf(m.Weights()), f.view.width()
		if len(weights) > 0 && len(weights[0]) != 2*columns {
			return errors.New("the model has no boxes: only Fuzzy ART and Fuzzy ARTMAP have")
		}
		shadows, colors := make([][]point, len(weights)), make([]int, len(weights))
		for j, w := range weights {
			shadows[j], colors[j] = f.view.shadow(w[:columns], w[columns:]), j
		}
		f.add(func(p *pen) {
			p.dense(len(shadows) > mostVectorPoints)
			for j, shadow := range shadows {
				veil := hue(colors[j])
				veil.A = 30
				p.fill(veil, shadow)
			}
			for j, shadow := range shadows {
				p.outline(stroke{hue(colors[j]), 1.1 * p.zoom(), solid}, shadow)
				if isPoint(shadow) {
					p.marks(marker{color: hue(colors[j]), radius: 6.5, shape: thinSquare}, shadow[0])
				}
			}
		}, slices.Concat(shadows...)...)
		if slices.ContainsFunc(shadows, isPoint) {
			defer f.explain(key{name: "box that is a point", marker: marker{color: gray, radius: 4.5, shape: thinSquare}})
		}

		if labelled, ok := m.(interface {
			nnlib.Classifier
			Classes() []string
		}); ok {
			v, err := judge(in, labelled)
			if err == nil {
				copy(colors, indicesIn(v.classes, labelled.Classes()))
				f.addJudged(in, v, 0)
			}
			return err
		}
		clusterer, ok := m.(nnlib.Clusterer)
		if !ok {
			return errors.New("the model neither assigns nor classifies samples")
		}
		_, err := f.addClustered(in, clusterer)
		return err
	})
}

// isPoint reports whether a box has no size to speak of, as one round a single sample has.
func isPoint(shadow []point) bool {
	diagonal := shadow[0].minus(shadow[len(shadow)/2])
	return math.Hypot(diagonal.x, diagonal.y) < 1e-3
}

// shadow returns the outline, in the plane, of the box from low to 1 − complement. Laid end to
// end in order of their direction, and then taken away again, the box's edges trace it.
func (v *view) shadow(low, complement []float64) []point {
	start := v.point(low)
	corner, edges := start, make([]point, len(low))
	for c := range low {
		end := slices.Clone(low)
		end[c] = max(1-complement[c], low[c])
		edges[c] = v.point(end).minus(start)
		if e := edges[c]; e.y < 0 || e.y == 0 && e.x < 0 {
			corner, edges[c] = corner.plus(e), e.times(-1)
		}
	}
	slices.SortStableFunc(edges, func(a, b point) int { return cmp.Compare(math.Atan2(a.y, a.x), math.Atan2(b.y, b.x)) })
	var outline []point
	for _, sign := range []float64{1, -1} {
		for _, e := range edges {
			outline = append(outline, corner)
			corner = corner.plus(e.times(sign))
		}
	}
	return outline
}
