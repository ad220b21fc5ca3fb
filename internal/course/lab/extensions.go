package lab

import (
	"crypto/sha256"
	_ "embed" // for the script
	"errors"
	"fmt"
	"path/filepath"

	"github.com/nnlab-go/nnlab/internal/cell/live"
)

// extensions is the name of a folder of JupyterLab extensions.
const extensions = "labextensions"

//go:embed page.js
var pageScript []byte

// writeExtensions puts nnlab's two extensions in dir's folder of extensions.
func writeExtensions(dir string) error {
	for name, content := range live.Extension() {
		if err := write(filepath.Join(dir, extensions, name), content); err != nil {
			return err
		}
	}
	return writeExtension(dir, "nnlab-page", "extension", pageScript)
}

// writeExtension writes a prebuilt extension of one script. Its kind is "extension" or "mimeExtension".
func writeExtension(dir, name, kind string, script []byte) error {
	entry := fmt.Sprintf("static/%.8x.js", sha256.Sum256(script)) // a browser keeps it for good
	manifest := object{
		"name": name, "version": "1.0.0",
		"jupyterlab": object{kind: true, "_build": object{"load": entry, kind: "./" + kind}},
	}
	folder := filepath.Join(dir, extensions, name)
	return errors.Join(write(filepath.Join(folder, entry), script), writeJSON(filepath.Join(folder, "package.json"), manifest))
}
