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

// read joins files of the folder script.
func read(names ...string) (text string) {
	for _, name := range names {
		content, err := scripts.ReadFile("script/" + name)
		if err != nil {
			panic(err)
		}
		text += string(content)
	}
	return text
}

// script joins the scripts that every page needs with the script, and any styles, of one kind of page.
func script(host string, styles ...string) []byte {
	texts, _ := json.Marshal(map[string]string{ // strings always encode
		"worker": read("files.js", "worker.js"),
		"styles": read("live.css") + read(styles...),
	})
	return fmt.Appendf(nil, "(() => {\n\"use strict\";\nconst texts = %s;\n%s})();\n",
		texts, read("engine.js", "scales.js", "controls.js", "points.js", "figure.js", host))
}

// HandoutScript returns the script that brings a handout's figures to life.
func HandoutScript() []byte { return script("handout.js") }

// Extension returns the files of the JupyterLab extension, by their paths in a folder of extensions.
func Extension() map[string][]byte {
	const name = "nnlab-live"
	code := script("lab.js", "lab.css")
	entry := fmt.Sprintf("static/%.8x.js", sha256.Sum256(code)) // browsers cache it, so new code needs a new name
	manifest := fmt.Appendf(nil, `{"name": %q, "version": "1.0.0", "description": "nnlab's live figures",
 "jupyterlab": {"mimeExtension": true, "_build": {"load": %q, "mimeExtension": "./mimeExtension"}}}
`, name, entry)
	return map[string][]byte{path.Join(name, "package.json"): manifest, path.Join(name, entry): code}
}
