//go:build !amd64 || noasm

package nearest

func accelerated() []kernels { return nil }
