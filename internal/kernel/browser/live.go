package browser

import (
	"context"

	"github.com/nnlab-go/nnlab/internal/cell/live"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// A liveCell is a cell that has run in this kernel. No other is built, so a notebook runs nothing by being opened.
type liveCell struct {
	live.Cell
	imports []string
	folder  string
}

func (k *Kernel) rememberLive(program *page.Program, folder string) {
	k.live.Store(program.Here.ID, liveCell{live.NewCell(program), program.Imports, folder})
}

// answerLive answers internal/cell/live/script/lab.js, which asks for a cell's program or for a file.
func (k *Kernel) answerLive(ctx context.Context, request jupyter.Message) {
	asked := jupyter.Decode[struct{ Cell, Folder, File string }](request.Content)
	reply := jupyter.Object{}
	var err error
	if asked.File != "" {
		reply, err = k.machine.LiveFile(ctx, asked.Folder, asked.File)
	} else if found, ran := k.live.Load(asked.Cell); ran {
		c := found.(liveCell)
		job, _ := k.index.forLive().job(c.Source(), c.imports) // it has run, so none is missing
		reply = jupyter.Object{"cell": c.Cell, "folder": c.folder}
		reply["program"], err = k.machine.LiveProgram(ctx, job)
	}
	if err != nil {
		reply = jupyter.Object{"status": "error", "evalue": err.Error()}
	} else {
		reply["status"] = "ok"
	}
	k.machine.Send("shell", request.Reply(reply))
}
