package chart

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/nnlab-go/nnlab/internal/base/exact"
)

func TestTicksAreDistinctAndInRange(t *testing.T) {
	random := exact.Rand(1)
	for range 3000 {
		size := math.Pow(10, exact.Uniform(random, -300, 299))
		var a Axis
		centre := size * exact.Normal(random)
		a.Add(centre, centre+size*math.Pow(10, exact.Uniform(random, -18, 0)))
		low, high := a.limits(0.05)
		ticks := ticker{a, vg.Length(exact.Uniform(random, 30, 400)), random.IntN(2) == 0}.Ticks(low, high)
		if len(ticks) == 0 || len(ticks) > 20 {
			t.Fatalf("%v to %v has %d marks", low, high, len(ticks))
		}
		for i, tick := range ticks {
			if slack := (high - low) / 1000; tick.Value < low-slack || tick.Value > high+slack ||
				i > 0 && tick.Label == ticks[i-1].Label {
				t.Fatalf("%v to %v has the marks %v", low, high, ticks)
			}
		}
	}
}

func TestFlatScaleMarksItsValue(t *testing.T) {
	low, high := ColorScale{Span: SpanOf(5)}.ends()
	if ticks := (ticker{Axis{Whole: true}, 60, true}).Ticks(low, high); !slices.Contains(ticks,
		plot.Tick{Value: 5, Label: "5"}) {
		t.Errorf("the scale runs from %v to %v with marks %v", low, high, ticks)
	}
}
