package fig_test

import (
	"testing"

	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/fig"
)

// BenchmarkShow times all that a notebook cell does after training: drawing, and encoding every stored form.
func BenchmarkShow(b *testing.B) {
	type shown interface {
		MIMEBundle() (map[string]any, error)
	}
	thirty := nnlib.Watch{Snapshots: nnlib.Spread(30)}
	kmeans, hexMap := must(nnlib.KMeans{K: 3}.Fit(ctx, petals)), irisMap(true)
	maps := must(nnlib.SOM{Rows: 10, Cols: 10, Steps: 10_000}.Trace(ctx, square, thirty)).Snapshots
	layers := must(nnlib.Competitive{K: 3}.Trace(ctx, blobs, thirty)).Snapshots
	million, digits := data.Square(1_000_000, 1), data.Digits()
	for _, c := range []struct {
		name string
		draw func() shown
	}{
		{"clusters", func() shown { return fig.Clusters(petals, kmeans) }},
		{"u-matrix", func() shown { return fig.UMatrix(hexMap) }},
		{"digits-projected", func() shown { return fig.Scatter(digits) }},
		{"four-lattices", func() shown { return fig.Row(fig.Frames(square, maps[:4], fig.Lattice)...) }},
		{"million-points", func() shown { return fig.Scatter(million) }},
		{"30-frames-lattice", func() shown { return fig.Animate(fig.Frames(square, maps, fig.Lattice)...) }},
		{"30-frames-paths", func() shown { return fig.Animate(fig.Trails(blobs, layers, fig.Paths)...) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				must(c.draw().MIMEBundle())
			}
		})
	}
}
