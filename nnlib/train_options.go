package nnlib

import (
	"fmt"

	"github.com/nnlab-go/nnlab/nnlib/internal/check"
	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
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

var metricNames = []sheet.Message{"Euclidean", "Cosine", "Dot", "Manhattan"}

// String names the metric for the reader.
func (m Metric) String() string { return sheet.Say(optionName(m, metricNames)) }

// isSimilarity reports whether the largest score wins.
func (m Metric) isSimilarity() bool { return m == Cosine || m == Dot }

func (m Metric) check(x rows.Matrix) error {
	if m == Cosine {
		return check.NoZeroRow(x, "it has no direction, so its cosine is undefined")
	}
	return check.Option("Metric", m, metricNames)
}

func optionName[T ~int, N ~string](option T, names []N) N {
	if option < 0 || int(option) >= len(names) {
		return N(fmt.Sprint(int(option)))
	}
	return names[option]
}
