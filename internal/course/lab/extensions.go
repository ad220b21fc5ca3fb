package lab

import (
	"path/filepath"

	"github.com/nnlab-go/nnlab/internal/cell/extension"
	"github.com/nnlab-go/nnlab/internal/cell/live"
)

// extensions is the name of a folder of JupyterLab extensions.
const extensions = "labextensions"

// writeExtensions puts nnlab's two extensions in dir's folder of extensions.
func writeExtensions(dir string) error {
	for _, e := range []extension.Extension{extension.Page(), live.Extension()} {
		for name, content := range e.Files() {
			if err := write(filepath.Join(dir, extensions, name), content); err != nil {
				return err
			}
		}
	}
	return nil
}
