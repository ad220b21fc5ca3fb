package chart

import "math"

// Point is a place in the data's coordinates. A vg.Point is a place on the page.
type Point struct{ X, Y float64 }

// Plus returns p + q.
func (p Point) Plus(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Minus returns p − q.
func (p Point) Minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns k·p.
func (p Point) Times(k float64) Point { return Point{p.X * k, p.Y * k} }

// Midpoint returns the point halfway from a to b.
func Midpoint(a, b Point) Point { return a.Plus(b).Times(0.5) }

// Heading returns the unit vector at an angle in degrees.
func Heading(degrees float64) Point {
	sin, cos := math.Sincos(math.Mod(degrees, 360) * math.Pi / 180)
	return Point{cos, sin}
}

// Rectangle returns the four corners, from a by way of b.
func Rectangle(a, b Point) []Point { return []Point{a, {b.X, a.Y}, b, {a.X, b.Y}} }

// Ellipse returns a loop round the centre.
func Ellipse(centre Point, halfWidth, halfHeight float64) []Point {
	loop := make([]Point, 72)
	for i := range loop {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(loop)))
		loop[i] = centre.Plus(Point{halfWidth * cos, halfHeight * sin})
	}
	return loop
}

// Towards returns the point at the given distance from a, on the way to b.
func Towards(a, b Point, distance float64) Point {
	way := b.Minus(a)
	return a.Plus(way.Times(distance / math.Hypot(way.X, way.Y)))
}

// Curve returns points along the parabola from a to b that bends towards via.
func Curve(a, via, b Point) []Point {
	const steps = 16
	points := make([]Point, steps+1)
	for i := range points {
		t := float64(i) / steps
		points[i] = a.Times((1 - t) * (1 - t)).Plus(via.Times(2 * t * (1 - t))).Plus(b.Times(t * t))
	}
	return points
}

// Sector returns a slice of a disc, from an angle and clockwise through another, both in degrees.
func Sector(centre Point, radius, from, sweep float64) []Point {
	loop, steps := []Point{centre}, 1+int(sweep/10)
	for i := range steps + 1 {
		loop = append(loop, centre.Plus(Heading(from-sweep*float64(i)/float64(steps)).Times(radius)))
	}
	return loop
}
