package live

import (
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"path"
)

//go:embed script
var scripts embed.FS

func read(names ...string) (text string) {
	for _, name := range names {
		content, _ := scripts.ReadFile("script/" + name) // each is embedded
		text += string(content)
	}
	return text
}

// script joins the scripts that every page needs with that of one kind of page.
func script(host string) []byte {
	texts, _ := json.Marshal(map[string]string{"worker": read("files.js", "worker.js"), "styles": read("live.css")})
	return fmt.Appendf(nil, "(() => {\n\"use strict\";\nconst texts = %s;\n%s})();\n",
		texts, read("engine.js", "controls.js", "points.js", "figure.js", host))
}

// HandoutScript returns the script that brings a handout's figures to life.
func HandoutScript() []byte { return script("handout.js") }

// Extension returns the files of the JupyterLab extension, by their paths in a folder of extensions.
func Extension() map[string][]byte {
	const name = "nnlab-live"
	code := script("lab.js")
	entry := fmt.Sprintf("static/%.8x.js", sha256.Sum256(code)) // a browser keeps it for good
	manifest := fmt.Appendf(nil, `{"name": %q, "version": "1.0.0", "description": "nnlab's live figures",
 "jupyterlab": {"mimeExtension": true, "_build": {"load": %q, "mimeExtension": "./mimeExtension"}}}
`, name, entry)
	return map[string][]byte{path.Join(name, "package.json"): manifest, path.Join(name, entry): code}
}
