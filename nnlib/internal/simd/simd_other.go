//go:build !(amd64 || arm64) || noasm

package simd

func accelerated() []Loops { return nil }
