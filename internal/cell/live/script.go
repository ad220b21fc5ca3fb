package live

import (
	"embed"
	"encoding/json"
	"fmt"

	"github.com/nnlab-go/nnlab/internal/cell/extension"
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

// Extension returns the JupyterLab extension that brings a notebook's figures to life.
func Extension() extension.Extension {
	return extension.Extension{Name: "nnlab-live", Script: script("lab.js", "lab.css"), Mime: true}
}

// FilesScript returns the script that gives a program in a worker its files.
func FilesScript() string { return read("files.js") }
