package nearest

//go:generate go run -C asm . -out ../kernels_amd64.s -stubs ../stubs_amd64.go -pkg nearest
//go:generate go run -C asm ./neon ..

// kernels are the inner loops. The files portable_*.go have each in Go, and say what it does.
type kernels struct {
	name                        string
	measure                     [metrics]measurer
	dots, squares, fusedSquares fourMeasurer
	lowest                      func(costs []float64) int
	pack                        func(tile []float32, data []float64, stride int, rows *[tileRows]int, centre []float64, ahead *float64, pace int)
	rank                        func(winners *[tileRows]int32, leads *[tileRows]float32, tile, groups []float32, columns int, tolerance, reach float32, ahead *float64, pace int)
	addScaled                   func(w []float64, a float64, x []float64)
	combine                     func(w []float64, a float64, x []float64, b float64, y []float64)
	divide                      func(w []float64, by float64)
	addExactly                  func(sums, lost []float64, sign float64, x []float64)
	addRoots                    func(sums, squares []float64) float64
	roughDots                   func(sums, x []float64, w [][]float64) (size float64)
	sketchDots                  func(sums []float64, x []uint16, w [][]float64) (size float64)
	maxAbs                      func(x []float64) float64
	prefetch                    func(matrix *byte, stride, size int, rows []int)
}

// A measurer first pulls the units in blocks towards target, if there are rates,
// and then sets their costs for x. Only the cosine reads xLength.
// It may fill costs up to the end of the last block, which must lie within its capacity.
type measurer func(costs, blocks, x []float64, xLength float64, target, rates []float64)

// A fourMeasurer reads each weight once for several rows. It sets a row of sums, in half blocks, for each of them.
type fourMeasurer func(sums, blocks []float64, rows *[rowsAtOnce][]float64)

const rowsAtOnce = 4

var portable = kernels{
	name:    "portable",
	measure: [metrics]measurer{afterPull(squares, false), cosine, innerProduct, afterPull(manhattan, false), afterPull(overlap, true)},
	dots:    rowByRow(dots), squares: rowByRow(squares), fusedSquares: rowByRow(fusedSquares),
	lowest: lowest, pack: pack, rank: rank,
	addScaled: addScaled, combine: combine, divide: divide, addExactly: addExactly, addRoots: addRoots,
	roughDots: roughDots, sketchDots: sketchDots, maxAbs: maxAbs, prefetch: func(*byte, int, int, []int) {},
}

// kernel is the fastest set that this CPU can run.
var kernel = append(accelerated(), portable)[0]
