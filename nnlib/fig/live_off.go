//go:build !nnlab_live

package fig

// isLive is not set in an ordinary cell, even one that runs in a browser.
const isLive = false
