package nnlib

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nnlab-go/nnlab/nnlib/internal/nearest"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// prototypes is the result of LVQ's first stage. A class is an index into names.
type prototypes struct {
	points                 nearest.Rows
	names                  []string
	unitClass, sampleClass []int
	notes                  []string
}

func (r LVQ) prototypes(p *plan) (*prototypes, error) {
	classes, err := p.data.labeled()
	if err != nil {
		return nil, err
	}
	if r.K == 1 && (r.Rule == LVQ21 || r.Rule == LVQ3) {
		return nil, fmt.Errorf("the number of prototypes K is 1, but %v compares the two nearest prototypes", r.Rule)
	}
	if r.Classes != nil {
		return r.givenPrototypes(p, classes)
	}
	if r.K < len(classes) {
		return nil, fmt.Errorf("the number of prototypes K is %d, but must be at least %d, so that each class has a prototype", r.K, len(classes))
	}

	// 1. Cluster the samples, without looking at their labels.
	var clusters Clusterer
	if r.CompetitiveStart {
		clusters, err = Competitive{K: r.K, Init: r.Init, Order: r.Order, Seed: r.Seed}.Fit(p.ctx, p.data)
	} else {
		clusters, err = KMeans{K: r.K, Init: r.Init, Seed: r.Seed}.Fit(p.ctx, p.data)
	}
	if err != nil {
		return nil, err
	}
	winners, err := clusters.Assign(p.data)

	// 2. Give each prototype the class of most of its samples.
	s := &prototypes{points: view(clusters.Weights()), names: classes, sampleClass: classIndices(p.data.Labels, classes)}
	s.unitClass = vote(p.x, s.sampleClass, winners, s.points)
	for class := range classes {
		if !slices.Contains(s.unitClass, class) {
			s.handOver(p.x, winners, class)
		}
	}
	return s, err
}

func (r LVQ) givenPrototypes(p *plan, classes []string) (*prototypes, error) {
	if r.Init.method != given || len(r.Classes) != r.K {
		return nil, fmt.Errorf("there are %d Classes and Init is %v, but Classes must label Given prototypes, one each", len(r.Classes), r.Init)
	}
	points, err := r.Init.weights(p, r.K)
	names := distinctClasses(slices.Concat(classes, r.Classes))
	s := &prototypes{points: points, names: names, unitClass: classIndices(r.Classes, names), sampleClass: classIndices(p.data.Labels, names)}
	if missing := slices.DeleteFunc(classes, func(class string) bool { return slices.Contains(r.Classes, class) }); len(missing) > 0 {
		s.notes = []string{fmt.Sprintf("No prototype has the class %q, so its samples can never be classified rightly. Add one to Init and Classes.", missing[0])}
	}
	return s, cmp.Or(err, checkText("class", r.Classes))
}

// handOver gives a prototype to a class that the vote left out, which tuning could never
// mend. The class with most prototypes gives up the one that serves it least.
func (s *prototypes) handOver(x nearest.Rows, winners []int, class int) {
	owned, served := make([]int, len(s.names)), make([]int, s.points.N)
	for _, c := range s.unitClass {
		owned[c]++
	}
	richest := argmax(owned)
	var members []int
	for i, c := range s.sampleClass {
		switch c {
		case class:
			members = append(members, i)
		case richest:
			served[winners[i]]++
		}
	}
	unit := slices.Index(s.unitClass, richest)
	for j, c := range s.unitClass {
		if c == richest && served[j] < served[unit] {
			unit = j
		}
	}
	s.unitClass[unit] = class
	copy(s.points.Row(unit), columnMeans(pick(x, members)))
	s.notes = append(s.notes, fmt.Sprintf("The vote left the class %q with no prototype, so it took prototype %d from %q and started it at the mean of its %s.",
		s.names[class], unit+1, s.names[richest], sheet.Count(len(members), "sample")))
}
