package lab

import (
	"context"
	"fmt"
	"io"

	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/base/tools"
	"github.com/nnlab-go/nnlab/internal/cell/live"
)

// warmLive spares the first live figure its wait, and its need of the network.
func warmLive(ctx context.Context, c coursedir.Course, log io.Writer) error {
	defer tools.Progress(log, "compiling for live figures")()
	if err := (live.Builder{Go: "go", Course: c.Root}).Warm(ctx); err != nil {
		return fmt.Errorf("compiling for live figures: %w", err)
	}
	return nil
}
