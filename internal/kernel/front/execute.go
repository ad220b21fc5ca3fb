//go:build unix

package main

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/cell"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/cell/teach"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// An execution is one run of a cell.
type execution struct {
	*front
	request  jupyter.Message
	attended bool // someone is there to answer a prompt or move a slider
	silent   bool // the client wants no output
	page     page.Page
	teacher  teach.Teacher

	stopped       teach.Report // why the front stopped it, if it did
	stopping      <-chan time.Time
	stopCompiling func()
	end           *ending // nil unless its program ran
	refusal       string  // GoNB's error

	lines, displays int // that it has shown
}

func (f *front) execute(ctx context.Context, request jupyter.Message) {
	asked := jupyter.Decode[struct {
		Code         string
		Silent       bool
		AllowStdin   bool  `json:"allow_stdin"`
		StoreHistory *bool `json:"store_history"`
		StopOnError  *bool `json:"stop_on_error"`
	}](request.Content)
	e := &execution{front: f, request: request, attended: asked.AllowStdin, silent: asked.Silent}
	if !asked.Silent && (asked.StoreHistory == nil || *asked.StoreHistory) {
		f.count++
	}
	e.output("execute_input", jupyter.Object{"code": asked.Code, "execution_count": f.count})
	e.enter(cell.ParseMetadata(request.Metadata), asked.Code)

	report := e.run(ctx)
	if ctx.Err() != nil { // the kernel is ending, and the cell must not pass for done
		return
	}
	f.core.Ran(e.page.Here, f.count, e.end != nil && !strings.Contains(e.end.LastWords, "\nmain.init"))
	if report.Cause == "" {
		f.reply(request, jupyter.Object{"status": "ok", "execution_count": f.count, "user_expressions": jupyter.Object{}})
		return
	}
	failure := jupyter.Object{"ename": "Error", "evalue": report.Cause, "traceback": report.Lines(true)}
	e.output("error", failure)
	var waiting []jupyter.Message
	if !asked.Silent && (asked.StopOnError == nil || *asked.StopOnError) {
		waiting = f.takeRequests()
	}
	failure["status"] = "error"
	failure["execution_count"] = f.count
	f.reply(request, failure)
	for _, request := range waiting {
		f.abort(ctx, request)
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

// enter finds the cell's page, and follows a notebook that has moved.
func (e *execution) enter(metadata cell.Metadata, code string) {
	if metadata.CellID != "" {
		e.notebook.load(&e.core, metadata)
	}
	e.page = e.core.Page(metadata, code)
	folder, moved := e.notebook.movedTo(metadata)
	if !moved {
		return
	}
	if err := e.gonb.chdir(folder); err != nil {
		e.note(e.say("this notebook has moved, and its cells cannot follow: %s", err))
	} else {
		e.note(e.say("this notebook has moved, so its cells now read and write files in %s.", folder))
	}
}

// say words a message in the notebook's language.
func (e *execution) say(m lang.Message, args ...any) string {
	return e.core.Reader.Language.Say(m, args...)
}

func (e *execution) unattended() teach.Report {
	return teach.Report{
		Cause: e.say("This cell waits for a person, at a widget or a prompt, " +
			"and nobody is there when a notebook runs by itself."),
		Advice: e.say("Run it in JupyterLab, and give it the tag skip-execution."),
	}
}

// run runs the cell. If nothing goes wrong, the report has no cause.
func (e *execution) run(ctx context.Context) teach.Report {
	if e.core.ReaderErr != nil {
		return teach.Report{
			Cause:  e.core.ReaderErr.Error(),
			Advice: e.say("Mend it under Property Inspector → Advanced Tools → Notebook metadata."),
		}
	}
	compiling, stop := context.WithCancel(ctx)
	defer stop()
	e.stopCompiling = stop
	e.importer.Compiler = e.compiler(compiling)
	if report := e.ask(func() teach.Report { return e.prepare(ctx) }); report.Cause != "" {
		return report
	}

	e.gonb.Shell.Send(quietly(e.request, e.forGoNB()))
	var notes []teach.Report
	noted := inBackground(func() teach.Report {
		if e.page.Here.HasProgram() {
			notes = e.teacher.Notes()
		}
		return teach.Report{}
	})
	e.follow(ctx)
	e.await(noted)
	if e.end != nil {
		for _, note := range notes {
			e.note(strings.Join(note.Lines(false), "\n"))
		}
	}

	e.importer.Compiler = e.compiler(compiling) // the cell's commands may have changed the packages
	switch {
	case e.stopped.Cause != "":
		return e.stopped
	case e.end != nil && e.end.Status != "":
		return e.ask(func() teach.Report { return e.teacher.Crash(e.end.LastWords, e.end.Status) })
	case e.refusal != "" && e.page.Here.HasProgram():
		return e.ask(func() teach.Report { return e.teacher.Build(e.refusal) })
	}
	return teach.Report{Cause: e.refusal}
}

// prepare composes the cell's program and starts its build, or says why it cannot run.
func (e *execution) prepare(ctx context.Context) teach.Report {
	here := e.page.Here
	if _, wasm := here.Command("%wasm"); wasm {
		return teach.Report{
			Cause: e.say("%wasm is not available: GoNB's support for it does not work with this release of Go."),
		}
	}
	program := e.page.Program(e.importer)
	e.teacher = teach.Teacher{Program: program, Language: e.core.Reader.Language}
	if here.HasProgram() {
		if report, refused := e.teacher.Refusal(); refused {
			return report
		}
	}
	switch {
	case !here.ReadsKeyboard():
	case !e.attended:
		return e.unattended()
	case !strings.Contains(program.Source, "RequestInput"):
		e.note(e.say(`a cell has no keyboard, so this may wait for ever. ` +
			`Call gonbui.RequestInput("Your answer:", false) before you read.`))
	}
	variables := strings.Join(e.core.Reader.Environment(), "\n")
	err := errors.Join(
		os.WriteFile(e.gonb.programFile(), []byte(program.Source), 0o600),
		os.WriteFile(e.gonb.programFile()+variablesSuffix, []byte(variables), 0o600),
	)
	if err != nil {
		return teach.Report{Cause: err.Error(), Advice: e.say("Restart the kernel.")}
	}
	e.rememberLive(program)
	e.buildAhead(ctx, program)
	return teach.Report{}
}

// ask calls the core, which may have to compile packages, and heeds the stop button meanwhile.
func (e *execution) ask(call func() teach.Report) teach.Report { return e.await(inBackground(call)) }

func inBackground(call func() teach.Report) <-chan teach.Report {
	done := make(chan teach.Report, 1)
	go func() {
		var report teach.Report
		if err := guarded(func() { report = call() }); err != nil {
			report.Cause = err.Error()
		}
		done <- report
	}()
	return done
}

func (e *execution) await(done <-chan teach.Report) teach.Report {
	select {
	case report := <-done:
		return report
	case <-e.interrupts:
		e.stop(teach.Report{Cause: e.say("Interrupted.")})
		<-done
		return e.stopped
	}
}
