package nnlab

import "embed"

// KernelFiles holds the source of the kernel's front, which nnlab builds on the user's machine.
//
//go:embed go.mod go.sum internal/atomicfile internal/gocell internal/jupyter internal/kernel internal/lang internal/live internal/notebook
var KernelFiles embed.FS
