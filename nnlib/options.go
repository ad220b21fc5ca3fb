package nnlib

import "fmt"

// Order is the order in which an epoch presents the samples. Unset, it is
// Shuffled, except in the ART networks.
type Order int

// The orders.
const (
	InOrder  Order = iota + 1 // as listed
	Shuffled                  // afresh for each epoch
)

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

func optionName[T ~int](option T, names []string) string {
	if option < 0 || int(option) >= len(names) {
		return fmt.Sprint(int(option))
	}
	return names[option]
}

func checkOption[T ~int](field string, option T, names []string) error {
	if option < 0 || int(option) >= len(names) {
		return fmt.Errorf("%s is %d, but must be one of %v", field, int(option), names)
	}
	return nil
}
