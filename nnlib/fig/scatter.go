package fig

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

const (
	mostPoints       = 20_000 // more are thinned
	mostVectorPoints = 700    // more are stored as pixels
)

// Scatter draws the samples, with a colour and a shape for each class.
func Scatter(ds *nnlib.Dataset) *Figure {
	return build("the samples", func(f *Figure) error {
		if err := f.look(ds); err != nil {
			return err
		}
		f.aspect = equalIfClose
		f.addSamples(ds, byClass(ds, ds.Classes()), 0)
		return nil
	})
}

// grouping sorts samples into named groups, each with its own marker. Group -1 is drawn in grey.
type grouping struct {
	names []string
	of    []int // nil puts every sample in group 0
	other string
}

func byClass(ds *nnlib.Dataset, classes []string) grouping {
	if len(ds.Labels) == 0 {
		return grouping{}
	}
	names := make([]string, len(classes))
	for i, class := range classes {
		names[i] = cmp.Or(class, "(no label)")
	}
	return grouping{names: names, of: indicesIn(classes, ds.Labels)}
}

// addSamples draws the data, paled by the given share where it is only a backdrop. It returns
// the radius of the markers.
func (f *Figure) addSamples(ds *nnlib.Dataset, g grouping, pale float64) vg.Length {
	n := ds.Len()
	all := make([]point, n)
	for i := range all {
		all[i] = f.view.point(ds.X.RawRowView(i))
	}
	groups := make([][]point, max(len(g.names), 1)+1)
	shown := f.thinned(all, g.of)
	for _, i := range shown {
		if g.of == nil {
			groups[1] = append(groups[1], all[i])
		} else {
			groups[g.of[i]+1] = append(groups[g.of[i]+1], all[i])
		}
	}

	radius := vg.Length(min(max(8.5/math.Pow(float64(n), 0.24), 0.8), 4.5))
	style := func(group int, radius vg.Length) marker {
		m := marker{color: gray, radius: radius, shape: cross}
		if group >= 0 {
			m = classMarker(group, radius)
		}
		m.color = mix(m.color, white, pale)
		return m
	}
	for group, name := range g.names {
		f.explain(key{name: name, marker: style(group, 3)})
	}
	f.series = max(f.series, len(g.names), 1)
	if len(groups[0]) > 0 {
		f.explain(key{name: g.other, marker: style(-1, 3)})
	}
	f.add(func(p *pen) {
		p.dense(len(shown) > mostVectorPoints)
		// In a crowd, groups take turns, so that the last does not bury the rest.
		turns, radius := 1+len(shown)/mostVectorPoints, radius
		if turns > 1 {
			radius *= p.zoom() * vg.Length(1-pale/3) // a crowd needs finer marks still in a small panel, or behind a net
		}
		for turn := range turns {
			for i, points := range groups {
				p.marks(style(i-1, radius), points[turn*len(points)/turns:(turn+1)*len(points)/turns]...)
			}
		}
	}, all...)
	if f.view.width() == 2 && n <= mostPoints {
		f.x.whole = !slices.ContainsFunc(all, func(p point) bool { return p.x != math.Trunc(p.x) || p.y != math.Trunc(p.y) })
		f.y.whole = f.x.whole
	}
	return radius
}

// thinned chooses the points to draw. Where it must leave some out it says so, and keeps the
// outermost points and one of every group.
func (f *Figure) thinned(all []point, groupOf []int) []int {
	chosen := thin(len(all), mostPoints)
	if len(chosen) == len(all) {
		return chosen
	}
	var left, right, bottom, top int
	met := map[int]bool{}
	for i, p := range all {
		if p.x < all[left].x {
			left = i
		} else if p.x > all[right].x {
			right = i
		}
		if p.y < all[bottom].y {
			bottom = i
		} else if p.y > all[top].y {
			top = i
		}
		if groupOf != nil && len(met) < mostKeys && (i == 0 || groupOf[i] != groupOf[i-1]) && !met[groupOf[i]] {
			met[groupOf[i]] = true
			chosen = append(chosen, i)
		}
	}
	chosen = append(chosen, left, right, bottom, top)
	slices.Sort(chosen)
	f.Note(fmt.Sprintf("Thinned: about %s of %s are shown.", thousands(mostPoints), sheet.Count(len(all), "point")))
	return slices.Compact(chosen)
}
