package handout

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"maps"
	"mime"
	"path"
	"regexp"
	"slices"

	"github.com/nnlab-go/nnlab"
)

var imageSource = regexp.MustCompile(`(<img[^>]* src=")(image-\w+\.\w+)`)

// finishPage makes an HTML handout stand alone. Its policy lets one script run, the player of animations.
func (m *manuscript) finishPage(page []byte) ([]byte, error) {
	var css []byte
	for _, weight := range slices.Sorted(maps.Keys(m.chinese.faces)) {
		css = fmt.Appendf(css, `@font-face { font-family: "Handout CJK"; font-weight: %d; src: url(data:font/sfnt;base64,%s); }`,
			weight, base64.StdEncoding.EncodeToString(m.chinese.faces[weight]))
	}
	allowed, script := "'none'", ""
	if bytes.Contains(page, []byte(`<div class="nnlab-animation">`)) {
		player, err := nnlab.Files.ReadFile("nnlib/fig/player.js")
		if err != nil {
			return nil, err
		}
		hash := sha256.Sum256(player)
		allowed, script = "'sha256-"+base64.StdEncoding.EncodeToString(hash[:])+"'", "<script>"+string(player)+"</script>\n"
		page = bytes.Replace(page, []byte("<body"), fmt.Appendf(nil, `<body data-play="%s" data-pause="%s" data-frame="%s"`,
			html.EscapeString(m.Language.Say("Play")), html.EscapeString(m.Language.Say("Pause")), html.EscapeString(m.Language.Say("Frame"))), 1)
	}
	page = bytes.Replace(page, []byte("/* scripts */"), []byte(allowed), 1)
	page = bytes.Replace(page, []byte("/* fonts */"), css, 1)
	page = bytes.Replace(page, []byte("</body>"), []byte(script+"</body>"), 1)
	return imageSource.ReplaceAllFunc(page, func(tag []byte) []byte {
		match := imageSource.FindSubmatch(tag)
		name := string(match[2])
		return fmt.Appendf(nil, "%sdata:%s;base64,%s", match[1], mime.TypeByExtension(path.Ext(name)), base64.StdEncoding.EncodeToString(m.images[name]))
	}), nil
}
