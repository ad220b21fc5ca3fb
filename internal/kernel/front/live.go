//go:build unix

package main

import (
	"context"
	"os"
	"path/filepath"
	"sync"

	"github.com/nnlab-go/nnlab/internal/cell/live"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// liveCells gives JupyterLab what it needs to run a cell's live figure. Only a cell that
// has run in this kernel is built, so a stranger's notebook runs nothing by being opened.
type liveCells struct {
	ran      sync.Map // ranCell, by the cell's id
	building sync.Mutex
}

type ranCell struct {
	live.Cell
	folder string
}

func (f *front) rememberLive(program *page.Program) {
	f.live.ran.Store(program.Here.ID, ranCell{live.NewCell(program), f.notebook.folder})
}

// answerLive answers internal/cell/live/script/lab.js, which asks for a cell's program or for a file.
// The request does not wait for the cells that are queued, and leaves the kernel idle.
func (f *front) answerLive(ctx context.Context, request jupyter.Message) {
	asked := jupyter.Decode[struct{ Cell, Folder, File string }](request.Content)
	builder := live.Builder{Go: realGo(), Course: f.notebook.course}
	var reply jupyter.Object
	var err error
	if asked.File != "" {
		reply, err = readForLive(ctx, builder, asked.Folder, asked.File)
	} else {
		reply, err = f.live.build(ctx, builder, asked.Cell)
	}
	if err != nil {
		reply = jupyter.Object{"status": "error", "evalue": err.Error()}
	} else {
		reply["status"] = "ok"
	}
	f.clients.Shell.Send(request.Answer("live_reply", reply))
}

// build returns the program of the cell with this id, or an empty reply if the cell has not run.
func (l *liveCells) build(ctx context.Context, builder live.Builder, id string) (jupyter.Object, error) {
	found, ok := l.ran.Load(id)
	if !ok {
		return jupyter.Object{}, nil
	}
	cell := found.(ranCell)
	l.building.Lock()
	defer l.building.Unlock()
	program, err := builder.Build(ctx, cell.Cell)
	return jupyter.Object{"cell": cell.Cell, "folder": cell.folder, "program": program}, err
}

// readForLive returns a file's bytes, or a folder's names. A relative name starts from the notebook's folder.
func readForLive(ctx context.Context, builder live.Builder, folder, name string) (jupyter.Object, error) {
	if name == live.FacePath {
		face, err := builder.Face(ctx)
		if err != nil {
			return nil, err
		}
		name = face
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(folder, name)
	}
	entries, err := os.ReadDir(name)
	if err != nil {
		content, err := os.ReadFile(name)
		return jupyter.Object{"bytes": content}, err
	}
	names := []string{}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return jupyter.Object{"names": names}, nil
}
