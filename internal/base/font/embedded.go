//go:build !nnlab_live && !nnlab_cell

package font

import _ "embed" // for the font file

// CJK is a TrueType collection whose first font is [Family]. It must not be changed.
//
//go:embed wqy-microhei.ttc
var CJK []byte

func file() []byte { return CJK }
