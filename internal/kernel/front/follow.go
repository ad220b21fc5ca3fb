//go:build unix

package main

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/nnlab-go/nnlab/internal/cell/teach"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// follow passes on what GoNB says, until it has done with the cell.
func (e *execution) follow(ctx context.Context) {
	for signals := 0; ; {
		select {
		case <-ctx.Done():
			return
		case <-e.interrupts:
			e.stop(teach.Report{Cause: e.say("Interrupted.")})
		case <-e.stopping:
			// A signal is lost between two steps of the build, so it is repeated. But first
			// a program that heeds the interrupt gets time to finish.
			if signals++; signals > 8 {
				e.gonb.signal(forceSignal)
			}
			if signals > 4 {
				e.gonb.signal(syscall.SIGINT)
			}
		case m := <-e.gonb.Stdin.In:
			if e.attended {
				e.clients.Stdin.Send(m)
			} else {
				e.stop(e.unattended())
			}
		case m := <-e.gonb.Shell.In:
			e.passReply(m)
		case m := <-e.gonb.IOPub.In:
			if m.Parent.ID != e.request.ID {
				e.clients.IOPub.Send(m)
			} else if m.Idle() {
				return
			} else {
				e.pass(m)
			}
		}
	}
}

// passReply passes on GoNB's replies, but for those to a cell: the front gives these itself.
func (f *front) passReply(m jupyter.Message) {
	if m.Kind != "execute_reply" {
		f.clients.Shell.Send(m)
	}
}

func (e *execution) stop(reason teach.Report) {
	if e.stopping == nil {
		e.stopped = reason
		e.stopping = time.Tick(80 * time.Millisecond)
		e.gonb.signal(syscall.SIGINT)
	}
}

// pass handles something that GoNB publishes for the cell.
func (e *execution) pass(m jupyter.Message) {
	content := jupyter.Decode[struct {
		Name, Text string
		Value      string `json:"evalue"`
		Transient  struct {
			ID string `json:"display_id"`
		}
		Data struct {
			Stdout string  `json:"nnlab/stdout"`
			Stderr string  `json:"nnlab/stderr"`
			End    *ending `json:"nnlab/end"`
		}
	}](m.Content)
	switch {
	case m.Kind == "status":
	case m.Kind == "error":
		e.refusal = content.Value
	case content.Data.Stdout != "":
		e.write("stdout", content.Data.Stdout)
	case content.Data.Stderr != "":
		e.write("stderr", content.Data.Stderr)
	case content.Data.End != nil:
		e.end = content.Data.End
		if launcher, err := strconv.Atoi(e.end.Launcher); err == nil {
			_ = syscall.Kill(launcher, syscall.SIGTERM)
		}
	case strings.HasPrefix(content.Transient.ID, "gonb_websocket_") && !e.attended:
		e.stop(e.unattended())
		e.gonb.Shell.Send(jupyter.New("comm_open", jupyter.Object{})) // or GoNB waits three seconds for a browser
	case e.stopping != nil && signalNotice.MatchString(content.Text):
	case m.Kind == "stream":
		e.write(content.Name, content.Text)
	default:
		e.clients.IOPub.Send(m)
	}
}

// signalNotice is what GoNB writes about a command that was stopped.
var signalNotice = regexp.MustCompile(`^(\^C\n)?(signal: .*|exit status \d+)\n$`)
