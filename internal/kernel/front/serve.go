//go:build unix

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/cell/complete"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/cell/prebuild"
	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// A front stands between Jupyter's clients and GoNB.
type front struct {
	clients    *jupyter.Sockets
	gonb       *gonb
	requests   chan jupyter.Message // those that the front answers, one at a time
	interrupts chan os.Signal

	page     page.Page
	notebook savedNotebook
	live     liveCells
	count    int // of the cells that have run

	builder     prebuild.Builder
	ownSettings bool // a cell has changed how go builds
}

var errShutdown = errors.New("shut down")

func serve(connectionFile string) error {
	var connection jupyter.Connection
	content, err := os.ReadFile(connectionFile)
	if err = cmp.Or(err, json.Unmarshal(content, &connection)); err != nil {
		return err
	}
	f := &front{requests: make(chan jupyter.Message, 10000), interrupts: make(chan os.Signal, 1)}
	signal.Notify(f.interrupts, os.Interrupt)
	signaled, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	ctx, cancel := context.WithCancelCause(signaled)
	defer cancel(nil)
	go endWithParent(cancel)

	path := os.Getenv("JPY_SESSION_NAME")
	if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) {
		_ = os.Chdir(filepath.Dir(path)) // Jupyter restarts the kernel of a moved notebook in the old folder
	}
	course := cmp.Or(os.Getenv(courseVariable), findCourse(), os.Getenv(fallbackVariable))
	f.notebook = savedNotebook{path: path, course: course}
	f.notebook.reader, f.notebook.readerErr = lang.FromEnvironment()
	_, _ = os.Unsetenv(lang.Variable), os.Unsetenv(lang.SymbolsVariable) // each cell gets them afresh
	if f.gonb, err = startGoNB(ctx, filepath.Base(connectionFile), course, cancel); err != nil {
		return err
	}
	defer f.gonb.stop()
	f.builder = prebuild.Builder{Go: toolchain.Go(os.Getenv(goVariable)), Dir: f.gonb.programFile() + prebuiltSuffix, Group: f.gonb.group}
	if f.clients, err = connection.Listen(ctx); err != nil {
		return err
	}
	go f.work(ctx)
	f.listen(ctx, cancel)
	if err := context.Cause(ctx); signaled.Err() == nil && !errors.Is(err, errShutdown) {
		return err
	}
	return nil
}

// endWithParent keeps the kernel from outliving a Jupyter that is killed, as a hub does to a server that is slow to stop.
func endWithParent(cancel context.CancelCauseFunc) {
	parent, err := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	if err != nil {
		return
	}
	// A parent that nobody reaps still takes a signal, but its children have a new one.
	for direct := os.Getppid() == parent; syscall.Kill(parent, 0) != syscall.ESRCH && (!direct || os.Getppid() == parent); {
		time.Sleep(500 * time.Millisecond)
	}
	cancel(errShutdown)
}

// listen sorts the clients' messages. It never waits for a cell.
func (f *front) listen(ctx context.Context, cancel context.CancelCauseFunc) {
	for {
		var m jupyter.Message
		socket := f.clients.Shell
		select {
		case <-ctx.Done():
			return
		case m = <-f.clients.Stdin.In:
			f.gonb.Stdin.Send(m)
			continue
		case m = <-f.clients.Shell.In:
		case m = <-f.clients.Control.In:
			socket = f.clients.Control
		}
		switch m.Kind {
		case "execute_request", "complete_request", "inspect_request":
			f.requests <- m
		case "live_request":
			go f.answerLive(ctx, m)
		case "interrupt_request":
			select {
			case f.interrupts <- os.Interrupt:
			default:
			}
			socket.Send(m.Answer("interrupt_reply", jupyter.Object{"status": "ok"}))
		case "shutdown_request":
			restart := jupyter.Decode[struct{ Restart bool }](m.Content).Restart
			socket.Send(m.Answer("shutdown_reply", jupyter.Object{"status": "ok", "restart": restart}))
			cancel(errShutdown)
		default:
			f.gonb.Shell.Send(m)
		}
	}
}

// work answers requests, and between them passes on what GoNB says.
func (f *front) work(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case m := <-f.gonb.IOPub.In:
			f.clients.IOPub.Send(m)
		case m := <-f.gonb.Shell.In:
			f.passReply(m)
		case <-f.interrupts: // nothing runs, but a Run All may be between two cells
			for len(f.requests) > 0 {
				f.abort(<-f.requests)
			}
		case request := <-f.requests:
			f.publish(request, "status", jupyter.Object{"execution_state": "busy"})
			if request.Kind == "execute_request" {
				f.execute(ctx, request)
			} else {
				f.assist(ctx, request)
			}
		}
	}
}

func (f *front) publish(request jupyter.Message, kind string, content jupyter.Object) {
	f.clients.IOPub.Send(request.Answer(kind, content))
}

// reply ends the work on a request.
func (f *front) reply(request jupyter.Message, content jupyter.Object) {
	f.clients.Shell.Send(request.Answer(strings.TrimSuffix(request.Kind, "request")+"reply", content))
	f.publish(request, "status", jupyter.Object{"execution_state": "idle"})
}

// abort turns down a request that was waiting its turn.
func (f *front) abort(request jupyter.Message) {
	f.publish(request, "status", jupyter.Object{"execution_state": "busy"})
	f.reply(request, jupyter.Object{"status": "aborted"})
}

// assist answers Tab and Shift+Tab. The protocol counts characters, where Go counts bytes.
func (f *front) assist(ctx context.Context, request jupyter.Message) {
	asked := jupyter.Decode[struct {
		Code   string
		Cursor int `json:"cursor_pos"`
	}](request.Content)
	characters := []rune(asked.Code)
	cursor := len(string(characters[:max(0, min(asked.Cursor, len(characters)))]))
	f.notebook.load(&f.page)
	helper := complete.Helper{Page: &f.page, Go: toolchain.Go(os.Getenv(goVariable)), Dir: f.gonb.buildDir()}

	if request.Kind == "inspect_request" {
		text := helper.Describe(ctx, asked.Code, cursor)
		f.reply(request, jupyter.Object{
			"status": "ok", "found": text != "", "data": jupyter.Object{"text/plain": text}, "metadata": jupyter.Object{},
		})
		return
	}
	matches, start := helper.Complete(ctx, asked.Code, cursor)
	start = utf8.RuneCountInString(asked.Code[:start])
	names, kinds := []string{}, []jupyter.Object{}
	for _, match := range matches {
		names = append(names, match.Name)
		kinds = append(kinds, jupyter.Object{"text": match.Name, "type": match.Kind, "start": start, "end": asked.Cursor})
	}
	f.reply(request, jupyter.Object{
		"status": "ok", "matches": names, "cursor_start": start, "cursor_end": asked.Cursor,
		"metadata": jupyter.Object{"_jupyter_types_experimental": kinds},
	})
}
