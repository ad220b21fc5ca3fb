package fig

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Series is a named sequence of values.
type Series struct {
	// Name goes in the legend.
	Name string
	// X gives the place of each value. Nil means 1, 2, ….
	X []float64
	// Y holds the values. A NaN leaves a gap.
	Y []float64
}

// Function samples y = f(x) finely from one x to another, for [Lines].
// It leaves a gap where f is infinite, as 1/x is at 0.
func Function(name string, from, to float64, f func(x float64) float64) Series {
	const steps = 400
	s := Series{Name: name}
	for i := range steps + 1 {
		x := from + float64((to-from)*(float64(i)/steps))
		if s.X = append(s.X, x); f == nil {
			continue // a series with no Y, which the figure refuses
		}
		y := f(x)
		if math.IsInf(y, 0) {
			y = math.NaN()
		}
		s.Y = append(s.Y, y)
	}
	return s
}

// points checks the series and pairs its values with their places.
func (s Series) points() ([]point, error) {
	what := fmt.Sprintf("series %q", s.Name)
	if len(s.X) > 0 && s.Y == nil {
		return nil, fmt.Errorf("%s has no Y values: its Y, or its function, is nil", what)
	}
	if s.X != nil && len(s.X) != len(s.Y) {
		return nil, fmt.Errorf("%s has %d X values and %d Y values", what, len(s.X), len(s.Y))
	}
	points, known := make([]point, len(s.Y)), slices.Clone(s.Y)
	for i, y := range s.Y {
		points[i] = point{float64(i + 1), y}
		if s.X != nil {
			points[i].x = s.X[i]
		}
		if math.IsNaN(y) {
			known[i] = 0
		}
	}
	return points, cmp.Or(checkValues(what+"'s X", s.X...), checkValues(what, known...))
}

// Lines draws each series as a curve with its own colour and dashes. The points of a short
// series are marked.
func Lines(series ...Series) *Figure {
	return build("a line chart", func(f *Figure) error {
		f.x.label, f.y.label, f.x.whole, f.y.whole = "x", "y", true, true
		f.add(gridLines)
		for _, s := range series {
			if err := f.addSeries(s); err != nil {
				return err
			}
		}
		if len(series) == 1 && series[0].Name != "" {
			f.y.label, f.keys = series[0].Name, nil
		}
		return nil
	})
}

// Line adds a curve to a figure. A nil x means 1, 2, ….
func (f *Figure) Line(name string, x, y []float64) *Figure {
	return f.each(func(f *Figure) { f.fail(f.addSeries(Series{name, x, y})) })
}

func (f *Figure) addSeries(s Series) error {
	const mostMarked = 30
	points, err := s.points()
	if err != nil {
		return err
	}
	i := f.nextStyle()
	k := key{name: s.Name, stroke: stroke{hue(i), 1.4, i}}
	if len(points) <= mostMarked {
		k.marker = classMarker(i, 2.4)
	}
	for _, p := range points {
		f.x.whole = f.x.whole && p.x == math.Trunc(p.x)
		if !math.IsNaN(p.y) {
			f.y.whole = f.y.whole && p.y == math.Trunc(p.y)
			f.include(p)
		}
	}
	f.explain(k)
	f.add(func(p *pen) {
		shown := p.envelope(points)
		p.dense(len(shown) > 10*mostVectorPoints)
		p.line(stroke{k.stroke.color, k.stroke.width * p.zoom(), k.stroke.dash}, shown...)
		p.marks(k.marker, shown...)
	})
	return nil
}

func (f *Figure) nextStyle() int {
	f.series++
	return f.series - 1
}

// envelope keeps, of each stretch of a curve that is under half a point wide, the lowest and the
// highest point. The picture stays the same, however long the curve is.
func (p *pen) envelope(points []point) (kept []point) {
	if len(points) <= mostVectorPoints {
		return points
	}
	for from := 0; from < len(points); {
		low, high, to := from, from, from+1
		for left := p.at(points[from]).X; to < len(points) && !math.IsNaN(points[to].y+points[from].y); to++ {
			if gap := p.at(points[to]).X - left; !(gap < 0.5 && gap > -0.5) {
				break
			}
			if points[to].y < points[low].y {
				low = to
			} else if points[to].y > points[high].y {
				high = to
			}
		}
		for _, i := range slices.Compact([]int{min(low, high), max(low, high)}) {
			kept = append(kept, points[i])
		}
		from = to
	}
	return append(kept, points[len(points)-1])
}

func gridLines(p *pen) {
	low, high := p.corners()
	marks := p.plot.Y.Tick.Marker
	if t, ok := marks.(ticker); ok {
		t.unnumbered = false
		marks = t
	}
	for _, tick := range marks.Ticks(low.y, high.y) {
		if !tick.IsMinor() {
			p.line(stroke{color: faint, width: 0.5}, point{low.x, tick.Value}, point{high.x, tick.Value})
		}
	}
}

// Bars draws a group of bars for each name, with one bar from each series. Nil names number the groups.
func Bars(names []string, series ...Series) *Figure {
	return build("a bar chart", func(f *Figure) error {
		const mostBars = 5000
		if len(series) == 0 {
			return errors.New("a bar chart needs at least one series")
		}
		groups := cmp.Or(len(names), len(series[0].Y))
		if groups*len(series) > mostBars {
			return fmt.Errorf("%d bars are too many to tell apart (the limit is %d): use Lines or Histogram", groups*len(series), mostBars)
		}
		f.x = axis{names: slices.Clone(names), whole: true, tight: true}
		f.y = axis{fromZero: true, whole: true}
		f.size = vg.Point{X: min(max(vg.Length(groups*(14+22*len(series))), 200), 420), Y: 170}
		for _, name := range names { // wide enough, if the page allows, for names to stand level
			for word := range strings.FieldsSeq(name) {
				f.size.X = max(f.size.X, min((tickText.Width(word)+8)*vg.Length(groups), 460))
			}
		}
		f.add(gridLines, point{0.4, 0}, point{float64(groups) + 0.6, 0})
		for _, s := range series {
			if len(s.Y) != groups {
				return fmt.Errorf("series %q has %d values for %d groups of bars", s.Name, len(s.Y), groups)
			}
			if err := checkValues(fmt.Sprintf("series %q", s.Name), s.Y...); err != nil {
				return err
			}
			f.addBars(s.Name, slices.Clone(s.Y), len(series))
		}
		if len(series) == 1 {
			f.y.label, f.keys = series[0].Name, nil
		}
		return nil
	})
}

// addBars draws the next of several series of bars. They differ in lightness as well as in hue.
func (f *Figure) addBars(name string, values []float64, of int) {
	i := f.nextStyle()
	fill, width := mix(hue(i), white, []float64{0.1, 0.55, 0.3, 0.75}[i%4]), 0.78/float64(of)
	f.explain(key{name: name, patch: fill})
	for _, v := range values {
		f.y.whole = f.y.whole && v == math.Trunc(v)
		f.y.add(v, v*1.05) // with room for its number
	}
	f.add(func(p *pen) {
		style := sans(7.5, ink)
		labelled := !slices.ContainsFunc(values, func(v float64) bool { return style.Width(short(v)) > p.unit()*vg.Length(width)+1 })
		for group, v := range values {
			left := float64(group+1) + width*(float64(i)-float64(of)/2)
			p.bar(fill, left, left+width, v)
			if side := text.YBottom; labelled {
				if v < 0 {
					side = text.YTop
				}
				p.text(aligned(style, text.XCenter, side), point{left + width/2, v}, short(v))
			}
		}
	})
}

// Histogram counts the values in bins of equal width. With bins 0 it chooses their number.
func Histogram(values []float64, bins int) *Figure {
	return build("a histogram", func(f *Figure) error {
		const mostBins = 1000
		if bins < 0 || bins > mostBins {
			return fmt.Errorf("a histogram has from 1 to %d bins, not %d", mostBins, bins)
		}
		if err := checkValues("the histogram", values...); err != nil {
			return err
		}
		bins = cmp.Or(bins, min(1+int(2*math.Cbrt(float64(len(values)))), 60))
		f.x.add(values...)
		low, high := f.x.opened()
		width := (high - low) / float64(bins)
		counts := make([]float64, bins)
		for _, v := range values {
			counts[min(int((v-low)/width), bins-1)]++
		}
		f.x.label, f.y = "value", axis{label: "count", fromZero: true, whole: true}
		f.add(gridLines, point{low, 0}, point{high, slices.Max(counts)})
		fill := mix(hue(f.nextStyle()), white, 0.35)
		f.add(func(p *pen) {
			for i, count := range counts {
				p.bar(fill, low+width*(float64(i)+0.03), low+width*(float64(i)+0.97), count)
			}
		})
		return nil
	})
}
