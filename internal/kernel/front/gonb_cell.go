//go:build unix

package main

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/cell/teach"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// forGoNB returns what GoNB gets of the cell: its commands, and just enough Go to make it build and run a program.
// The commands that concern declarations are answered here, since GoNB holds none.
func (e *execution) forGoNB() string {
	here := e.Page.Here
	if !here.IsGo {
		return here.Source
	}
	var lines []string
	if here.HasProgram() {
		lines = append(lines, "const _ = 0")
	}
	if _, isTest := here.Command("%test"); isTest { // GoNB runs the tests that the cell declares
		for _, d := range here.Decls {
			if page.IsTest(d.Name) {
				lines = append(lines, "func "+d.Name+"() {}")
			}
		}
	}
	for _, command := range here.Commands {
		if !e.Answer(command) {
			lines = append(lines, strings.TrimRight(command.Joined(), `\`))
		}
	}
	return strings.Join(lines, "\n")
}

// follow passes on what GoNB says, until it has done with the cell.
func (e *execution) follow(ctx context.Context) {
	for signals := 0; ; {
		select {
		case <-ctx.Done():
			return
		case <-e.interrupts:
			e.stop(e.Interrupted())
		case <-e.stopping:
			// A signal is lost between two steps of the build, so it is repeated. But first
			// a program that heeds the interrupt gets time to finish.
			signals++
			if signals > 8 {
				e.gonb.signal(forceSignal)
			}
			if signals > 4 {
				e.gonb.signal(syscall.SIGINT)
			}
		case m := <-e.gonb.Stdin.In:
			if e.Attended {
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

// passReply passes on GoNB's replies, but for those that the front gives itself.
func (f *front) passReply(m jupyter.Message) {
	if m.Kind != "execute_reply" && m.Kind != "kernel_info_reply" {
		f.clients.Shell.Send(m)
	}
}

func (e *execution) stop(reason teach.Report) {
	if e.stopping == nil {
		e.stopped = reason
		e.stopCompiling()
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
		e.Write("stdout", content.Data.Stdout)
	case content.Data.Stderr != "":
		e.Write("stderr", content.Data.Stderr)
	case content.Data.End != nil:
		e.end = &content.Data.End.Ending
		if launcher, err := strconv.Atoi(content.Data.End.Launcher); err == nil {
			_ = syscall.Kill(launcher, syscall.SIGTERM)
		}
	case strings.HasPrefix(content.Transient.ID, "gonb_websocket_") && !e.Attended:
		e.stop(e.unattended())
		e.gonb.Shell.Send(jupyter.New("comm_open", jupyter.Object{})) // or GoNB waits three seconds for a browser
	case e.stopping != nil && signalNotice.MatchString(content.Text):
	case m.Kind == "stream":
		e.Write(content.Name, content.Text)
	case e.Admit(m.Kind) && (!e.Silent || strings.HasPrefix(m.Kind, "comm_")):
		e.clients.IOPub.Send(m)
	}
}

// signalNotice is what GoNB writes about a command that was stopped.
var signalNotice = regexp.MustCompile(`^(\^C\n)?(signal: .*|exit status \d+)\n$`)
