package nnlib

import (
	"fmt"
	"math"
)

// The limits lie well above classroom use. They turn a slip of the finger into
// an error, where it would otherwise take all of a shared machine's memory.
const (
	mostUnits     = 1_000_000
	mostWeights   = 20_000_000  // units × columns
	mostCells     = 250_000_000 // in a result with a row a sample and a column a unit
	mostSteps     = 1 << 50
	mostTraceSize = 256 << 20 // bytes of steps and snapshots
	mostHistory   = 100_000   // epochs
	mostFileSize  = 2 << 30   // bytes of a saved model

	// Sums of squares of values up to this size stay finite.
	largestValue = 1e145
)

func checkSize(units, columns int) error {
	if units > mostUnits || columns > 0 && units > mostWeights/columns {
		return fmt.Errorf("%d units of %d columns is past the limit of %d units and %d weights", units, columns, mostUnits, mostWeights)
	}
	return nil
}

// checkCells checks that a row for every sample and a column for every unit is within the limit.
func checkCells(rows, units int) error {
	if units == 0 {
		return errNoUnits
	}
	if rows > mostCells/units {
		return fmt.Errorf("%d rows by %d units is past the limit of %d values: use fewer rows at a time", rows, units, mostCells)
	}
	return nil
}

// checkCount checks a setting for which zero selects a default.
func checkCount(field string, n int) error {
	if n < 0 {
		return fmt.Errorf("%s is %d, but cannot be negative", field, n)
	}
	return nil
}

// checkRange checks that low ≤ v ≤ high.
func checkRange(field string, v, low, high float64) error {
	switch {
	case v >= low && v <= high:
		return nil
	case high == largestValue && (v < low || math.IsNaN(v) || math.IsInf(v, 1)):
		return fmt.Errorf("%s is %g, but must be a finite number, %g or more", field, v, low)
	}
	return fmt.Errorf("%s is %g, but must lie between %g and %g", field, v, low, high)
}

func checkNotNegative(field string, v float64) error { return checkRange(field, v, 0, largestValue) }
