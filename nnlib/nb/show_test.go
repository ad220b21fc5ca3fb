package nb

import (
	"runtime"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib"
)

func TestALargeTableCostsOnlyWhatItShows(t *testing.T) {
	x := mat.NewDense(20_000, 20, nil)
	for _, item := range []any{x, &nnlib.Dataset{X: x}, nnlib.Dataset{X: x}, dataframe.LoadMatrix(x)} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		shown := Must(bundles(item))[0]["text/plain"].(string)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 1<<20 || !strings.Contains(shown, "of 20,000 rows") {
			t.Errorf("a %T took %d bytes to show as\n%s", item, taken, shown)
		}
	}
}
