// Package nnlib has the classic networks of a first course: the perceptron,
// Hebbian and competitive learning, K-means, ART, self-organizing maps and LVQ.
// Beyond those, [Adaline] and [MLP] learn by gradient descent, [RBF] by least squares, and
// [Hopfield] and [BAM] are associative memories.
//
// A network is a recipe: a struct of settings with no state. Its Fit method
// trains on a [Dataset] and returns a read-only [Model]. Trace runs the same
// code and also keeps the steps and snapshots that a [Watch] asks for.
// [Custom] gives all of that to a rule of your own.
//
// Each network's file, such as som.go, opens with its rule, numbered as in its
// chapter, and its Step follows. The wording of its worked steps is in *_explain.go.
// Where a formula is worked out elsewhere, a comment in Step says where. A change to a
// loop in internal/simd shows under the build tag noasm, which leaves out the assembly.
//
// Go values count units and rows from 0. Tables, worked solutions and error
// messages count from 1, as a textbook does. The lowest index wins a tie, and
// one seed gives the same bits on every CPU with any number of threads.
package nnlib
