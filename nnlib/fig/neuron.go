package fig

import (
	"math/rand/v2"

	"gonum.org/v1/plot/text"

	"github.com/nnlab-go/nnlab/internal/exact"
)

var cellFill, cellRim, otherCell = rgb(0xf6cf8b), rgb(0xa8701a), rgb(0x9cc7e4)

// Neuron is a labelled sketch of a biological neuron.
func Neuron() *Figure {
	return build("a biological neuron", func(f *Figure) error {
		f.addSketch(point{-135, -122}, point{385, 122}, func(s sketch) {
			axon := curve(point{20, -4}, point{130, -42}, point{250, -4})
			limbs := []limb{{axon, 6, 4.5}, {[]point{{0, 0}, axon[1], axon[2]}, 30, 6}}
			random := exact.Rand(7)
			for _, degrees := range []float64{62, 112, 160, 205, 252, 296} {
				limbs = append(limbs, limb{[]point{{}, heading(degrees).times(22), heading(degrees).times(36)}, 30, 6})
				limbs = branch(limbs, random, heading(degrees).times(35), degrees, 24, 6.5, 3)
			}
			var boutons []point
			for _, y := range []float64{44, 16, -14, -42} {
				end := point{317.5 + y*y/229, y}
				boutons = append(boutons, end)
				limbs = append(limbs, limb{curve(axon[len(axon)-1], point{285, 6 + y/4}, end), 4.2, 2})
			}
			// Every outline goes under every filling, so that the parts join into one cell.
			for _, coat := range []struct {
				color rgba
				extra float64
			}{{cellRim, 0.9}, {cellFill, 0}} {
				for _, l := range limbs {
					s.fill(coat.color, l.outline(coat.extra))
				}
				s.fill(coat.color, ellipse(point{}, 25+coat.extra, 24+coat.extra))
				for _, at := range boutons {
					s.fill(coat.color, ellipse(at, 4.5+coat.extra, 4.5+coat.extra))
				}
			}
			s.fill(cellRim, ellipse(point{-2, 1}, 9, 8.5))
			s.fill(otherCell, limb{curve(point{366, 92}, point{292, 0}, point{366, -92}), 6, 9}.outline(0))

			callout := func(at, target point, words string) {
				s.link(stroke{ink, 0.6, solid}, towards(at, target, 19), target)
				s.write(10, ink, text.XCenter, at, words)
			}
			callout(point{-104, 104}, point{-56, 22}, "dendrites\n樹狀突")
			callout(point{88, 50}, point{16, 10}, "soma\n細胞體")
			callout(point{150, -74}, axon[9].minus(point{0, 3}), "axon\n軸突")
			callout(point{286, 92}, boutons[0].plus(point{5, 2}), "synapse\n突觸")
			s.write(9, gray, text.XCenter, point{328, -106}, "dendrite of\nthe next neuron")
			s.pointer(stroke{gray, 1.2, solid}, point{125, -4}, point{195, -1})
			s.write(9, gray, text.XCenter, point{158, 8}, "pulse")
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
		along := towards(point{}, l.spine[min(i+1, n-1)].minus(l.spine[max(i-1, 0)]), half)
		loop[i], loop[2*n-1-i] = at.plus(point{-along.y, along.x}), at.plus(point{along.y, -along.x})
	}
	return loop
}

// branch grows a dendrite that forks the given number of times.
func branch(limbs []limb, random *rand.Rand, from point, degrees, length, width float64, forks int) []limb {
	bend := degrees + exact.Uniform(random, -14, 14)
	via := from.plus(heading(degrees).times(length / 2))
	to := via.plus(heading(bend).times(length / 2))
	limbs = append(limbs, limb{curve(towards(from, via, -1), via, to), width, width * 0.6})
	for _, side := range []float64{-1, 1} {
		if forks > 1 {
			limbs = branch(limbs, random, to, bend+side*exact.Uniform(random, 16, 30), length*exact.Uniform(random, 0.8, 1.1), width*0.55, forks-1)
		}
	}
	return limbs
}

// ModelNeuron is a diagram of the McCulloch-Pitts neuron, with the part of a biological neuron
// that each piece stands for.
func ModelNeuron() *Figure {
	return build("the McCulloch-Pitts neuron", func(f *Figure) error {
		f.addSketch(point{-36, -112}, point{410, 86}, func(s sketch) {
			sum, line := point{150, 0}, stroke{ink, 1, solid}
			inputs := newRank(5, 4, point{}, point{0, -44})
			names := map[int]string{0: "₁", 1: "₂", 4: "ₙ"}
			for i, at := range inputs.places {
				s.pointer(stroke{blue, 1.2, solid}, at, towards(sum, at, 25))
				s.tag(mix(blue, ink, 0.3), at.plus(sum.minus(at).times(0.42)), "w"+names[inputs.units[i]])
			}
			s.rank(inputs, 13, inputFill, func(i int) string { return "x" + names[i] })
			s.pointer(line, point{150, 60}, point{150, 25})
			s.write(10, ink, text.XCenter, point{150, 70}, "threshold θ")
			s.pointer(line, sum, point{268, 0})
			s.node(sum, 24, unitFill, "Σ")
			s.write(9, ink, text.XCenter, point{220, 11}, "net = Σ wᵢxᵢ − θ")
			s.panel(point{268, -24}, point{326, 24}, unitFill, line)
			s.link(stroke{silver, 0.6, solid}, point{297, -18}, point{297, 19})
			s.link(stroke{red, 1.8, solid}, point{276, -11}, point{297, -11}, point{297, 12}, point{318, 12})
			s.write(10, ink, text.XCenter, point{297, 36}, "step f")
			s.pointer(line, point{326, 0}, point{362, 0})
			s.write(10, ink, text.XLeft, point{366, 0}, "y = f(net)")
			for _, part := range []struct {
				x     float64
				words string
			}{{0, "inputs\n(dendrites)"}, {66, "weights\n(synapses)"}, {222, "sum and threshold\n(soma)"}, {376, "output\n(axon)"}} {
				s.write(9, gray, text.XCenter, point{part.x, -99}, part.words)
			}
		})
		return nil
	})
}
