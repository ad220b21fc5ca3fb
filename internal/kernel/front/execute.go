//go:build unix

package main

import (
	"context"
	"errors"
	"html"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/cell/teach"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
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
	lines    int     // that it has printed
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
		f.abort(request)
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
			note = e.say("this notebook has moved, and its cells cannot follow: %s", err)
		}
	}
	if note != "" {
		e.note(note)
	}
}

func (e *execution) display(text string) {
	e.publish(e.request, "display_data", jupyter.Object{"data": jupyter.Object{"text/plain": text}, "metadata": jupyter.Object{}})
}

// note shows a remark on a cell, which is neither its output nor its failure.
func (e *execution) note(text string) {
	text = e.say("Note: %s", text)
	forms := jupyter.Object{"text/plain": text, "text/html": `<div class="alert alert-warning"><pre>` + html.EscapeString(text) + "</pre></div>"}
	e.publish(e.request, "display_data", jupyter.Object{"data": forms, "metadata": jupyter.Object{}})
}

// mostLines keeps a loop that prints without end from freezing the browser, and its stop button with it.
const mostLines = 20_000

func (e *execution) write(stream, text string) {
	if e.lines > mostLines {
		return
	}
	e.publish(e.request, "stream", jupyter.Object{"name": stream, "text": text})
	if e.attended {
		e.lines += strings.Count(text, "\n") + len(text)/200 // a long line wraps
	}
	if e.lines > mostLines {
		e.note(e.say("this cell has printed more than a browser can show, so the rest is left out. The ■ button stops it."))
	}
}

// say words a message in the notebook's language.
func (e *execution) say(m lang.Message, args ...any) string {
	return e.notebook.reader.Language.Say(m, args...)
}

func (e *execution) unattended() teach.Report {
	return teach.Report{
		Cause:  e.say("This cell waits for a person, at a widget or a prompt, and nobody is there when a notebook runs by itself."),
		Advice: e.say("Run it in JupyterLab, and give it the tag skip-execution."),
	}
}

var readsKeyboard = regexp.MustCompile(`(?m)^[^/"\n]*(fmt\.Scan|bufio\.New\w+\(os\.Stdin)`)

// run runs the cell, and returns what went wrong.
func (e *execution) run(ctx context.Context) []teach.Report {
	program := e.page.Program(e.cell)
	e.teacher = teach.Teacher{Page: &e.page, Program: program, Language: e.notebook.reader.Language}
	e.rememberLive(e.cell.ID, program)
	e.cell.Stillborn = true
	_, wasm := e.cell.Command("%wasm")
	switch broken := program.Broken(); {
	case e.notebook.readerErr != nil:
		return []teach.Report{{
			Cause:  e.notebook.readerErr.Error(),
			Advice: e.say("Mend it under Property Inspector → Advanced Tools → Notebook metadata, and save the notebook."),
		}}
	case wasm:
		return []teach.Report{{Cause: e.say("%wasm is not available: GoNB's support for it does not work with this release of Go.")}}
	case broken != nil && hasGo(e.cell):
		return []teach.Report{e.teacher.Syntax(broken)}
	case e.cell.IsGo && readsKeyboard.MatchString(e.cell.Code()) && !e.attended:
		return []teach.Report{e.unattended()}
	case e.cell.IsGo && readsKeyboard.MatchString(e.cell.Code()) && !strings.Contains(program.Source, "RequestInput"):
		e.note(e.say(`a cell has no keyboard, so this may wait for ever. Call gonbui.RequestInput("Your answer:", false) before you read.`))
	}
	source := program.Source
	if program.Unknown {
		source += searchImports
	}
	variables := strings.Join(e.notebook.reader.Environment(), "\n")
	if err := errors.Join(
		os.WriteFile(e.gonb.programFile(), []byte(source), 0o600),
		os.WriteFile(e.gonb.programFile()+variablesSuffix, []byte(variables), 0o600),
	); err != nil {
		return []teach.Report{{Cause: err.Error(), Advice: e.say("Restart the kernel.")}}
	}
	e.buildAhead(ctx, program)
	e.gonb.Shell.Send(quietly(e.request, e.commands()))
	e.follow(ctx)

	if e.end != nil {
		e.cell.Stillborn = strings.Contains(e.end.LastWords, "\nmain.init")
		for _, note := range e.teacher.Notes() {
			e.note(strings.Join(note.Lines(false), "\n"))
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
