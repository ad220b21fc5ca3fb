package nnlib

import (
	"fmt"

	"github.com/nnlab-go/nnlab/nnlib/internal/check"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// Order is the order in which an epoch presents the samples. Unset, it is
// Shuffled, except in the ART networks.
type Order int

// The orders.
const (
	InOrder  Order = iota + 1 // as listed
	Shuffled                  // afresh for each epoch
)

var orderNames = []string{"unset", "InOrder", "Shuffled"}

// Metric is the criterion that picks the winner.
type Metric int

// The metrics.
const (
	Euclidean Metric = iota // the smallest ‖x − w‖
	Cosine                  // the largest cosine of the angle between x and w
	Dot                     // the largest inner product x·w
	Manhattan               // the smallest Σ|xᵢ − wᵢ|
)

var metricNames = []string{"Euclidean", "Cosine", "Dot", "Manhattan"}

func (m Metric) String() string { return optionName(m, metricNames) }

// isSimilarity reports whether the largest score wins.
func (m Metric) isSimilarity() bool { return m == Cosine || m == Dot }

func (m Metric) check(x rows.Matrix) error {
	if m == Cosine {
		return check.NoZeroRow(x, "it has no direction, so its cosine is undefined")
	}
	return check.Option("Metric", m, metricNames)
}

func optionName[T ~int](option T, names []string) string {
	if option < 0 || int(option) >= len(names) {
		return fmt.Sprint(int(option))
	}
	return names[option]
}
