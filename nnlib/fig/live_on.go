//go:build nnlab_live

package fig

// isLive is set in the program of a live figure. That is never printed, so it needs no PNG.
const isLive = true
