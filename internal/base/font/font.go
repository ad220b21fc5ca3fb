// Package font embeds the face that gives figures and handouts their Chinese text on any machine.
package font

import _ "embed" // for the font file

const (
	// Family is the name by which a typesetter finds the face.
	Family = "WenQuanYi Micro Hei"
	// FileName is the name to give CJK on disk.
	FileName = "wqy-microhei.ttc"
)

// License is the copyright notice and licence of CJK.
//
//go:embed LICENSE
var License string
