//go:build unix

package main

import (
	"context"

	"github.com/nnlab-go/nnlab/internal/cell"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// assist returns the reply to a request that runs nothing, such as those of Tab and Shift+Tab.
func (f *front) assist(ctx context.Context, request jupyter.Message) (reply jupyter.Object) {
	f.notebook.load(&f.core, cell.ParseMetadata(request.Metadata))
	f.importer.Compiler = f.compiler(ctx)
	return f.core.Assist(request, f.importer)
}

// comms holds the target of each channel that a client has opened, as GoNB's widgets do, by its id.
type comms map[string]string

type commContent struct {
	ID     string `json:"comm_id"`
	Target string `json:"target_name"`
}

func (c comms) note(m jupyter.Message) {
	switch content := jupyter.Decode[commContent](m.Content); m.Kind {
	case "comm_open":
		c[content.ID] = content.Target
	case "comm_close":
		delete(c, content.ID)
	}
}

func (c comms) info(request jupyter.Message) jupyter.Object {
	wanted, open := jupyter.Decode[commContent](request.Content).Target, jupyter.Object{}
	for id, target := range c {
		if wanted == "" || wanted == target {
			open[id] = jupyter.Object{"target_name": target}
		}
	}
	return jupyter.Object{"status": "ok", "comms": open}
}
