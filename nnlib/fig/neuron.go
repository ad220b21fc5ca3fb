package fig

import (
	"math/rand/v2"

	"gonum.org/v1/plot/text"

	"github.com/nnlab-go/nnlab/internal/base/exact"
	"github.com/nnlab-go/nnlab/nnlib/fig/internal/chart"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

var cellFill, cellRim, otherCell = chart.RGB(0xf6cf8b), chart.RGB(0xa8701a), chart.RGB(0x9cc7e4)

// Neuron is a labelled sketch of a biological neuron.
func Neuron() *Figure {
	return build("a biological neuron", func(f *chart.Figure) error {
		addSketch(f, pt(-135, -122), pt(385, 122), func(s sketch) {
			axon := chart.Curve(pt(20, -4), pt(130, -42), pt(250, -4))
			limbs := []limb{{axon, 6, 4.5}, {[]point{pt(0, 0), axon[1], axon[2]}, 30, 6}}
			random := exact.Rand(7)
			for _, degrees := range []float64{62, 112, 160, 205, 252, 296} {
				limbs = append(limbs,
					limb{[]point{{}, chart.Heading(degrees).Times(22), chart.Heading(degrees).Times(36)}, 30, 6})
				limbs = branch(limbs, random, chart.Heading(degrees).Times(35), degrees, 24, 6.5, 3)
			}
			var boutons []point
			for _, y := range []float64{44, 16, -14, -42} {
				end := pt(317.5+y*y/229, y)
				boutons = append(boutons, end)
				limbs = append(limbs, limb{chart.Curve(axon[len(axon)-1], pt(285, 6+y/4), end), 4.2, 2})
			}
			// Every outline goes under every filling, so that the parts join into one cell.
			for _, coat := range []struct {
				color chart.Color
				extra float64
			}{{cellRim, 0.9}, {cellFill, 0}} {
				for _, l := range limbs {
					s.Paint(coat.color, l.outline(coat.extra))
				}
				s.Paint(coat.color, chart.Ellipse(point{}, 25+coat.extra, 24+coat.extra))
				for _, at := range boutons {
					s.Paint(coat.color, chart.Ellipse(at, 4.5+coat.extra, 4.5+coat.extra))
				}
			}
			s.Paint(cellRim, chart.Ellipse(pt(-2, 1), 9, 8.5))
			s.Paint(otherCell, limb{chart.Curve(pt(366, 92), pt(292, 0), pt(366, -92)), 6, 9}.outline(0))

			callout := func(at, target point, words sheet.Message) {
				s.link(chart.Line(chart.Ink, 0.6), chart.Towards(at, target, 19), target)
				s.write(10, chart.Ink, text.XCenter, at, sheet.Say(words))
			}
			callout(pt(-104, 104), pt(-56, 22), "dendrites\n樹狀突")
			callout(pt(88, 50), pt(16, 10), "soma\n細胞體")
			callout(pt(150, -74), axon[9].Minus(pt(0, 3)), "axon\n軸突")
			callout(pt(286, 92), boutons[0].Plus(pt(5, 2)), "synapse\n突觸")
			s.write(9, chart.Gray, text.XCenter, pt(328, -106), sheet.Say("dendrite of\nthe next neuron"))
			s.pointer(chart.Line(chart.Gray, 1.2), pt(125, -4), pt(195, -1))
			s.write(9, chart.Gray, text.XCenter, pt(158, 8), sheet.Say("pulse"))
		})
		return nil
	})
}

// limb is a tapering part of a cell.
type limb struct {
	spine       []point
	first, last float64 // its widths
}

func (l limb) outline(extra float64) []point {
	n := len(l.spine)
	loop := make([]point, 2*n)
	for i, at := range l.spine {
		half := (l.first+(l.last-l.first)*float64(i)/float64(n-1))/2 + extra
		along := chart.Towards(point{}, l.spine[min(i+1, n-1)].Minus(l.spine[max(i-1, 0)]), half)
		loop[i] = at.Plus(pt(-along.Y, along.X))
		loop[2*n-1-i] = at.Plus(pt(along.Y, -along.X))
	}
	return loop
}

// branch grows a dendrite that forks the given number of times.
func branch(limbs []limb, random *rand.Rand, from point, degrees, length, width float64, forks int) []limb {
	bend := degrees + exact.Uniform(random, -14, 14)
	via := from.Plus(chart.Heading(degrees).Times(length / 2))
	to := via.Plus(chart.Heading(bend).Times(length / 2))
	limbs = append(limbs, limb{chart.Curve(chart.Towards(from, via, -1), via, to), width, width * 0.6})
	for _, side := range []float64{-1, 1} {
		if forks > 1 {
			limbs = branch(limbs, random, to, bend+side*exact.Uniform(random, 16, 30),
				length*exact.Uniform(random, 0.8, 1.1), width*0.55, forks-1)
		}
	}
	return limbs
}

// ModelNeuron is a diagram of the McCulloch-Pitts neuron, with the part of a biological neuron
// that each piece stands for.
func ModelNeuron() *Figure {
	return build("the McCulloch-Pitts neuron", func(f *chart.Figure) error {
		addSketch(f, pt(-36, -112), pt(410, 86), func(s sketch) {
			sum, line := pt(150, 0), chart.Line(chart.Ink, 1)
			inputs := newRank(5, 4, point{}, pt(0, -44))
			names := map[int]string{0: "₁", 1: "₂", 4: "ₙ"}
			for i, at := range inputs.places {
				s.pointer(chart.Line(chart.Blue, 1.2), at, chart.Towards(sum, at, 25))
				s.tag(chart.Mix(chart.Blue, chart.Ink, 0.3), at.Plus(sum.Minus(at).Times(0.42)),
					sheet.Symbols("w")+names[inputs.units[i]])
			}
			s.rank(inputs, 13, inputFill, func(i int) string { return sheet.Symbols("x") + names[i] })
			s.pointer(line, pt(150, 60), pt(150, 25))
			s.write(10, chart.Ink, text.XCenter, pt(150, 70), sheet.Say("threshold θ"))
			s.pointer(line, sum, pt(268, 0))
			s.node(sum, 24, unitFill, "Σ")
			s.write(9, chart.Ink, text.XCenter, pt(220, 11), sheet.Symbols("net = Σ wᵢxᵢ − θ"))
			s.panel(pt(268, -24), pt(326, 24), unitFill, line)
			s.link(chart.Line(chart.Silver, 0.6), pt(297, -18), pt(297, 19))
			s.link(chart.Line(chart.Red, 1.8), pt(276, -11), pt(297, -11), pt(297, 12), pt(318, 12))
			s.write(10, chart.Ink, text.XCenter, pt(297, 36), sheet.Say("step f"))
			s.pointer(line, pt(326, 0), pt(362, 0))
			s.write(10, chart.Ink, text.XLeft, pt(366, 0), sheet.Symbols("y = f(net)"))
			for _, part := range []struct {
				x     float64
				words sheet.Message
			}{{0, "inputs\n(dendrites)"}, {66, "weights\n(synapses)"}, {222, "sum and threshold\n(soma)"},
				{376, "output\n(axon)"}} {
				s.write(9, chart.Gray, text.XCenter, pt(part.x, -99), sheet.Say(part.words))
			}
		})
		return nil
	})
}
