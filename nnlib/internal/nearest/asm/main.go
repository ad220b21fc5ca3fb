// Command asm writes the assembly of package nearest. Each routine stands for
// the Go function of the same name in that package's portable.go.
//
// It is a module of its own, so that importers of nnlib do not depend on avo.
package main

import (
	x86 "github.com/mmcloughlin/avo/build"
)

func main() {
	x86.ConstraintExpr("!noasm")
	for _, set := range []instructionSet{avx2, avx512} {
		for _, m := range metrics {
			measure(set, m)
		}
		measureFour(set, "dots", addProduct)
		measureFour(set, "fusedSquares", addFusedSquare)
		rank(set)
	}
	lowest()
	pack()
	addScaled()
	combine()
	divide()
	addExactly()
	addRoots()
	roughDot("roughDot", "float64", func(e elements, x memory) vector { return e.load(x) })
	roughDot("sketchDot", "uint16", elements.widen)
	maxAbs()
	prefetch()
	x86.Generate()
}
