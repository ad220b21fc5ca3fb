package fig

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/nnlab/nnlib"
)

// Map is a trained self-organizing map of any kind.
type Map interface {
	nnlib.Clusterer
	Grid() nnlib.Grid
	GrayImage() *mat.Dense
	UMatrix() *mat.Dense
	FullUMatrix() *mat.Dense
	ComponentPlanes() []*mat.Dense
}

// Lattice draws a map's units among the samples, each joined to its neighbours on the lattice.
func Lattice(ds *nnlib.Dataset, m Map) *Figure {
	return withModel("the map's lattice over the samples", ds, m, func(f *Figure, in *nnlib.Dataset) error {
		units, err := f.place("a unit", rowsOf(m.Weights())...)
		if err != nil {
			return err
		}
		f.addSamples(in, byClass(in, in.Classes()), 0.5)
		grid := m.Grid()
		fineness := vg.Length(min(max(math.Sqrt(100/float64(len(units))), 0.35), 1.3))
		f.add(func(p *pen) {
			p.dense(len(units) > mostVectorPoints)
			for _, thread := range threads(grid) {
				line := make([]point, len(thread))
				for i, j := range thread {
					line[i] = units[j]
				}
				p.line(stroke{ink, 0.8 * fineness * p.zoom(), solid}, line...)
			}
			p.marks(marker{color: ink, radius: 1.8 * fineness}, units...)
		}, units...)
		return nil
	})
}

// threads returns paths through a lattice that between them take every link once.
func threads(g nnlib.Grid) (all [][]int) {
	untaken := make([][]int, g.Len())
	for j := range untaken {
		untaken[j] = slices.DeleteFunc(g.Neighbors(j), func(k int) bool { return k <= j })
	}
	for first := range untaken {
		for len(untaken[first]) > 0 {
			thread := []int{first}
			for j := first; len(untaken[j]) > 0; j = thread[len(thread)-1] {
				thread, untaken[j] = append(thread, untaken[j][0]), untaken[j][1:]
			}
			all = append(all, thread)
		}
	}
	return all
}

// Positions draws the places of a double map's units in its plane. A unit's dot grows with the
// samples that it wins and, if they have labels, shows the class of most of them.
func Positions(ds *nnlib.Dataset, m *nnlib.DSOMModel) *Figure {
	return Trajectories(ds, []nnlib.Snapshot[*nnlib.DSOMModel]{{Model: m}})
}

// Trajectories is [Positions] for the last of the snapshots, with the track of each unit through them.
func Trajectories(ds *nnlib.Dataset, snapshots []nnlib.Snapshot[*nnlib.DSOMModel]) *Figure {
	return build("the positions of a double map's units", func(f *Figure) error {
		if len(snapshots) == 0 {
			return errNoSnapshots
		}
		last := snapshots[len(snapshots)-1].Model
		t, err := tallyOf(ds, last)
		if err != nil {
			return err
		}
		var tracks [][]point
		var places []point
		for _, s := range snapshots {
			if places, err = f.place("a position", rowsOf(s.Model.Positions())...); err != nil {
				return err
			}
			tracks = extend(tracks, places)
		}
		order, samples := t.pool(places), ds.Len()
		f.x.label, f.y.label, f.aspect = "position p₁", "position p₂", equal
		f.add(func(p *pen) {
			p.dense(len(tracks)*len(snapshots) > 10*mostVectorPoints)
			for _, track := range tracks {
				p.line(stroke{silver, 0.7, solid}, p.straighten(track)...)
				p.marks(marker{color: silver, radius: 1.2}, track[0])
			}
			for _, j := range order {
				dot := marker{color: gray, radius: 1.8, shape: ring}
				if t.hits[j] > 0 {
					dot = classMarker(t.majority(j), vg.Length(max(20*sqrt(t.hits[j])/sqrt(samples), 1.2)))
					dot.edged = dot.radius > 3 && dot.shape < ring
				}
				p.marks(dot, places[j])
			}
		}, point{0, 0}, point{1, 1})
		for class, name := range t.classes {
			f.explain(key{name: name, marker: classMarker(class, 3)})
		}
		f.explain(key{name: "wins no sample", marker: marker{color: gray, radius: 2, shape: ring}})
		f.Note("A dot's area shows how many samples the units there win.")
		return nil
	})
}

// tally counts the samples that each unit of a model wins.
type tally struct {
	hits    []int
	classes []string
	byClass []map[int]int // for each unit, if the samples have labels
}

func tallyOf(ds *nnlib.Dataset, m nnlib.Clusterer) (t tally, err error) {
	in, err := nnlib.Inputs(m, ds)
	if err != nil {
		return t, err
	}
	winners, err := m.Assign(in)
	if err != nil {
		return t, err
	}
	units, _ := m.Weights().Dims()
	t = tally{make([]int, units), in.Classes(), make([]map[int]int, units)}
	classOf := indicesIn(t.classes, in.Labels)
	for i, j := range winners {
		if t.hits[j]++; t.byClass[j] == nil {
			t.byClass[j] = map[int]int{}
		}
		if len(in.Labels) > 0 {
			t.byClass[j][classOf[i]]++
		}
	}
	return t, nil
}

// majority returns the commonest class among a unit's samples, and the lowest of several.
func (t tally) majority(j int) (best int) {
	for class, n := range t.byClass[j] {
		if most := t.byClass[j][best]; n > most || n == most && class < best {
			best = class
		}
	}
	return best
}

// pool gives the samples of units that have met to the one of them with most, since one dot
// would hide the others. It returns the units that are left, those with most samples first.
func (t tally) pool(places []point) (left []int) {
	const met = 0.02
	order := thin(len(t.hits), len(t.hits))
	mostFirst := func(j, k int) int { return t.hits[k] - t.hits[j] }
	slices.SortStableFunc(order, mostFirst)
	for _, j := range order {
		i := slices.IndexFunc(left, func(k int) bool { return math.Hypot(places[j].x-places[k].x, places[j].y-places[k].y) < met })
		if i < 0 {
			left = append(left, j)
			continue
		}
		t.hits[left[i]] += t.hits[j]
		for class, n := range t.byClass[j] {
			t.byClass[left[i]][class] += n
		}
	}
	slices.SortStableFunc(left, mostFirst)
	return left
}
