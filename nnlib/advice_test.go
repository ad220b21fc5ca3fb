package nnlib_test

import (
	"testing"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
)

func TestWarningsAdviseOnlyWhatCanHelp(t *testing.T) {
	contains(t, must(nnlib.ART1{Vigilance: 0.8}.Fit(ctx, data.Letters())).Summary().Warning, "4 categories for 4 samples", "Lower the Vigilance")
	contains(t, must(nnlib.FuzzyARTMAP{}.Fit(ctx, data.XOR())).Summary().Warning, "4 categories for 4 samples", "is 0 already")
	contains(t, must(nnlib.SOM{Rows: 10, Cols: 10, Wrap: true}.Fit(ctx, data.Square(1000, 1))).Summary().Warning, "folded", "without Wrap")
}

func TestErrorsBlameInitAndNotTheData(t *testing.T) {
	ds, zeros := data.SixPoints(), nnlib.Given([]float64{0, 0})
	refused(t, errorOf(nnlib.Competitive{Metric: nnlib.Cosine, Init: zeros}.Fit(ctx, ds)), "Init, row 1 is all zeros")
	refused(t, errorOf(nnlib.Hebbian{Init: zeros}.Fit(ctx, ds)), "Init, row 1 is all zeros")
	for _, none := range []nnlib.Model{nil, (*nnlib.KMeansModel)(nil), &nnlib.KMeansModel{}} {
		refused(t, errorOf(nnlib.KMeans{Init: nnlib.From(none)}.Fit(ctx, ds)), "From", "no trained model")
		refused(t, errorOf(nnlib.ART1{Init: nnlib.From(none)}.Fit(ctx, data.Letters())), "From", "no trained model")
	}
}
