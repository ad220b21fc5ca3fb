package browser

import (
	"bytes"
	"encoding/gob"
	"io"
	"time"

	"github.com/nnlab-go/nnlab/internal/cell"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// A Process is a cell's program as it runs.
type Process interface {
	// Next waits for what the program has done since the last call. Its last event is of the kind "exit".
	Next() []Event
	// Write sends bytes down the pipe from which package nb learns that a display is shown.
	io.Writer
}

// An Event is something that a program has done.
type Event struct {
	Kind  string // "stdout", "stderr", "displays" or "exit"
	Text  string // whole characters of a stream; or the status, which is "" for success
	Bytes []byte // that it wrote to the pipe for displays
}

// These stand for GoNB's types, as those of nnlib/nb/display_light.go do. A program writes them to its pipe.
type (
	displayData struct {
		Data      map[string]any
		DisplayID string
	}
	commValue struct {
		Address string
		Value   any
	}
)

func init() {
	gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.CommValue", commValue{})
	gob.Register(map[string]any{})
	gob.Register([]any{})
}

// follow shows all that a program prints and displays, in order, until it ends.
func follow(process Process, run *cell.Run) cell.Ending {
	pipe := &displayPipe{process: process, run: run}
	decoder, answers := gob.NewDecoder(pipe), gob.NewEncoder(process)
	shown := map[string]bool{} // by id
	for {
		var display displayData
		if decoder.Decode(&display) != nil {
			break
		}
		if display.Data["gonb/comm_value"] != nil { // the program waits until its display is shown
			_ = answers.Encode(commValue{Address: "#gonbui/sync_ack", Value: 0}) // it may have been stopped
			continue
		}
		kind, content := "display_data", jupyter.Object{"data": display.Data, "metadata": jupyter.Object{}}
		if id := display.DisplayID; id != "" {
			content["transient"] = jupyter.Object{"display_id": id}
			if shown[id] {
				kind = "update_display_data"
			}
			shown[id] = true
		}
		if run.Admit(kind) {
			run.Output(kind, content)
		}
	}
	_, _ = io.Copy(io.Discard, pipe) // what it prints is still shown
	end, left := pipe.stderr.End(pipe.status)
	run.Write("stderr", left)
	return end
}

// A displayPipe reads a program's displays. While it waits for one, it shows the text that comes before.
type displayPipe struct {
	process Process
	run     *cell.Run

	events []Event
	unread bytes.Buffer
	stderr cell.Stderr
	ended  bool
	status string
}

func (p *displayPipe) Read(into []byte) (int, error) {
	for p.unread.Len() == 0 && !p.ended {
		if len(p.events) == 0 {
			p.events = p.process.Next()
		}
		event := p.events[0]
		p.events = p.events[1:]
		switch event.Kind {
		case "stdout":
			p.run.Write("stdout", event.Text)
			time.Sleep(10 * time.Millisecond) // lines gather meanwhile, as JupyterLab is slow to take them one by one
		case "stderr":
			p.run.Write("stderr", p.stderr.Pass(event.Text))
		case "displays":
			p.unread.Write(event.Bytes)
		case "exit":
			p.ended = true
			p.status = event.Text
		}
	}
	return p.unread.Read(into)
}
