//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/nnlab-go/nnlab/internal/jupyter"
	"github.com/nnlab-go/nnlab/internal/kernel/page"
	"github.com/nnlab-go/nnlab/internal/kernel/teach"
)

// An execution is one run of a cell.
type execution struct {
	*front
	request  jupyter.Message
	attended bool // someone is there to answer a prompt or move a slider
	cell     *page.Cell
	teacher  teach.Teacher

	stopped  teach.Report // why the front stopped it, if it did
	stopping <-chan time.Time
	end      *ending // nil unless its program ran
	refusal  string  // GoNB's error
}

func (f *front) execute(ctx context.Context, request jupyter.Message) {
	asked := jupyter.Decode[struct {
		Code        string
		Silent      bool
		AllowStdin  bool  `json:"allow_stdin"`
		StopOnError *bool `json:"stop_on_error"`
	}](request.Content)
	metadata := jupyter.Decode[struct {
		CellID       string
		DeletedCells []string
	}](request.Metadata)
	if !asked.Silent {
		f.count++
		f.publish(request, "execute_input", jupyter.Object{"code": asked.Code, "execution_count": f.count})
	}
	e := &execution{front: f, request: request, attended: asked.AllowStdin, cell: page.NewCell(metadata.CellID, asked.Code)}
	e.cell.Count = max(f.count, 1)
	e.enter(metadata.DeletedCells)

	reports := e.run(ctx)
	if ctx.Err() != nil { // the kernel is ending, and the cell must not pass for done
		return
	}
	reply := jupyter.Object{"status": "ok", "execution_count": f.count, "user_expressions": jupyter.Object{}}
	if len(reports) == 0 {
		f.reply(request, reply)
		return
	}
	var traceback []string
	for _, report := range reports {
		traceback = append(append(traceback, report.Lines(true)...), "")
	}
	failure := jupyter.Object{"ename": "Error", "evalue": reports[0].Cause, "traceback": traceback[:len(traceback)-1]}
	f.publish(request, "error", failure)
	var waiting []jupyter.Message
	if asked.StopOnError == nil || *asked.StopOnError {
		waiting = f.takeRequests()
	}
	failure["status"], failure["execution_count"] = "error", f.count
	f.reply(request, failure)
	for _, request := range waiting {
		f.publish(request, "status", jupyter.Object{"execution_state": "busy"})
		f.reply(request, jupyter.Object{"status": "aborted"})
	}
}

// takeRequests empties the queue. A cell can fail before the rest of a Run All has arrived, so it waits a little.
func (f *front) takeRequests() (requests []jupyter.Message) {
	for {
		select {
		case request := <-f.requests:
			requests = append(requests, request)
		case <-time.After(200 * time.Millisecond):
			return requests
		}
	}
}

// enter brings the page up to date, and puts the cell on it.
func (e *execution) enter(deleted []string) {
	if e.cell.ID == "" {
		e.page.Run(e.cell)
		return
	}
	e.notebook.load(&e.page)
	e.notebook.delete(&e.page, deleted)
	e.page.Run(e.cell)
	folder, note := e.notebook.follow(&e.page)
	if folder != "" {
		if err := e.gonb.chdir(folder); err != nil {
			note = "The notebook has moved, and its cells cannot follow: " + err.Error()
		}
	}
	if note != "" {
		e.display("Note: " + note)
	}
}

func (e *execution) display(text string) {
	e.publish(e.request, "display_data", jupyter.Object{"data": jupyter.Object{"text/plain": text}, "metadata": jupyter.Object{}})
}

func (e *execution) write(stream, text string) {
	e.publish(e.request, "stream", jupyter.Object{"name": stream, "text": text})
}

var (
	interrupted = teach.Report{Cause: "Interrupted."}
	unattended  = teach.Report{
		Cause:  "This cell waits for a person, at a widget or a prompt, and nobody is there when a notebook runs by itself.",
		Advice: "Run it in JupyterLab, and give it the tag skip-execution.",
	}
	noWasm = teach.Report{Cause: "%wasm is not available: GoNB's support for it does not work with this release of Go."}

	readsKeyboard = regexp.MustCompile(`(?m)^[^/"\n]*(fmt\.Scan|bufio\.New\w+\(os\.Stdin)`)
)

// run runs the cell, and returns what went wrong.
func (e *execution) run(ctx context.Context) []teach.Report {
	program := e.page.Program(e.cell)
	e.teacher = teach.Teacher{Page: &e.page, Program: program}
	e.cell.Stillborn = true
	_, wasm := e.cell.Command("%wasm")
	switch broken := program.Broken(); {
	case wasm:
		return []teach.Report{noWasm}
	case broken != nil && hasGo(e.cell):
		return []teach.Report{e.teacher.Syntax(broken)}
	case e.cell.IsGo && readsKeyboard.MatchString(e.cell.Code()) && !e.attended:
		return []teach.Report{unattended}
	case e.cell.IsGo && readsKeyboard.MatchString(e.cell.Code()) && !strings.Contains(program.Source, "RequestInput"):
		e.display(`Note: a cell has no keyboard, so this may wait for ever. Call gonbui.RequestInput("Your answer:", false) before you read.`)
	}
	source := program.Source
	if program.Unknown {
		source += searchImports
	}
	if err := os.WriteFile(e.gonb.programFile(), []byte(source), 0o600); err != nil {
		return []teach.Report{{Cause: err.Error(), Advice: "Restart the kernel."}}
	}
	e.gonb.Shell.Send(quietly(e.request, e.commands()))
	e.follow(ctx)

	if e.end != nil {
		e.cell.Stillborn = strings.Contains(e.end.LastWords, "\nmain.init")
		for _, note := range e.teacher.Notes() {
			e.display(strings.Join(note.Lines(false), "\n"))
		}
	}
	switch {
	case e.stopped.Cause != "":
		return []teach.Report{e.stopped}
	case e.end != nil && e.end.Status != "":
		return []teach.Report{e.teacher.Crash(e.end.LastWords, e.end.Status)}
	case e.refusal != "":
		return e.teacher.Build(e.refusal)
	}
	return nil
}

// follow passes on what GoNB says, until it has done with the cell.
func (e *execution) follow(ctx context.Context) {
	for signals := 0; ; {
		select {
		case <-ctx.Done():
			return
		case <-e.interrupts:
			e.stop(interrupted)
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
				e.stop(unattended)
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
		Text      string
		Value     string `json:"evalue"`
		Transient struct {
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
		e.stop(unattended)
		e.gonb.Shell.Send(jupyter.New("comm_open", jupyter.Object{})) // or GoNB waits three seconds for a browser
	case e.stopping != nil && signalNotice.MatchString(content.Text):
	default:
		e.clients.IOPub.Send(m)
	}
}

// signalNotice is what GoNB writes about a command that was stopped.
var signalNotice = regexp.MustCompile(`^(\^C\n)?(signal: .*|exit status \d+)\n$`)

func hasGo(c *page.Cell) bool {
	_, runs := c.Command("%%", "%main", "%exec", "%test")
	return c.IsGo && (runs || len(c.File.Decls) > 0 || c.Err != nil)
}

// commands returns what GoNB gets of the cell: its commands, and just enough Go to make it build and run a program.
// The commands that concern declarations are answered here, since GoNB holds none.
func (e *execution) commands() string {
	if !e.cell.IsGo {
		return e.cell.Source
	}
	var lines []string
	if hasGo(e.cell) {
		lines = append(lines, "const _ = 0")
	}
	if _, isTest := e.cell.Command("%test"); isTest { // GoNB runs the tests that the cell declares
		for _, d := range e.cell.Decls {
			if page.IsTest(d.Name) {
				lines = append(lines, "func "+d.Name+"() {}")
			}
		}
	}
	for _, command := range e.cell.Commands {
		switch command.Name() {
		case "%ls", "%list":
			e.display(e.teacher.Program.Scope.String())
		case "%rm", "%remove":
			e.reportRemoval(command.Fields()[1:])
		default:
			lines = append(lines, command.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// reportRemoval answers %rm in GoNB's words.
func (e *execution) reportRemoval(names []string) {
	scope := e.page.Before(e.cell)
	for _, name := range names {
		if d, ok := scope[strings.Replace(name, "~", ".", 1)]; ok {
			e.write("stdout", fmt.Sprintf(". removed %s %s\n", d.Kind, name))
		} else {
			e.write("stderr", fmt.Sprintf(". key %q not found in any definition, not removed\n", name))
		}
	}
}
