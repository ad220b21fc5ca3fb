package fig

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// mostNamedUnits is how many units can each have a number on the figure and a line in its legend.
const mostNamedUnits = 12

// hasCentres reports whether the model's weights are points among the samples.
func hasCentres(m nnlib.Model, in *nnlib.Dataset) bool {
	switch m.(type) {
	case ThresholdNet, *nnlib.ART2Model, *nnlib.LateralModel:
		return false
	}
	_, weights := m.Weights().Dims()
	_, columns := in.X.Dims()
	return weights == columns
}

// paleness is how much to pale the samples, so that the model's centres stand out from them.
func paleness(m nnlib.Model, in *nnlib.Dataset) float64 {
	if hasCentres(m, in) {
		return 0.3
	}
	return 0
}

// Clusters draws the samples by the unit that wins them, the units, and each unit's cell under
// the model's own metric. With more than two columns there are no cells to draw, and the rest
// is projected.
func Clusters(ds *nnlib.Dataset, m nnlib.Clusterer) *Figure {
	return withModel("clusters and their centres", ds, m, func(f *Figure, in *nnlib.Dataset) error {
		f.addRegions(in, stroke{color: gray, width: 0.6}, m.Assign)
		winners, err := f.addClustered(in, m)
		if err != nil || !hasCentres(m, in) {
			return err
		}
		centres, err := f.place("a centre", rowsOf(m.Weights())...)
		if err != nil {
			return err
		}
		if measured, ok := m.(interface{ Metric() nnlib.Metric }); ok && f.view.width() == 2 &&
			(measured.Metric() == nnlib.Cosine || measured.Metric() == nnlib.Dot) {
			f.add(func(p *pen) { // these metrics see a unit as a vector from the origin
				for j, centre := range centres {
					p.line(stroke{hue(j), 0.9, dashed}, point{}, centre)
				}
				p.marks(marker{color: ink, radius: 1.5}, point{})
			}, point{})
		}
		wins := make([]bool, len(centres))
		for _, j := range winners {
			if j >= 0 {
				wins[j] = true
			}
		}
		f.addUnits(centres, func(j int) marker {
			if !wins[j] {
				return marker{white, 4.4, circle, true}
			}
			return unitMarker(j)
		})
		f.explain(key{name: "centre", marker: marker{silver, 4, circle, true}})
		if slices.Contains(wins, false) {
			f.explain(key{name: "wins no sample", marker: marker{white, 4, circle, true}})
		}
		return nil
	})
}

// addClustered draws the samples by their winners, and returns those.
func (f *Figure) addClustered(in *nnlib.Dataset, m nnlib.Clusterer) ([]int, error) {
	winners, err := assign(in, m)
	if err != nil {
		return nil, err
	}
	units, _ := m.Weights().Dims()
	f.addSamples(in, byCluster(winners, units), paleness(m, in))
	return winners, nil
}

// noUnits reports whether the model is an ART network that has yet to see its first sample.
func noUnits(m nnlib.Model) bool { return m.Weights().IsEmpty() }

func assign(in *nnlib.Dataset, m nnlib.Clusterer) ([]int, error) {
	if noUnits(m) {
		return slices.Repeat([]int{-1}, in.Len()), nil
	}
	return m.Assign(in)
}

func byCluster(clusters []int, count int) grouping {
	g := grouping{names: make([]string, count), of: clusters, other: "in no cluster"}
	for j := 0; j < count && count <= mostNamedUnits; j++ {
		g.names[j] = numbered("cluster", j)
	}
	return g
}

// addUnits marks the units, and numbers them if they are few.
func (f *Figure) addUnits(places []point, style func(j int) marker) {
	f.add(func(p *pen) {
		p.dense(len(places) > mostVectorPoints/3)
		for j, at := range places {
			p.marks(style(j).among(len(places)), at)
		}
		for j := 0; j < len(places) && len(places) <= mostNamedUnits; j++ {
			p.label(ink, places[j], northEast, strconv.Itoa(j+1))
		}
	}, places...)
}

// Groups draws the samples by the cluster given for each, counted from 0. Those in cluster -1 are grey.
func Groups(ds *nnlib.Dataset, clusters []int) *Figure {
	return build("the samples by cluster", func(f *Figure) error {
		if err := f.look(ds); err != nil {
			return err
		}
		if len(clusters) != ds.Len() {
			return fmt.Errorf("there are %d cluster numbers for %s", len(clusters), sheet.Count(ds.Len(), "sample"))
		}
		if low, high := slices.Min(clusters), slices.Max(clusters); low < -1 || high > 1_000_000 {
			return fmt.Errorf("the cluster numbers run from %d to %d; they must be from -1 to 1,000,000", low, high)
		}
		f.aspect = equalIfClose
		f.addSamples(ds, byCluster(clusters, slices.Max(clusters)+1), 0)
		return nil
	})
}

// Paths draws the last of the snapshots, as [Clusters], [Regions] or [Components] would, with
// the path that each unit took through them.
func Paths[M nnlib.Model](ds *nnlib.Dataset, snapshots []nnlib.Snapshot[M]) *Figure {
	if len(snapshots) == 0 {
		return new(Figure).fail(errNoSnapshots)
	}
	var f *Figure
	last := nnlib.Model(snapshots[len(snapshots)-1].Model)
	colorOf := hue
	switch m := last.(type) {
	case *nnlib.LVQModel:
		if f = Regions(ds, m); f.err == nil {
			classOf := indicesIn(f.classes, m.Classes())
			colorOf = func(j int) rgba { return hue(classOf[j]) }
		}
	case nnlib.Clusterer:
		f = Clusters(ds, m)
	default:
		f = Components(ds, m)
	}
	if f.err != nil {
		return f
	}
	f.about = "the paths of the units during training"
	return f.fail(guard(func() error {
		var paths [][]point
		for _, s := range snapshots {
			places, err := f.place("a unit", rowsOf(s.Model.Weights())...)
			if err != nil {
				return err
			}
			paths = extend(paths, places)
		}
		top := f.layers[len(f.layers)-1] // the units stay on top
		f.layers = f.layers[:len(f.layers)-1]
		f.addPaths(paths, colorOf)
		f.add(top)
		return nil
	}))
}

var errNoSnapshots = errors.New("there are no snapshots: ask Trace for them with Watch{Snapshots: …}")

// extend adds each unit's next place to its path.
func extend(paths [][]point, places []point) [][]point {
	for j, at := range places {
		if j == len(paths) {
			paths = append(paths, nil)
		}
		if len(paths[j]) == 0 || paths[j][len(paths[j])-1] != at {
			paths[j] = append(paths[j], at)
		}
	}
	return paths
}

func (f *Figure) addPaths(paths [][]point, colorOf func(j int) rgba) {
	start := marker{color: ink, radius: 3, shape: cross}
	f.explain(key{name: "start", marker: start})
	f.explain(key{name: "path", stroke: stroke{gray, 1.1, solid}})
	all := slices.Concat(paths...)
	f.add(func(p *pen) {
		p.dense(len(all) > 5*mostVectorPoints)
		for j, path := range paths {
			dark := mix(colorOf(j), ink, 0.45)
			p.line(stroke{dark, 1.1 * p.zoom(), solid}, path...)
			if len(path) <= 30 {
				p.marks(marker{color: dark, radius: 1.5}, path...)
			}
			p.marks(start.among(len(paths)), path[0])
		}
	}, all...)
}

// Silhouette draws each sample's silhouette as a bar, cluster by cluster, with their mean.
func Silhouette(ds *nnlib.Dataset, m nnlib.Clusterer) *Figure {
	return build("the silhouette of each sample", func(f *Figure) error {
		const mostSamples = 10_000 // the time grows with the square
		in, err := nnlib.Inputs(m, ds)
		if err != nil {
			return err
		}
		if in.Len() > mostSamples {
			f.Note(fmt.Sprintf("Thinned: measured on %s of %s.", thousands(mostSamples), sheet.Count(in.Len(), "sample")))
			if in, err = in.Subset(thin(in.Len(), mostSamples)...); err != nil {
				return err
			}
		}
		winners, err := m.Assign(in)
		if err != nil {
			return err
		}
		scores, err := nnlib.Silhouettes(in, winners)
		if err != nil {
			return err
		}
		byUnit := map[int][]float64{}
		for i, j := range winners {
			byUnit[j] = append(byUnit[j], scores[i])
		}
		f.x, f.y = axis{label: "silhouette"}, axis{label: "samples, by cluster", hidden: true, down: true}
		f.size = vg.Point{X: 280, Y: 210}
		top, gap := 0.0, float64(len(scores))/8/float64(len(byUnit))
		for _, j := range slices.Sorted(maps.Keys(byUnit)) {
			f.addProfile(j, byUnit[j], top, len(byUnit) <= mostNamedUnits)
			top += float64(len(byUnit[j])) + gap
		}
		f.x.add(-0.1, 1)
		mean := stat.Mean(scores, nil)
		f.add(func(p *pen) {
			p.line(stroke{ink, 1, dashed}, p.crossing(point{1, 0}, mean)...)
			p.label(ink, point{mean, top - gap}, vg.Point{X: 1}, "mean "+short(mean))
		})
		return nil
	})
}

// addProfile draws one cluster's scores as bars that touch, the longest first.
func (f *Figure) addProfile(unit int, scores []float64, top float64, named bool) {
	slices.Sort(scores)
	slices.Reverse(scores)
	outline := []point{{0, top}}
	for i, s := range scores {
		outline = append(outline, point{s, top + float64(i)}, point{s, top + float64(i+1)})
	}
	outline = append(outline, point{0, top + float64(len(scores))})
	f.add(func(p *pen) {
		p.fill(mix(hue(max(unit, 0)), white, 0.25), p.straighten(outline))
		if named {
			p.text(aligned(keyText, text.XRight, text.YCenter), point{-0.015, top + float64(len(scores))/2}, strconv.Itoa(unit+1))
		}
	}, outline...)
}
