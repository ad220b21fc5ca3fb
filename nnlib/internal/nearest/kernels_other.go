//go:build !(amd64 || arm64) || noasm

package nearest

func accelerated() []kernels { return nil }
