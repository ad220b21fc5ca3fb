package data

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/internal/base/exact"
	"github.com/nnlab-go/nnlab/nnlib"
)

// The lengths of the two links of the [Arm], whose shoulder is at the origin.
const (
	UpperArm = 1.0
	Forearm  = 0.8
)

// Arm returns n random poses of a two-joint arm in a plane. X has the hand's x
// and y. Targets has the angles in degrees: the shoulder's, from 0 to 120, and
// the elbow's, from 20 to 150. The elbow bends one way only, so a position of
// the hand has one pose.
func Arm(n int, seed uint64) *nnlib.Dataset {
	ds := generate(n, seed, func(r *rand.Rand, _ int) (shoulder, elbow float64) {
		return exact.Uniform(r, 0, 120), exact.Uniform(r, 20, 150)
	})
	if ds.Len() == 0 {
		return ds
	}
	ds.Targets = mat.DenseCopyOf(ds.X)
	ds.Columns = []string{"x", "y"}
	for i := range n {
		row := ds.X.RawRowView(i)
		row[0], row[1] = ArmHand(row[0], row[1])
	}
	return ds
}

// ArmElbow returns the position of the elbow. The shoulder's angle is in
// degrees, anticlockwise from the x axis.
func ArmElbow(shoulder float64) (x, y float64) {
	sin, cos := exact.SinCos(shoulder)
	return UpperArm * cos, UpperArm * sin
}

// ArmHand returns the position of the hand. The elbow's angle is in degrees,
// anticlockwise from the line of the upper arm.
func ArmHand(shoulder, elbow float64) (x, y float64) {
	x, y = ArmElbow(shoulder)
	sin, cos := exact.SinCos(shoulder + elbow)
	return x + float64(Forearm*cos), y + float64(Forearm*sin)
}
