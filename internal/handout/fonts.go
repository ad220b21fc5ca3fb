package handout

import (
	"fmt"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansbolditalic"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	sfnt "github.com/tdewolff/font"

	"github.com/nnlab-go/nnlab/internal/base/font"
	"github.com/nnlab-go/nnlab/internal/base/markup"
)

// fonts are the faces that the templates name and that typst does not carry itself.
var fonts = map[string][]byte{
	"sans.ttf":             liberationsansregular.TTF,
	"sans-bold.ttf":        liberationsansbold.TTF,
	"sans-italic.ttf":      liberationsansitalic.TTF,
	"sans-bold-italic.ttf": liberationsansbolditalic.TTF,
}

// checkCharacters serves the formats that are typeset on the reader's machine. Which
// fonts that has is unknown, but none has a character that Unicode leaves undefined.
func checkCharacters(text string) error {
	for _, r := range markup.WithoutFormulas(text) {
		if r > unicode.MaxASCII && !unicode.IsGraphic(r) && !unicode.In(r, unicode.Cf, unicode.Z) {
			return fmt.Errorf("no font has the character %q (%U): remove it", string(r), r)
		}
	}
	return nil
}

// firstCJK is where the East Asian blocks of Unicode begin.
const firstCJK = '\u2e80'

// subset returns the built-in Chinese face, cut down from 5 MB to those characters of text that come from first on.
// It is nil if text has none.
func subset(text string, first rune) ([]byte, error) {
	face, err := sfnt.ParseSFNT(font.CJK, 0)
	if err != nil {
		return nil, err
	}
	glyphs, have := []uint16{0}, map[uint16]bool{0: true} // a font starts with its glyph for "missing"
	for _, r := range text {
		if r < first {
			continue
		}
		if glyph := face.GlyphIndex(r); !have[glyph] {
			glyphs = append(glyphs, glyph)
			have[glyph] = true
		}
	}
	if len(glyphs) == 1 {
		return nil, nil
	}
	subset, err := face.Subset(glyphs, sfnt.SubsetOptions{Tables: sfnt.KeepMinTables})
	if err != nil {
		return nil, err
	}
	subset.Tables["name"] = face.Tables["name"] // the subset has lost its name and its copyright notice
	return subset.Write(), nil
}
