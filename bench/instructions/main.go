// Command instructions counts the arm64 instructions of a step, with NEON and without.
//
//	go run ./bench/instructions
//
// It builds itself for arm64, and adds up the blocks of code that qemu-aarch64 says it has run.
package main

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib"
)

// A workload calls mark before its first step, and again with the number of steps since.
type workload struct {
	name string
	run  func(mark func(steps int))
}

var workloads = []workload{
	{"SOM, 10×10, 2 columns", online(nnlib.SOM{Rows: 10, Cols: 10, Steps: 1025}.Fit, 1025, 2)},
	{"SOM, 20×20, 64 columns", online(nnlib.SOM{Rows: 20, Cols: 20, Steps: 41}.Fit, 41, 64)},
	{"LVQ1, 200 units, 32 columns", func(mark func(int)) {
		units := samples(200, 32)
		online(nnlib.LVQ{Init: given(units), Classes: units.Labels, Epochs: 1}.Fit, 164, 32)(mark)
	}},
	{"Perceptron, 100 columns", online(nnlib.Perceptron{Epochs: 1}.Fit, 1025, 100)},
	{"K-means, 32 columns, K 64, for each row", kMeans(960, 32, 64)},
	{"K-means, 2 columns, K 16, for each row", kMeans(1920, 2, 16)},
	{"Recall, 32 columns, 256 units, for each row", func(mark func(int)) {
		ds := samples(960, 32)
		model := must(nnlib.SOM{Rows: 16, Cols: 16, Steps: 1}.Fit(context.Background(), samples(2, 32)))
		mark(0)
		must(model.Assign(ds))
		mark(ds.Len())
	}},
}

// online marks the first two reports of progress, between which there is nothing but steps.
func online[M any](fit func(context.Context, *nnlib.Dataset) (M, error), rows, cols int) func(func(int)) {
	return func(mark func(int)) {
		reports := 0
		must(fit(nnlib.WithProgress(context.Background(), func(done, _ int) {
			reports++
			if reports <= 2 {
				mark(done)
			}
		}), samples(rows, cols)))
	}
}

func kMeans(rows, cols, k int) func(func(int)) {
	return func(mark func(int)) {
		recipe := nnlib.KMeans{Init: given(samples(k, cols)), Epochs: 2}
		online(recipe.Fit, rows, cols)(func(epochs int) { mark(epochs * rows) })
	}
}

// samples returns random rows in two classes that no line separates.
func samples(rows, cols int) *nnlib.Dataset {
	ds, random := &nnlib.Dataset{X: mat.NewDense(rows, cols, nil)}, rand.New(rand.NewPCG(1, 0))
	for i := range rows {
		for c := range cols {
			ds.X.Set(i, c, random.NormFloat64())
		}
		ds.Labels = append(ds.Labels, strconv.Itoa(i%2))
	}
	return ds
}

func given(ds *nnlib.Dataset) nnlib.Init {
	var rows [][]float64
	for i := range ds.Len() {
		rows = append(rows, ds.X.RawRowView(i))
	}
	return nnlib.Given(rows...)
}

const marker = "mark "

func main() {
	if len(os.Args) > 1 { // under qemu
		for _, w := range workloads {
			w.run(func(steps int) { fmt.Fprintf(os.Stderr, "\n%s%d\n", marker, steps) })
		}
		return
	}
	plain := make(chan []int)
	go func() { plain <- count("noasm") }()
	neon, portable := count(""), <-plain
	fmt.Println("| A step | NEON | Portable | Share |\n|---|---|---|---|")
	for i, w := range workloads {
		fmt.Printf("| %s | %d | %d | %.2f |\n", w.name, neon[i], portable[i], float64(neon[i])/float64(portable[i]))
	}
}

// count returns the instructions of a step, for each workload.
func count(tags string) (counts []int) {
	dir := must(os.MkdirTemp("", "nnlab-bench"))
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "program")
	build := exec.Command("go", "build", "-tags="+tags, "-o", program, "github.com/nnlab-go/nnlab/bench/instructions")
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64")
	must(build.Output())

	qemu := exec.Command("qemu-aarch64", "-d", "in_asm,exec,nochain", program, "run")
	qemu.Env = append(os.Environ(), "GOMAXPROCS=1", "GOGC=off", "GODEBUG=asyncpreemptoff=1")
	log := bufio.NewScanner(must(qemu.StderrPipe()))
	must(0, qemu.Start())
	sizes, block, total := map[uint64]int{}, uint64(0), 0
	for log.Scan() {
		switch line := log.Text(); {
		case strings.HasPrefix(line, marker):
			if steps := must(strconv.Atoi(line[len(marker):])); steps > 0 {
				counts = append(counts, total/steps)
			}
			total = 0
		case strings.HasPrefix(line, "IN:"): // a block is listed once, an instruction a line
			block = 0
		case strings.HasPrefix(line, "0x"):
			if address, _, _ := strings.Cut(line, ":"); block == 0 {
				block = must(strconv.ParseUint(address, 0, 64))
				sizes[block] = 0
			}
			sizes[block]++
		case strings.HasPrefix(line, "Trace"): // and named each time that it runs
			total += sizes[must(strconv.ParseUint(strings.Split(line, "/")[1], 16, 64))]
		}
	}
	must(0, qemu.Wait())
	return counts
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
