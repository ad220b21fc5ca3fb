package data

import (
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/nnlab-go/nnlab/internal/base/exact"
	"github.com/nnlab-go/nnlab/nnlib"
)

// MostSamples is the most that a generator makes.
const MostSamples = 20_000_000

// Square returns n points spread evenly over the square from (-1, -1) to (1, 1).
func Square(n int, seed uint64) *nnlib.Dataset {
	return generate(n, seed, func(r *rand.Rand, _ int) (x, y float64) {
		return exact.Uniform(r, -1, 1), exact.Uniform(r, -1, 1)
	})
}

// Triangle returns n points spread evenly over the triangle (-1, -1), (1, -1), (0, 1).
func Triangle(n int, seed uint64) *nnlib.Dataset {
	return generate(n, seed, func(r *rand.Rand, _ int) (x, y float64) {
		halfWidth := math.Sqrt(r.Float64())
		return halfWidth * exact.Uniform(r, -1, 1), 1 - float64(2*halfWidth)
	})
}

// Ring returns n points spread evenly between the circles of radius 0.7 and 1.
func Ring(n int, seed uint64) *nnlib.Dataset {
	return generate(n, seed, func(r *rand.Rand, _ int) (x, y float64) { return inRing(r, 0.7, 1) })
}

// Circles returns n points, taken in turn from a disc of radius 0.4, labelled "A",
// and from a [Ring] round it, labelled "B". No line separates the two.
func Circles(n int, seed uint64) *nnlib.Dataset {
	return labeledInTurn(2, generate(n, seed, func(r *rand.Rand, i int) (x, y float64) {
		if i%2 == 0 {
			return inRing(r, 0, 0.4)
		}
		return inRing(r, 0.7, 1)
	}))
}

// Moons returns n points, taken in turn from two half circles of radius 1 that
// hook into each other, labelled "A" and "B". No line separates the two. noise
// is the standard deviation added to each coordinate; 0.1 keeps them apart.
func Moons(n int, noise float64, seed uint64) *nnlib.Dataset {
	return labeledInTurn(2, generate(n, seed, func(r *rand.Rand, i int) (x, y float64) {
		y, x = exact.SinCos(exact.Uniform(r, 0, 180))
		x -= 0.5
		y -= 0.25
		if i%2 == 1 {
			x = -x
			y = -y
		}
		return normal(r, x, noise), normal(r, y, noise)
	}))
}

// Blob is a round Gaussian cluster.
type Blob struct {
	X, Y   float64 // the centre
	Spread float64 // the standard deviation
}

// Blobs returns n points in all, taken from the blobs in turn and labelled "A", "B", ….
func Blobs(n int, seed uint64, blobs ...Blob) *nnlib.Dataset {
	if len(blobs) == 0 {
		return &nnlib.Dataset{}
	}
	return labeledInTurn(len(blobs), generate(n, seed, func(r *rand.Rand, i int) (x, y float64) {
		blob := blobs[i%len(blobs)]
		return normal(r, blob.X, blob.Spread), normal(r, blob.Y, blob.Spread)
	}))
}

// ThreeGaussians returns n points from three [Blobs] whose densities are as 16:4:1,
// for Example 4.5. The book's own are lost: these are a reconstruction.
func ThreeGaussians(n int, seed uint64) *nnlib.Dataset {
	return Blobs(n, seed, Blob{-0.5, -0.4, 0.04}, Blob{0.55, -0.3, 0.08}, Blob{0, 0.55, 0.16})
}

// Cloud returns n points of a Gaussian round the origin. Its long axis lies at
// the given angle, in degrees; the standard deviation is 1 along it and 0.3 across.
func Cloud(n int, degrees float64, seed uint64) *nnlib.Dataset {
	sin, cos := exact.SinCos(degrees)
	return generate(n, seed, func(r *rand.Rand, _ int) (x, y float64) {
		along, across := normal(r, 0, 1), normal(r, 0, 0.3)
		return float64(along*cos) - float64(across*sin), float64(along*sin) + float64(across*cos)
	})
}

func generate(n int, seed uint64, draw func(r *rand.Rand, i int) (x, y float64)) *nnlib.Dataset {
	if n < 1 || n > MostSamples {
		return &nnlib.Dataset{}
	}
	r := exact.Rand(seed)
	coordinates := make([]float64, 2*n)
	for i := range n {
		coordinates[2*i], coordinates[2*i+1] = draw(r, i)
	}
	return points(coordinates...)
}

func labeledInTurn(classes int, ds *nnlib.Dataset) *nnlib.Dataset {
	ds.Labels = make([]string, ds.Len())
	for i := range ds.Labels {
		class := i % classes
		ds.Labels[i] = string(rune('A' + class%26))
		if class >= 26 {
			ds.Labels[i] += strconv.Itoa(class/26 + 1)
		}
	}
	return ds
}

// normal rounds its product, so that no CPU fuses it with the sum.
func normal(r *rand.Rand, mean, deviation float64) float64 {
	return mean + float64(deviation*exact.Normal(r))
}

func inRing(r *rand.Rand, inner, outer float64) (x, y float64) {
	radius := math.Sqrt(exact.Uniform(r, float64(inner*inner), float64(outer*outer)))
	sin, cos := exact.SinCos(exact.Uniform(r, 0, 360))
	return radius * cos, radius * sin
}
