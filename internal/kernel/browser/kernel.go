// Package browser is the kernel of a site's lab. It hosts the same core as the front, in a web worker.
//
// It has no go command. A site carries Go's compiler and linker, built for WebAssembly, and an [Index] of packages
// that are compiled already. The page runs those tools and the cells' programs: it is the kernel's [Machine].
// The program in the folder worker joins the two, and package bundle makes the site's files.
package browser

import (
	"context"
	"sync"
	"time"

	"github.com/nnlab-go/nnlab/internal/cell"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// A Machine does for a kernel what needs the browser. A call returns at once if its context ends.
type Machine interface {
	// Send gives a message to JupyterLab, on the channel shell or iopub.
	Send(channel string, m jupyter.Message)
	// Download returns a file that the index names.
	Download(ctx context.Context, name string) ([]byte, error)

	// Build builds a program, unless it has just done so. If the tools refuse, it returns their words.
	Build(ctx context.Context, j Job) (refusal string, err error)
	// BuildAhead starts a build that is likely to be wanted, if that needs no download.
	BuildAhead(j Job)
	// Start starts a job's program in a folder. It is killed when the context ends.
	Start(ctx context.Context, j Job, folder string, args, env []string) (Process, error)

	// LiveProgram returns a job's program as the script of live figures wants it.
	LiveProgram(ctx context.Context, j Job) (jupyter.Object, error)
	// LiveFile does the same for a file or a folder.
	LiveFile(ctx context.Context, folder, name string) (jupyter.Object, error)
}

// A Kernel serves one notebook.
type Kernel struct {
	machine  Machine
	index    Index
	requests chan jupyter.Message // those that it answers one at a time

	core      cell.Core
	importer  *page.Importer
	variables []string // that %env has set, each as NAME=value
	live      sync.Map // a liveCell for each cell that has run, by its id
	failure   failure  // the last one

	mu      sync.Mutex
	running *jupyter.Message // the request that is being worked on
	stop    func()           // ends that work
}

// Start starts a kernel, which works until ctx ends.
func Start(ctx context.Context, m Machine, index Index) *Kernel {
	k := &Kernel{machine: m, index: index, requests: make(chan jupyter.Message, 10000), importer: page.NewImporter(nil)}
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case request := <-k.requests:
				k.work(ctx, request)
			}
		}
	}()
	return k
}

// Receive takes a message from JupyterLab. It never waits for a cell.
func (k *Kernel) Receive(ctx context.Context, m jupyter.Message) {
	switch m.Kind {
	case "execute_request", "complete_request", "inspect_request", "is_complete_request", "history_request":
		k.requests <- m
	case "kernel_info_request":
		k.answerAtOnce(m, k.info())
	case "comm_info_request":
		k.answerAtOnce(m, jupyter.Object{"status": "ok", "comms": jupyter.Object{}})
	case "live_request":
		go k.answerLive(ctx, m)
	case "interrupt_request":
		k.mu.Lock()
		defer k.mu.Unlock()
		if k.running != nil {
			k.stop()
		}
	}
}

// LanguageInfo is what the kernel says of its language, and JupyterLab writes into a notebook's metadata.
var LanguageInfo = jupyter.Object{"name": "go", "file_extension": ".go", "mimetype": "text/x-go"}

func (k *Kernel) info() jupyter.Object {
	return jupyter.Object{
		"status": "ok", "protocol_version": "5.3", "implementation": "nnlab", "implementation_version": k.index.Version,
		"banner": "Go in the browser", "help_links": []any{}, "language_info": LanguageInfo,
	}
}

// work answers a request.
func (k *Kernel) work(ctx context.Context, request jupyter.Message) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	k.begin(request, stop)
	packages := &compiler{Index: k.index, ctx: ctx, machine: k.machine}
	k.importer.Compiler = packages
	if request.Kind != "execute_request" {
		k.reply(request, k.core.Assist(request, k.importer))
		return
	}
	sent, _ := time.Parse(time.RFC3339, request.Date) // with no date, it waits behind nothing
	if k.failure.stops(sent) {
		k.reply(request, jupyter.Object{"status": "aborted"})
		return
	}
	publish := func(kind string, content jupyter.Object) { k.publish(request, kind, content) }
	e := &execution{Kernel: k, Run: k.core.Begin(request, publish), packages: packages}
	report := e.execute(ctx, cell.ParseMetadata(request.Metadata))
	if report.Cause != "" && e.StopOnError {
		k.failure = failure{sent: sent, ended: time.Now()}
	}
	k.reply(request, e.Finish(report, e.end))
}

// A failure is that of a cell. It turns down the cells that were sent behind it before it ended. The queue cannot tell
// which those are, as a cell can fail before the rest of a Run All has arrived, but the page has the kernel's clock.
type failure struct{ sent, ended time.Time }

func (f failure) stops(sent time.Time) bool {
	return !sent.IsZero() && !sent.Before(f.sent) && !sent.After(f.ended)
}

func (k *Kernel) publish(request jupyter.Message, kind string, content jupyter.Object) {
	k.machine.Send("iopub", request.Answer(kind, content))
}

func (k *Kernel) publishState(request jupyter.Message, state string) {
	k.publish(request, "status", jupyter.Object{"execution_state": state})
}

// begin starts the work on a request.
func (k *Kernel) begin(request jupyter.Message, stop func()) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.running = &request
	k.stop = stop
	k.publishState(request, "busy")
}

// reply ends the work on a request.
func (k *Kernel) reply(request jupyter.Message, content jupyter.Object) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.running = nil
	k.machine.Send("shell", request.Reply(content))
	k.publishState(request, "idle")
}

// answerAtOnce answers a request that need not wait for a cell. If one is running, the kernel is busy again afterwards.
func (k *Kernel) answerAtOnce(request jupyter.Message, content jupyter.Object) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.publishState(request, "busy")
	k.machine.Send("shell", request.Reply(content))
	k.publishState(request, "idle")
	if k.running != nil {
		k.publishState(*k.running, "busy")
	}
}
