package nnlib

import (
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// KMeansStep records one epoch of K-means.
type KMeansStep struct {
	Moment
	// Clusters has the cluster of each sample, and Changed counts those that are new.
	Clusters []int
	Changed  int
	// SquaredError is measured to the centres in Before.
	SquaredError float64
	// Refills has the samples that were handed to empty clusters.
	Refills []Refill
	// Sizes and Sums give each centre in After as a mean.
	Sizes               []int
	Before, Sums, After [][]float64
	// Counts is nil unless the data has gaps. It then takes the place of Sizes, with a count for each column.
	Counts [][]float64 `json:",omitempty"`
	// Contests has each sample's distances, if there are twelve samples or fewer.
	Contests []Contest
}

// Refill records that a cluster was left empty, and took the sample that lay farthest from its own centre.
type Refill struct{ Unit, Row int }

func (k *kmeans) Record(n, i int) (KMeansStep, error) {
	s, err := recordStep(k, n, i, &k.record)
	s.Refills = k.refills
	s.After = k.Weights().Split()
	for j := range k.recipe.K {
		s.Sizes = append(s.Sizes, k.clusters.Size(j))
		s.Sums = append(s.Sums, slices.Clone(k.clusters.Sum(j)))
		if k.plan.gaps {
			s.Counts = append(s.Counts, slices.Clone(k.clusters.Counts(j)))
		}
	}
	return s, err
}

// addClusters records the samples as they have just been assigned.
func (s *KMeansStep) addClusters(k *kmeans) {
	if s == nil {
		return
	}
	s.Changed = k.changed
	s.Before = k.Weights().Split()
	s.SquaredError = rows.Sum(k.costs(Euclidean))
	s.Clusters = make([]int, k.plan.x.N)
	for i := range s.Clusters {
		s.Clusters[i] = k.clusters.Owner(i)
		if len(s.Clusters) <= mostLines {
			s.Contests = append(s.Contests, k.centres.contest(k.plan.x.Row(i), s.Clusters[i]))
		}
	}
}

// Explain writes the epoch as a worked solution.
func (s KMeansStep) Explain() sheet.Solution {
	out := s.solution()
	var centres, means []sheet.Formula
	for j := range min(len(s.Before), mostLines) {
		centres = append(centres, sheet.Math(`\mathbf{c}_{%d} = %v`, j+1, s.Before[j]))
		count := sheet.Math(`%d`, s.Sizes[j])
		if s.Counts != nil {
			count = sheet.Math(`%v`, s.Counts[j])
		}
		mean := sheet.Math(`\mathbf{c}_{%d} \leftarrow \frac{%v}{%s}`, j+1, s.Sums[j], count)
		means = append(means, equals(mean, s.After[j])...)
	}
	if len(s.Before) > mostLines {
		out.Add(sheet.Say("The first %d of the %d centres stand at:", mostLines, len(s.Before)), centres...)
	} else {
		out.Add(sheet.Say("The centres stand at:"), centres...)
	}
	s.explainContests(&out)
	var changed string
	if s.Epoch > 1 {
		changed = sheet.Say("%v {sample|samples} changed cluster.", s.Changed)
	}
	total := sheet.Say("The squared error is %v.", s.SquaredError)
	if s.Counts != nil {
		total = sheet.Say("The squared error is %v, with that of each sample scaled by columns/measured.",
			s.SquaredError)
	}
	out.Add(sheet.Sentences(changed, total))
	for _, r := range s.Refills {
		out.Add(sheet.Say("Cluster %d is empty, so it takes sample %d, which lies farthest from its own centre.",
			r.Unit+1, r.Row+1))
	}
	rule := sheet.Say("Move each centre to the sum of its samples over their number.")
	out.Add(sheet.Sentences(rule, columnByColumn(s.Counts)), means...)
	return out
}

// columnByColumn says how a mean is taken round gaps, if there are totals for each column.
func columnByColumn(totals [][]float64) string {
	if totals == nil {
		return ""
	}
	return sheet.Say("Divide column by column, since each counts only the samples that have it. " +
		"Where none has, the weight stays.")
}

func (s KMeansStep) explainContests(out *sheet.Solution) {
	if len(s.Contests) == 0 {
		out.Add(sheet.Say("Give each sample to its nearest centre."))
		return
	}
	var samples []sheet.Formula
	for i, c := range s.Contests {
		cluster := sheet.Say("cluster %d", c.Winner+1)
		if len(c.tied()) > 1 {
			cluster = sheet.Say("a tie, so the first: cluster %d", c.Winner+1)
		}
		score := optionName(c.Metric, []string{"d^2", `\cos`, `\mathbf{x} \cdot \mathbf{c}`, "d"})
		if c.Gaps != nil {
			cluster = sheet.Say("%s, without {3:column|columns} %s", cluster, unitList(c.Gaps), len(c.Gaps))
		}
		samples = append(samples, sheet.Math(`\mathbf{x}_{%d} = %v:\quad %s = %v \Rightarrow %s`,
			i+1, c.measured(c.X), score, c.Scores, words(cluster)))
	}
	out.Add(sheet.Say("Measure each sample against every centre, and give it to the nearest."), samples...)
}

func (s KMeansStep) cells() []cell {
	cells := s.row(
		cell{sheet.Say("changed"), s.Changed},
		cell{sheet.Say("squared error"), s.SquaredError},
		cell{sheet.Say("sizes"), asVector(s.Sizes)},
		cell{sheet.Say("refilled"), len(s.Refills)},
	)
	for j := 0; j < len(s.After) && len(s.After) <= mostTerms; j++ {
		cells = append(cells, cell{sheet.Say("new c%d", j+1), s.After[j]})
	}
	return cells
}
