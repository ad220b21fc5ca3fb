package exercise

import (
	"context"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// SOM asks for three steps of a chain of four units, whose neighbourhood shrinks to the winner in the last.
// Each step has another winner. Its options are Samples, Inputs, Units, Rate and Radius.
func SOM(seed uint64, options ...Option) *Problem {
	defaults := settings{samples: 3, inputs: 2, units: 4, learningRate: 0.5, radius: 1}
	return kind{name: "SOM", defaults: defaults, write: chain(nnlib.Bubble).write}.make(seed, options)
}

// GaussianSOM asks for two steps of a chain of three units with a Gaussian neighbourhood.
// It needs a calculator. Its options are those of SOM.
func GaussianSOM(seed uint64, options ...Option) *Problem {
	defaults := settings{samples: 2, inputs: 2, units: 3, learningRate: 0.5, radius: 1}
	gaussianSOM := kind{name: "GaussianSOM", defaults: defaults, grain: rough, write: chain(nnlib.Gaussian).write}
	return gaussianSOM.make(seed, options)
}

// UMatrix asks for the U-matrix and the grey image of a map of two rows of three units, which has a border.
// It needs a calculator. Its options are Rows, Units and Inputs, and its data are the weights.
func UMatrix(seed uint64, options ...Option) *Problem {
	defaults := settings{latticeRows: 2, units: 3, inputs: 2}
	return kind{name: "UMatrix", defaults: defaults, grain: rough, write: writeUMatrix}.make(seed, options)
}

// A chain is a kind of problem on a map of one row, with this neighbourhood.
type chain nnlib.Neighborhood

func (c chain) write(d *Draft) bool {
	start, xs, ok := d.startAndSamples(0, 8)
	if !ok {
		return false
	}
	rate, reach := d.set[learningRate], d.set[radius]
	radii, smooth := slices.Repeat([]float64{reach}, len(xs)), nnlib.Neighborhood(c) == nnlib.Gaussian
	if !smooth && len(xs) > 1 {
		radii[len(xs)-1] = 0
	}
	run, err := nnlib.SOM{
		Rows: 1, Cols: len(start), Steps: len(xs), Neighborhood: nnlib.Neighborhood(c),
		Rate: nnlib.Const(rate), Radius: nnlib.Values(radii...), Init: nnlib.Given(start...), Order: nnlib.InOrder,
	}.Trace(context.Background(), d.problem.data, everyStep)
	if err != nil {
		return false
	}

	weights, wins, updates := slices.Clone(start), make([]int, len(start)), 0
	for _, s := range run.Steps {
		if !isClear(s.Contest) {
			return false
		}
		for _, m := range s.Moves {
			weights[m.Unit] = m.After
		}
		updates += len(s.Moves)
		wins[s.Winner]++
		d.wantWinner(s.Contest)
		if smooth {
			d.want("the strengths", s.Strengths, "They are %v, with %v counted along the chain and not between the weights.",
				gaussian, apart)
			d.want("the weights of all the units", weights, "Each becomes %v.", weight+" + "+eta+`\,`+pull+toSample)
		} else {
			d.want("the weights of all the units", weights,
				"The winner and the units within the radius of it, counted along the chain, become %v. The others stay.", attracted)
		}
		d.endWith(s)
	}
	if !areEven(wins) || !d.isEasy() {
		return false
	}
	d.Work(updates)
	c.ask(d, start, xs)
	return true
}

func (c chain) ask(d *Draft, start, xs [][]float64) {
	rate, reach := is(eta, d.set[learningRate]), d.set[radius]
	task := say("For each step give the winner, then the weights of all the units.")
	d.Title(sheet.Say("Steps of a self-organizing map"))
	d.ask(say("Units 1 to %d form a chain, and start from", len(start)), listed(weight, start)...)
	switch {
	case nnlib.Neighborhood(c) == nnlib.Gaussian:
		d.Title(sheet.Say("A map with a Gaussian neighbourhood"))
		d.ask(say("A unit that is %v places along the chain from the winner has the strength %v, and learns at the rate %v. "+
			"Take %v and %v.", apart, gaussian, eta+`\,`+pull, rate, is(sigma, reach)))
		task = say("For each step give the winner, the strengths of all the units, and then their weights.")
	case len(xs) > 1:
		d.ask(say("Every unit within the radius of the winner learns at the rate %v. "+
			"The radius is %v, but 0 in the last step.", rate, reach))
	default:
		d.ask(say("Every unit within the radius of the winner learns at the rate %v. The radius is %v.", rate, reach))
	}
	d.ask(say("Present these samples in order:"), listed(sample, xs)...)
	d.ask(task)
}

func writeUMatrix(d *Draft) bool {
	height, width := d.set.count(latticeRows), d.set.count(units)
	border := int(d.Whole(1, width-1))
	var weights [][]float64
	for j := range height * width {
		low := 0
		if j%width >= border {
			low = 5
		}
		weights = append(weights, d.Vector(d.set.count(inputs), low, low+3))
	}
	d.problem.data = dataset(weights)
	d.problem.wording = byUnits
	recipe := nnlib.SOM{Rows: height, Cols: width, Steps: 1, Rate: nnlib.Const(0), Init: nnlib.Given(weights...)}
	m, err := recipe.Fit(context.Background(), d.problem.data)
	if err != nil {
		return false
	}

	means, largest := m.UMatrix().RawMatrix().Data, m.GrayImage().RawMatrix().Data
	for j, w := range weights {
		var distances []sheet.Formula
		for _, k := range m.Grid().Neighbors(j) {
			distance := rows.Distance(w, weights[k])
			if distance == 0 {
				return false
			}
			distances = append(distances, sheet.Math(`\|%v_{%d} - %[1]v_{%[3]d}\| = %v`, weight, j+1, k+1, distance))
		}
		d.open.working.AddProse(say("Find the distances to its neighbours. Their mean is %v, and the largest is %v.",
			means[j], largest[j]),
			inLines(distances, 3)...)
		d.want("the mean distance", means[j], "Take Euclidean distances between weights, not their squares, "+
			"and divide by the number of neighbours that this unit has.")
		d.want("the largest distance", largest[j],
			"Only the units above, below, to the left and to the right are neighbours.")
		d.EndStep()
	}
	d.Title(sheet.Say("The U-matrix and the grey image"))
	d.ask(say("The units of a trained map stand on the lattice as they do here. Neighbours share a side."),
		inLines(numbered(weight, weights), width)...)
	d.ask(say("For each unit give the mean Euclidean distance from its weights to those of its neighbours, " +
		"which is its entry in the U-matrix, and the largest, which is its entry in the grey image."))
	return true
}
