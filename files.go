// Package nnlab carries the course's files, so that the nnlab command works
// without a clone of the repository. The networks are in package nnlib.
package nnlab

import "embed"

// Files holds the library's source, the data, the notebooks and the manual.
//
//go:embed go.mod go.sum LICENSE nnlib internal/atomicfile internal/exact internal/font [dn][ao][ct]*
var Files embed.FS
