package handout

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"maps"
	"mime"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab"
	"github.com/nnlab-go/nnlab/internal/cell/live"
)

var imageSource = regexp.MustCompile(`(<img[^>]* src=")(image-\w+\.\w+)`)

// finishPage makes an HTML handout stand alone. Its policy lets only nnlab's own scripts run:
// the player of animations, and what runs the live figures in load, which may be nil.
func (m *manuscript) finishPage(page []byte, load *liveBundle) ([]byte, error) {
	var css []byte
	for _, weight := range slices.Sorted(maps.Keys(m.chinese.faces)) {
		css = fmt.Appendf(css, `@font-face { font-family: "Handout CJK"; font-weight: %d; src: url(data:font/sfnt;base64,%s); }`,
			weight, base64.StdEncoding.EncodeToString(m.chinese.faces[weight]))
	}
	var scripts [][]byte
	if load != nil || bytes.Contains(page, []byte(`<div class="nnlab-animation">`)) { // a live figure may come to show one
		player, err := nnlab.Files.ReadFile("nnlib/fig/player.js")
		if err != nil {
			return nil, err
		}
		page = bytes.Replace(page, []byte("<body"), fmt.Appendf(nil, `<body data-play="%s" data-pause="%s" data-frame="%s"`,
			html.EscapeString(m.Language.Say("Play")), html.EscapeString(m.Language.Say("Pause")), html.EscapeString(m.Language.Say("Frame"))), 1)
		scripts = append(scripts, player)
	}
	var allowed []string
	var ending []byte
	if load != nil {
		scripts, ending = append(scripts, live.HandoutScript()), load.element()
		for _, script := range load.scripts {
			allowed = append(allowed, policyName(script))
		}
		allowed = append(allowed, "'wasm-unsafe-eval'; worker-src blob:")
	}
	for _, script := range scripts {
		allowed, ending = slices.Insert(allowed, 0, policyName(script)), fmt.Appendf(ending, "<script>%s</script>\n", script)
	}
	page = bytes.Replace(page, []byte("/* scripts */"), []byte(cmp.Or(strings.Join(allowed, " "), "'none'")), 1)
	page = bytes.Replace(page, []byte("/* fonts */"), css, 1)
	page = imageSource.ReplaceAllFunc(page, func(tag []byte) []byte {
		match := imageSource.FindSubmatch(tag)
		name := string(match[2])
		return fmt.Appendf(nil, "%sdata:%s;base64,%s", match[1], mime.TypeByExtension(path.Ext(name)), base64.StdEncoding.EncodeToString(m.images[name]))
	})
	return bytes.Replace(page, []byte("</body>"), append(ending, "</body>"...), 1), nil
}

// policyName names a script in a page's policy.
func policyName(script []byte) string {
	hash := sha256.Sum256(script)
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}
