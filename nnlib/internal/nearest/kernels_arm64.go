//go:build !noasm

package nearest

// accelerated returns NEON, which every arm64 CPU has.
func accelerated() []kernels {
	neon := portable
	neon.name = "NEON"
	neon.measure = [metrics]measurer{euclideanNEON, cosineNEON, innerProductNEON, manhattanNEON, overlapNEON}
	neon.dots, neon.squares, neon.fusedSquares = dotsNEON, squaresNEON, fusedSquaresNEON
	neon.lowest, neon.pack, neon.rank = lowestNEON, packNEON, rankNEON
	neon.addScaled, neon.addExactly = addScaledNEON, addExactlyNEON
	neon.roughDots, neon.sketchDots = roughDotsNEON, sketchDotsNEON
	neon.maxAbs, neon.prefetch = maxAbsNEON, prefetchNEON
	return []kernels{neon}
}
