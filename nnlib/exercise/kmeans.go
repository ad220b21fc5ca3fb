package exercise

import (
	"context"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// KMeans asks for K-means to its end, with two centres and six samples. It takes three epochs, and no cluster is
// ever empty. Its options are Samples, Inputs, Units and Epochs.
func KMeans(seed uint64, options ...Option) *Problem {
	defaults := settings{samples: 6, inputs: 2, units: 2, epochs: 3}
	return kind{name: "KMeans", defaults: defaults, write: writeKMeans}.make(seed, options)
}

func writeKMeans(d *Draft) bool {
	xs, k := d.points(d.set.count(samples), 0, 8), d.set.count(units)
	if len(xs) < k {
		return false
	}
	d.problem.data = dataset(xs)
	d.problem.wording = byEpochs
	run, err := nnlib.KMeans{Init: nnlib.Given(xs[:k]...)}.Trace(context.Background(), d.problem.data, everyStep)
	if err != nil || len(run.Steps) != d.set.count(epochs) {
		return false
	}

	for _, s := range run.Steps {
		var clusters []int
		for _, c := range s.Contests {
			if !isClear(c) || len(s.Refills) > 0 {
				return false
			}
			clusters = append(clusters, c.Winner+1)
		}
		d.want("the samples' clusters", clusters,
			"Each sample joins the nearest centre, as the last epoch left them. Clusters count from 1.")
		d.want("the new centres", s.After, "Each is the mean of its cluster's samples, and %v comes first.", centre+"_1")
		d.endWith(s)
	}
	if len(run.Steps) < 2 || !sameClusters(run.Steps[len(run.Steps)-2:]) || !d.isEasy() {
		return false
	}
	d.Title(sheet.Say("K-means to the end"))
	d.ask(say("Divide these samples into %d clusters:", k), listed(sample, xs)...)
	d.ask(say("Start with the centres at the first %d samples,", k), listed(centre, xs[:k])...)
	d.ask(say("For each epoch give the cluster of every sample, then the new centres. " +
		"Stop after the epoch in which no sample changes cluster."))
	return true
}

// sameClusters reports whether two epochs agree, so that the question's rule stops where the network did.
func sameClusters(last []nnlib.KMeansStep) bool {
	for i, c := range last[0].Contests {
		if c.Winner != last[1].Contests[i].Winner {
			return false
		}
	}
	return true
}
