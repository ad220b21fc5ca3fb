//go:build !noasm

package nearest

import "golang.org/x/sys/cpu"

// accelerated returns the assembly that this CPU can run, fastest first.
// GODEBUG=cpu.avx512f=off and GODEBUG=cpu.avx2=off rule a set out.
func accelerated() []kernels {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA || !cpu.X86.HasBMI1 {
		return nil
	}
	avx2 := kernels{
		name:    "AVX2",
		measure: [metrics]measurer{euclideanAVX2, cosineAVX2, innerProductAVX2, manhattanAVX2, overlapAVX2},
		dots:    dotsAVX2, squares: squaresAVX2, fusedSquares: fusedSquaresAVX2,
		lowest: lowestAVX2, pack: packAVX2, rank: rankAVX2,
		addScaled: addScaledAVX2, combine: combineAVX2, divide: divideAVX2, addExactly: addExactlyAVX2, addRoots: addRootsAVX2,
		roughDots: roughDotsAVX2, sketchDots: sketchDotsAVX2, maxAbs: maxAbsAVX2, prefetch: prefetchAVX2,
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VL {
		return []kernels{avx2}
	}
	avx512 := avx2
	avx512.name, avx512.rank = "AVX-512", rankAVX512
	avx512.dots, avx512.squares, avx512.fusedSquares = dotsAVX512, squaresAVX512, fusedSquaresAVX512
	avx512.roughDots, avx512.sketchDots = roughDotsAVX512, sketchDotsAVX512
	avx512.measure = [metrics]measurer{euclideanAVX512, cosineAVX512, innerProductAVX512, manhattanAVX512, overlapAVX512}
	return []kernels{avx512, avx2}
}
