package handout

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansbolditalic"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/stix/stix2mathregular"
	sfnt "github.com/tdewolff/font"

	"github.com/nnlab-go/nnlab/internal/font"
)

// writeFonts gives typst the faces that the templates name and that it does not carry itself.
func writeFonts(dir string) error {
	for name, face := range map[string][]byte{
		font.FileName:          font.CJK,
		"sans.ttf":             liberationsansregular.TTF,
		"sans-bold.ttf":        liberationsansbold.TTF,
		"sans-italic.ttf":      liberationsansitalic.TTF,
		"sans-bold-italic.ttf": liberationsansbolditalic.TTF,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), face, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// embedFonts puts into a page the faces that a reader's machine may lack.
func embedFonts(page []byte) ([]byte, error) {
	var css []byte
	embed := func(family string, face []byte) {
		css = fmt.Appendf(css, "@font-face { font-family: %q; src: url(data:font/sfnt;base64,%s); }\n", family, base64.StdEncoding.EncodeToString(face))
	}
	// Without a math font, a browser does not stretch brackets.
	if bytes.Contains(page, []byte("<math")) {
		embed("Handout Math", stix2mathregular.TTF)
	}
	face, err := cjkSubset(string(page))
	if face != nil {
		embed("Handout CJK", face)
	}
	return bytes.Replace(page, []byte("/* fonts */"), css, 1), err
}

// checkCharacters serves the formats that are typeset on the reader's machine. Which
// fonts that has is unknown, but none has a character that Unicode leaves undefined.
func checkCharacters(parts []part) error {
	for _, p := range parts {
		for _, r := range p.Text + p.Caption {
			if r > unicode.MaxASCII && !unicode.IsGraphic(r) && !unicode.In(r, unicode.Cf, unicode.Z) {
				return fmt.Errorf("no font has the character %q (%U): remove it", string(r), r)
			}
		}
	}
	return nil
}

// firstCJK is where the East Asian blocks of Unicode begin.
const firstCJK = '\u2e80'

// cjkSubset returns the CJK face cut down from 5 MB to the characters of text, or nil if text has none.
func cjkSubset(text string) ([]byte, error) {
	face, err := sfnt.ParseSFNT(font.CJK, 0)
	if err != nil {
		return nil, err
	}
	glyphs, have := []uint16{0}, map[uint16]bool{0: true} // a font starts with its glyph for "missing"
	for _, r := range text {
		if r < firstCJK {
			continue
		}
		if glyph := face.GlyphIndex(r); !have[glyph] {
			glyphs, have[glyph] = append(glyphs, glyph), true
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
