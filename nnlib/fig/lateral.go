package fig

import (
	"fmt"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib"
)

// MexicanHat draws lateral weights against the distance from a unit. The unit's own weight is
// the middle one of the hat, as in [nnlib.Lateral].
func MexicanHat(hat []float64) *Figure {
	return build("the Mexican hat", func(f *Figure) error {
		const mostWeights = 5001
		if len(hat)%2 == 0 || len(hat) > mostWeights {
			return fmt.Errorf("the hat has %d weights; it needs an odd number, at most %d", len(hat), mostWeights)
		}
		if err := checkValues("the hat", hat...); err != nil {
			return err
		}
		hat, reach := slices.Clone(hat), float64(len(hat)/2)
		f.x, f.y = axis{label: "distance k from the unit", whole: true}, axis{label: "lateral weight cₖ"}
		f.y.add(hat...)
		excites, inhibits := mix(blue, white, 0.15), mix(red, white, 0.45)
		f.explain(key{name: "excites", patch: excites})
		f.explain(key{name: "inhibits", patch: inhibits})
		f.add(func(p *pen) {
			half := 0.42
			if p.unit() < 4 {
				half = 0.6 // thin bars run together into a curve
			}
			for i, c := range hat {
				fill := excites
				if c < 0 {
					fill = inhibits
				}
				p.bar(fill, float64(i)-reach-half, float64(i)-reach+half, c)
			}
			p.line(stroke{ink, 0.6, solid}, p.crossing(point{0, 1}, 0)...)
		}, point{-reach - 1, 0}, point{reach + 1, 0})
		return nil
	})
}

// Bubble draws the activity of a row of units at each snapshot: the last in full, the earlier
// ones in grey, and the stimulus dashed. With [Trails] it shows the bubble forming.
func Bubble(stimulus *nnlib.Dataset, snapshots []nnlib.Snapshot[*nnlib.LateralModel]) *Figure {
	return build("an activity bubble", func(f *Figure) error {
		const mostEarlier = 40
		if len(snapshots) == 0 {
			return errNoSnapshots
		}
		last := snapshots[len(snapshots)-1].Model
		if _, err := nnlib.Inputs(last, stimulus); err != nil {
			return err
		}
		f.x, f.y = axis{label: "unit", whole: true}, axis{label: "activity", fromZero: true}
		f.y.add(0)
		curve := func(k key, values []float64) {
			points, err := Series{Name: k.name, Y: values}.points()
			f.fail(err).explain(k)
			f.add(func(p *pen) { p.line(k.stroke, points...) }, points...)
		}
		for _, i := range thin(len(snapshots)-1, mostEarlier) {
			curve(key{name: "earlier steps", stroke: stroke{silver, 0.7, solid}}, snapshots[i].Model.Activity())
		}
		curve(key{name: "stimulus", stroke: stroke{blue, 1.1, dashed}}, last.Stimulus())
		curve(key{name: "activity", stroke: stroke{red, 1.8, solid}}, last.Activity())
		return nil
	})
}
