package lab

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/base/tools"
	"github.com/nnlab-go/nnlab/internal/cell/live"
)

// extensions is the name of a folder of JupyterLab extensions.
const extensions = "labextensions"

// writeLiveExtension puts the extension that runs live figures in dir's folder of extensions.
func writeLiveExtension(dir string) error {
	for name, content := range live.Extension() {
		if err := write(filepath.Join(dir, extensions, name), content); err != nil {
			return err
		}
	}
	return nil
}

// warmLive spares the first live figure its wait, and its need of the network.
func warmLive(ctx context.Context, c coursedir.Course, log io.Writer) error {
	defer tools.Progress(log, "compiling for live figures")()
	if err := (live.Builder{Go: "go", Course: c.Root}).Warm(ctx); err != nil {
		return fmt.Errorf("compiling for live figures: %w", err)
	}
	return nil
}
