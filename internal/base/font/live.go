//go:build nnlab_live

package font

import "os"

// file asks the page of a live figure for the face, of which a handout carries only the glyphs in use.
func file() []byte {
	content, err := os.ReadFile("/nnlab/face") // live.FacePath
	if err != nil {
		panic(err)
	}
	return content
}
