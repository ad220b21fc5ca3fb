// Package nnlab carries the course's files, so that the nnlab command works
// without a clone of the repository. The networks are in package nnlib.
package nnlab

import "embed"

// Files holds the library's source, the data, the notebooks and the manual.
//
// Users keep files of their own in data and notebooks, so those patterns are
// narrow. Such a file may be private or huge, or have a name that embed refuses.
//
//go:embed go.mod go.sum LICENSE docs nnlib
//go:embed internal/base/atomicfile internal/base/diskcache internal/base/exact internal/base/font internal/base/lang
//go:embed internal/base/markup internal/base/simplified
//go:embed data/*.go data/README.md data/camera_256_gray.png data/coffee_300x200.png
//go:embed data/animals.csv data/digits.csv data/iris.csv data/vowels.csv data/wine.csv
//go:embed notebooks/[0-9][0-9]-[a-z]*[a-z0-9].[a-z]*
var Files embed.FS
