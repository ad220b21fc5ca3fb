package exercise

import (
	"context"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// KMeans asks for K-means to its end, with two centres and six samples. It takes three epochs, and no cluster is ever empty.
func KMeans(seed uint64) *Problem { return firstGood(seed, drawKMeans) }

func drawKMeans(d dice) *Problem {
	samples := d.points(6, 0, 8)
	start := samples[:2]
	p := &Problem{data: dataset(samples), wording: byEpochs}
	run, err := nnlib.KMeans{Init: nnlib.Given(start...)}.Trace(context.Background(), p.data, everyStep)
	if err != nil || len(run.Steps) != 3 {
		return nil
	}

	for _, s := range run.Steps {
		if len(s.Refills) > 0 || !inHalves(s.After...) {
			return nil
		}
		var clusters []float64
		for _, c := range s.Contests {
			if !isClear(c) {
				return nil
			}
			clusters = append(clusters, float64(c.Winner+1))
		}
		p.add(s,
			quantity{"the samples' clusters", clusters, "Each sample joins the nearer centre, as the last epoch left them. Clusters count from 1."},
			quantity{"the new centres", slices.Concat(s.After...), "Each is the mean of its cluster's samples, and c₁ comes first."})
	}
	p.question.Title = sheet.Say("K-means to the end")
	p.question.Add(sheet.Say("Divide these samples into two clusters:"), listed("x", samples, 3)...)
	p.question.Add(sheet.Say("Start with the centres at the first two samples,"), listed("c", start, 2)...)
	p.question.Add(sheet.Say("For each epoch give the cluster of every sample, then the two new centres. " +
		"Stop after the epoch in which no sample changes cluster."))
	return p
}
