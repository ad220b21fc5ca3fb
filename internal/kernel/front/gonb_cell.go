//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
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
	here := e.page.Here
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
		switch command.Name() {
		case "%ls", "%list":
			e.listDeclarations()
		case "%rm", "%remove":
			e.reportRemoval(command.Fields()[1:])
		default:
			lines = append(lines, strings.TrimRight(command.Joined(), `\`))
		}
	}
	return strings.Join(lines, "\n")
}

func (e *execution) listDeclarations() {
	var lines []string
	for _, d := range e.page.Visible() {
		lines = append(lines, fmt.Sprint(d.Kind, " ", d.Name))
	}
	slices.Sort(lines)
	e.write("stdout", cmp.Or(strings.Join(lines, "\n"), "Nothing is declared.")+"\n")
}

// reportRemoval answers %rm in GoNB's words.
func (e *execution) reportRemoval(names []string) {
	for _, name := range names {
		if d, ok := e.page.Above(strings.Replace(name, "~", ".", 1)); ok {
			e.write("stdout", fmt.Sprintf(". removed %s %s\n", d.Kind, name))
		} else {
			e.write("stderr", fmt.Sprintf(". key %q not found in any definition, not removed\n", name))
		}
	}
}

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
			signals++
			if signals > 8 {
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
		e.show(m)
	}
}

// signalNotice is what GoNB writes about a command that was stopped.
var signalNotice = regexp.MustCompile(`^(\^C\n)?(signal: .*|exit status \d+)\n$`)
