package canvas

import (
	"image"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"
)

// outline is a path on the recording grid.
type outline []segment

// segment is one command of an outline, named by its letter in SVG.
type segment struct {
	verb   byte
	points [3]image.Point
}

// used returns the points that the segment's verb takes. The last is where it ends.
func (s *segment) used() []image.Point {
	switch s.verb {
	case 'z':
		return nil
	case 'q':
		return s.points[:2]
	case 'c':
		return s.points[:3]
	}
	return s.points[:1]
}

// trace maps a path onto the recording grid.
func trace(path vg.Path, m matrix) outline {
	o := make(outline, 0, len(path))
	add := func(verb byte, points ...vg.Point) {
		if len(o) == 0 && verb != 'm' {
			if verb == 'z' {
				return
			}
			verb = 'm'
			points = points[len(points)-1:]
		}
		s := segment{verb: verb}
		for i, p := range points {
			s.points[i] = m.apply(p)
		}
		if verb != 'l' || o[len(o)-1].verb == 'q' || o[len(o)-1].verb == 'c' || s.points[0] != o[len(o)-1].points[0] {
			o = append(o, s)
		}
	}
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			add('m', part.Pos)
		case vg.LineComp:
			add('l', part.Pos)
		case vg.CurveComp:
			if len(part.Control) == 1 {
				add('q', part.Control[0], part.Pos)
			} else {
				add('c', part.Control[0], part.Control[1], part.Pos)
			}
		case vg.ArcComp:
			traceArc(part, add)
		case vg.CloseComp:
			add('z')
		}
	}
	return o
}

// traceArc writes an arc as cubic curves of at most a quarter turn each.
func traceArc(arc vg.PathComp, add func(byte, ...vg.Point)) {
	sweep := min(max(arc.Angle, -2*math.Pi), 2*math.Pi)
	pieces := int(math.Ceil(math.Abs(sweep)/(math.Pi/2) - 1e-9))
	at := func(angle, along float64) vg.Point {
		sin, cos := math.Sincos(angle)
		return arc.Pos.Add(vg.Point{X: vg.Length(cos - along*sin), Y: vg.Length(sin + along*cos)}.Scale(arc.Radius))
	}
	add('l', at(arc.Start, 0))
	for i := range pieces {
		step := sweep / float64(pieces)
		from, handle := arc.Start+float64(i)*step, 4.0/3*math.Tan(step/4)
		add('c', at(from, handle), at(from+step, -handle), at(from+step, 0))
	}
}

// appendSVG writes the outline as path data, each point relative to the last to keep numbers short.
func (o outline) appendSVG(b []byte) []byte {
	var at, start image.Point
	var last byte
	for i, s := range o {
		verb, points := s.verb, s.used()
		if i == 0 {
			verb = 'M'
		}
		if verb != last || verb == 'm' {
			b = append(b, verb)
		}
		last = verb
		for _, p := range points {
			b = appendNumber(appendNumber(b, p.X-at.X), p.Y-at.Y)
		}
		if verb == 'z' {
			at = start
			continue
		}
		at = points[len(points)-1]
		if s.verb == 'm' {
			start = at
		}
	}
	return b
}

func appendNumber(b []byte, n int) []byte {
	if last := b[len(b)-1]; n >= 0 && last >= '0' && last <= '9' {
		b = append(b, ' ')
	}
	return strconv.AppendInt(b, int64(n), 10)
}

// polylines maps the outline's points with to, and calls visit with each subpath in straight pieces.
func (o outline) polylines(to func(image.Point) image.Point, visit func([]image.Point)) {
	var line []image.Point
	for _, s := range o {
		switch s.verb {
		case 'm':
			if len(line) > 0 {
				visit(line)
			}
			line = append(line[:0], to(s.points[0]))
		case 'l':
			line = append(line, to(s.points[0]))
		case 'z':
			line = append(line, line[0])
		default:
			controls := append(make([]image.Point, 0, 4), line[len(line)-1])
			for _, p := range s.used() {
				controls = append(controls, to(p))
			}
			line = appendCurve(line, controls)
		}
	}
	if len(line) > 0 {
		visit(line)
	}
}

// appendCurve follows a Bézier curve by de Casteljau's rule, in whole numbers.
func appendCurve(line, controls []image.Point) []image.Point {
	chord := controls[len(controls)-1].Sub(controls[0])
	steps := min(3+max(chord.X, -chord.X, chord.Y, -chord.Y)/(3*subpixels), 32)
	for t := 1; t <= steps; t++ {
		var p [4]image.Point
		divisor := 1
		for n := copy(p[:], controls) - 1; n > 0; n-- {
			for i := range n {
				p[i] = p[i].Mul(steps - t).Add(p[i+1].Mul(t))
			}
			divisor *= steps
		}
		line = append(line, p[0].Div(divisor))
	}
	return line
}

// bounds returns a box that holds the outline.
func (o outline) bounds() image.Rectangle {
	var box image.Rectangle
	for _, s := range o {
		for _, p := range s.used() {
			box = box.Union(image.Rectangle{Min: p, Max: p}.Inset(-1))
		}
	}
	return box
}
