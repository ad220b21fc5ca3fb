// Command instructions counts the arm64 instructions of a step, with NEON and without.
//
//	go run ./bench/instructions
//
// It builds itself for arm64, and adds up the blocks of code that qemu-aarch64 says it has run.
// A count is the difference between a call of 2n steps and one of n, divided by n.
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

// A workload prepares a call of so many steps.
type workload struct {
	name    string
	steps   int
	prepare func(steps int) (call func())
}

var workloads = []workload{
	{"SOM, 10×10, 2 columns, Gaussian", 50, som(nnlib.SOM{Rows: 10, Cols: 10}, 2)},
	{"SOM, 20×20, 64 columns, Gaussian", 20, som(nnlib.SOM{Rows: 20, Cols: 20}, 64)},
	{"SOM, 20×20, 64 columns, bubble", 20, som(nnlib.SOM{Rows: 20, Cols: 20, Neighborhood: nnlib.Bubble}, 64)},
	{"LVQ1, 200 units, 32 columns", 250, func(steps int) func() {
		units := samples(200, 32)
		return fit(nnlib.LVQ{Init: given(units), Classes: units.Labels, Epochs: steps / 250}.Fit, samples(250, 32))
	}},
	{"Perceptron, 100 columns", 300, func(steps int) func() {
		return fit(nnlib.Perceptron{Epochs: steps / 300}.Fit, samples(300, 100))
	}},
	{"K-means, a row in the first iteration, 32 columns, K 64", 480, kMeans(32, 64)},
	{"K-means, the same, 2 columns, K 16", 960, kMeans(2, 16)},
	{"Recall, a row of 32 columns against 256 units", 96, func(steps int) func() {
		ds := samples(steps, 32)
		model := must(nnlib.SOM{Rows: 16, Cols: 16, Steps: 1, Init: given(samples(256, 32))}.Fit(context.Background(), ds))
		return func() { must(model.Assign(ds)) }
	}},
}

func som(recipe nnlib.SOM, cols int) func(int) func() {
	return func(steps int) func() {
		recipe.Steps = steps
		return fit(recipe.Fit, samples(100, cols))
	}
}

func kMeans(cols, k int) func(int) func() {
	return func(steps int) func() {
		return fit(nnlib.KMeans{Init: given(samples(k, cols)), Epochs: 1}.Fit, samples(steps, cols))
	}
}

func fit[M any](train func(context.Context, *nnlib.Dataset) (M, error), ds *nnlib.Dataset) func() {
	return func() { must(train(context.Background(), ds)) }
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

const marker = "marker"

func main() {
	if len(os.Args) > 1 { // under qemu
		for _, w := range workloads {
			for _, steps := range []int{w.steps, w.steps, 2 * w.steps} { // the first call sets up what all share
				call := w.prepare(steps)
				fmt.Fprintln(os.Stderr, "\n"+marker)
				call()
				fmt.Fprintln(os.Stderr, "\n"+marker)
			}
		}
		return
	}
	plain := make(chan []int)
	go func() { plain <- count("noasm") }()
	neon, portable := count(""), <-plain
	fmt.Println("| A step | NEON | Portable | Share |\n|---|---|---|---|")
	for i, w := range workloads {
		each := func(counts []int) int { return (counts[6*i+5] - counts[6*i+3]) / w.steps }
		fmt.Printf("| %s | %d | %d | %.2f |\n", w.name, each(neon), each(portable), float64(each(neon))/float64(each(portable)))
	}
}

// count returns the number of instructions before each marker, since the last.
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
		case line == marker:
			counts, total = append(counts, total), 0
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
