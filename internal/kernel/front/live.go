//go:build unix

package main

import (
	"context"
	"os"
	"path/filepath"
	"sync"

	"github.com/nnlab-go/nnlab/internal/cell/live"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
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

func (f *front) rememberLive(id string, program *page.Program) {
	folder, _ := filepath.Abs(filepath.Dir(f.notebook.path))
	f.live.ran.Store(id, ranCell{live.NewCell(&f.page, program), folder})
}

// answerLive answers internal/cell/live/script/lab.js. It goes past the queue, and leaves the kernel idle.
func (f *front) answerLive(ctx context.Context, request jupyter.Message) {
	asked := jupyter.Decode[struct{ Cell, Folder, File string }](request.Content)
	reply := jupyter.Object{"status": "ok"}
	var err error
	if asked.File != "" {
		err = f.readForLive(asked.Folder, asked.File, reply)
	} else if found, ok := f.live.ran.Load(asked.Cell); ok {
		cell := found.(ranCell)
		reply["cell"], reply["folder"] = cell.Cell, cell.folder
		f.live.building.Lock()
		reply["program"], err = live.Builder{Go: toolchain.Go(os.Getenv(goVariable)), Course: f.notebook.course}.Build(ctx, cell.Cell)
		f.live.building.Unlock()
	}
	if err != nil {
		reply = jupyter.Object{"status": "error", "evalue": err.Error()}
	}
	f.clients.Shell.Send(request.Answer("live_reply", reply))
}

// readForLive puts a file's bytes, or a folder's names, in the reply.
func (f *front) readForLive(folder, name string, reply jupyter.Object) error {
	if name == live.FacePath {
		name = filepath.Join(f.notebook.course, "internal", "base", "font", "wqy-microhei.ttc")
	} else if !filepath.IsAbs(name) {
		name = filepath.Join(folder, name)
	}
	entries, err := os.ReadDir(name)
	if err != nil {
		reply["bytes"], err = os.ReadFile(name)
		return err
	}
	names := []string{}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	reply["names"] = names
	return nil
}
