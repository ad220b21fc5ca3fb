package kernel

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/nnlab-go/nnlab/internal/course"
)

// stockStart starts GoNB with its own defaults and the ordinary go and goimports.
const stockStart = `#!/bin/sh
PATH=${0%/*}:$PATH exec "$GONB" -go_work="$NNLAB_COURSE" -kernel "$1"`

// The imports are given because stock GoNB would be slow to search for them.
const benchImports = `import (
	"github.com/nnlab-go/nnlab/data"
	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/fig"
	"github.com/nnlab-go/nnlab/nnlib/nb"
)`

const benchCell = `%%%%
iris := data.Iris()
model := nb.Must(nnlib.KMeans{K: 3, Seed: %d}.Fit(nb.Context(), iris))
nb.Show(model, fig.Clusters(iris, model))`

// BenchmarkWarmCell times a cell that trains and draws, and is edited before each run.
func BenchmarkWarmCell(b *testing.B) {
	check := func(err error) {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
	}
	c, err := course.Find(".")
	check(err)
	ours, err := Install(b.Context(), io.Discard)
	check(err)
	stock := &Kernel{dir: b.TempDir()}
	check(os.WriteFile(filepath.Join(stock.dir, "start"), []byte(stockStart), 0o755))
	_, err = goCommand(b.Context(), "go", ".", nil, "build", "-o", stock.dir, "golang.org/x/tools/cmd/goimports")
	check(err)

	for name, k := range map[string]*Kernel{"nnlab": ours, "stock": stock} {
		b.Run(name, func(b *testing.B) {
			ctx, cancel := context.WithCancelCause(b.Context())
			defer cancel(nil)
			p, err := k.start(".", append(k.Env(c, ""), "GONB="+filepath.Join(ours.dir, "gonb")), cancel)
			check(err)
			defer p.stop()
			client, err := connect(ctx, p)
			check(err)
			run := func(code string) float64 {
				start := time.Now()
				_, err := new(Runner).runCell(ctx, client, code)
				check(err)
				return time.Since(start).Seconds()
			}
			run(benchImports + "\n" + fmt.Sprintf(benchCell, 0))
			var times []float64
			for b.Loop() {
				times = append(times, run(fmt.Sprintf(benchCell, len(times)+1)))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2], "median-s")
		})
	}
}
