//go:build e2e && linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// BenchmarkLiteCell times a cell in a site's lab, from Shift+Enter to its last output, in Chromium.
// Each run is of an edited cell, so it is compiled and linked, but for those that were built ahead.
//
//	go test -tags e2e -run '^$' -bench LiteCell -benchtime 7x ./e2e
func BenchmarkLiteCell(b *testing.B) {
	const trains = "m := nb.Must(nnlib.KMeans{K: 3, Seed: SEED}.Fit(nb.Context(), ds))\nnb.Show(fig.Clusters(ds, m))"
	host, browser := serveLite(b, ".."), newBrowser(b)
	host.open(b, browser, "notebooks/00-start-here.ipynb")
	seed := 0
	for _, c := range []struct{ name, source string }{
		{"prints", "%%\nfmt.Println(SEED)"},
		{"trains and draws", "%%\nds := data.Iris()\n" + trains},
		{"and reads a table", "%%\nnb.Show(nb.Must(frame.Read(\"15-penguins.xlsx\")))\nds := data.Iris()\n" + trains},
		{"built ahead", "%%\nds := data.Iris()\n" + trains},
	} {
		b.Run(c.name, func(b *testing.B) {
			var seconds, processor []float64
			once := func() {
				seed++
				inLite[bool](b, browser, fmt.Sprintf(`
					panel.model.sharedModel.deleteCellRange(0, panel.model.cells.length);
					panel.model.sharedModel.insertCells(0, ["%%%%\ntime.Sleep(3 * time.Second)", %q]
						.map((source) => ({cell_type: "code", source})));
					if (%t) await runAt(0);
					return true;`, strings.ReplaceAll(c.source, "SEED", fmt.Sprint(seed)), c.name == "built ahead"))
				root := chromedp.FromContext(browser).Browser.Process().Pid
				before := processorTime(root)
				seconds = append(seconds, inLite[float64](b, browser, `
					const began = performance.now();
					const text = await runAt(1);
					if (panel.model.cells.get(1).outputs.toJSON().some((output) => output.ename)) throw new Error(text);
					return (performance.now() - began) / 1000;`))
				processor = append(processor, processorTime(root)-before)
			}
			once() // which downloads, and warms the browser's own compiler
			seconds, processor = nil, nil
			for b.Loop() {
				once()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(slices.Sorted(slices.Values(seconds))[len(seconds)/2], "median-s")
			b.ReportMetric(slices.Sorted(slices.Values(processor))[len(processor)/2], "median-cpu-s")
		})
	}
}

// processorTime returns the seconds that a process and those below it have used.
func processorTime(root int) (seconds float64) {
	const ticksPerSecond = 100
	children, used := map[int][]int{}, map[int]int{}
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			continue // it has ended
		}
		id, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		fields := strings.Fields(string(content[strings.LastIndexByte(string(content), ')')+1:]))
		parent, _ := strconv.Atoi(fields[1])
		user, _ := strconv.Atoi(fields[11])
		system, _ := strconv.Atoi(fields[12])
		children[parent] = append(children[parent], id)
		used[id] = user + system
	}
	for waiting := []int{root}; len(waiting) > 0; waiting = append(waiting[1:], children[waiting[0]]...) {
		seconds += float64(used[waiting[0]]) / ticksPerSecond
	}
	return seconds
}
