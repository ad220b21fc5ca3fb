package live

import (
	"embed"
	"encoding/json"
	"fmt"

	"github.com/nnlab-go/nnlab/internal/cell/extension"
)

//go:embed script
var scripts embed.FS

var read = extension.Reader(scripts, "script")

// script joins the scripts that every page needs with the code, the styles and any bundle of one kind of page.
func script(host, styles string, bundle []byte) []byte {
	texts, _ := json.Marshal(map[string]string{ // strings always encode
		"worker": read("files.js", "worker.js"),
		"styles": read("live.css") + styles,
		"bundle": string(bundle),
	})
	return fmt.Appendf(nil, "(() => {\n\"use strict\";\nconst texts = %s;\n%s%s})();\n",
		texts, read("engine.js", "scales.js", "controls.js", "points.js", "figure.js"), host)
}

// HandoutScript returns the script that brings a handout's figures to life.
func HandoutScript() []byte { return script(read("handout.js", "bundle.js"), "", nil) }

// SiteScript returns the same for all the pages of a site. Their bundle, in JSON, names a file for each of its parts.
func SiteScript(bundle []byte) []byte { return script(read("site.js", "bundle.js"), "", bundle) }

// Extension returns the JupyterLab extension that brings a notebook's figures to life.
func Extension() extension.Extension {
	return extension.Extension{Name: "nnlab-live", Script: script(read("lab.js"), read("lab.css"), nil), Mime: true}
}

// FilesScript returns the script that gives a program in a worker its files.
func FilesScript() string { return read("files.js") }
