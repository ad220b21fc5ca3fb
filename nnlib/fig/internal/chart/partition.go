package chart

import (
	"math"
)

// partition divides a rectangle of the plane among the answers of a function, and traces the
// borders between them. It asks on a coarse grid and then bisects each grid edge whose ends
// disagree, so a model draws its own regions, whatever its metric, from a few thousand samples.
type partition struct {
	nodes     []Point // row by row, with a ring of outside nodes lying on the rectangle's edge
	answers   []int
	across    int
	crossings map[edge]Point
}

// edge joins two neighbouring nodes.
type edge struct{ from, to int }

func (e edge) undirected() edge { return edge{min(e.from, e.to), max(e.from, e.to)} }

const outside = math.MinInt

// NewPartition divides the rectangle from low to high, starting from a grid of cols by rows cells.
func NewPartition(low, high Point, cols, rows int, ask func([]Point) ([]int, error)) (*partition, error) {
	p := &partition{across: cols + 3, crossings: map[edge]Point{}}
	// A slight, uneven shift keeps nodes off the origin, which has no direction, and off the
	// round-numbered borders of hand-set weights, where the last bit would decide.
	share := func(i, n int, shift float64) float64 { return (float64(min(max(i-1, 0), n)) + shift) / float64(n) }
	for r := range rows + 3 {
		for c := range p.across {
			p.nodes = append(p.nodes,
				Point{low.X + (high.X-low.X)*share(c, cols, 0.00137), low.Y + (high.Y-low.Y)*share(r, rows, 0.00291)})
		}
	}
	var err error
	p.answers, err = ask(p.nodes)
	if err != nil {
		return nil, err
	}
	for i := range p.answers {
		if r, c := i/p.across, i%p.across; r == 0 || c == 0 || r == rows+2 || c == cols+2 {
			p.answers[i] = outside
		}
	}

	var edges []edge
	var near, far, middles []Point
	for i := range p.nodes {
		for _, j := range [2]int{i + 1, i + p.across} {
			switch {
			case j >= len(p.nodes) || p.answers[i] == p.answers[j]:
			case p.answers[i] == outside || p.answers[j] == outside:
				p.crossings[edge{i, j}] = p.nodes[i]
			default:
				edges = append(edges, edge{i, j})
				near = append(near, p.nodes[i])
				far = append(far, p.nodes[j])
				middles = append(middles, Midpoint(p.nodes[i], p.nodes[j]))
			}
		}
	}
	const bisections = 6
	for round := 0; round < bisections && len(edges) > 0; round++ {
		answers, err := ask(middles)
		if err != nil {
			return nil, err
		}
		for k, e := range edges {
			if answers[k] == p.answers[e.from] {
				near[k] = middles[k]
			} else {
				far[k] = middles[k]
			}
			middles[k] = Midpoint(near[k], far[k])
		}
	}
	for k, e := range edges {
		p.crossings[e] = middles[k]
	}
	return p, nil
}

// Trace returns the closed loops round each answer's regions, which run with the region on their
// left, and the borders between regions, each once.
func (p *partition) Trace() (loops map[int][][]Point, borders [][]Point) {
	loops, done := map[int][][]Point{}, map[edge]bool{}
	for i, answer := range p.answers {
		e := edge{i, i + 1}
		if answer == outside || p.answers[i+1] == answer || done[e] {
			continue
		}
		loop, inBorder := []Point{p.crossings[e]}, false
		step := func(to Point, drawn bool) {
			if drawn && !inBorder {
				borders = append(borders, []Point{loop[len(loop)-1]})
			}
			inBorder = drawn
			if drawn {
				borders[len(borders)-1] = append(borders[len(borders)-1], to)
			}
			loop = append(loop, to)
		}
		for !done[e] {
			done[e] = true
			next, junction := p.follow(e)
			if junction != nil {
				step(*junction, p.answers[e.to] > answer) // the lower answer draws the border
			}
			step(p.crossings[next.undirected()], p.answers[next.to] > answer)
			e = next
		}
		loops[answer] = append(loops[answer], loop)
	}
	return loops, borders
}

// follow takes an edge that leads out of a region, and goes clockwise round the grid cell on
// its left to the next such edge. Where more than two borders meet in the cell, it also returns
// the point at which to join them.
func (p *partition) follow(e edge) (next edge, junction *Point) {
	left := map[int]int{1: p.across, p.across: -1, -1: -p.across, -p.across: 1}[e.to-e.from]
	corners := [5]int{e.from, e.from + left, e.to + left, e.to, e.from}
	var sum Point
	crossed := 0
	for k := range 4 {
		if side := (edge{corners[k], corners[k+1]}); p.answers[side.from] != p.answers[side.to] {
			if crossed == 0 {
				next = side
			}
			sum = sum.Plus(p.crossings[side.undirected()])
			crossed++
		}
	}
	if crossed > 2 {
		junction = new(sum.Times(1 / float64(crossed)))
	}
	return next, junction
}
