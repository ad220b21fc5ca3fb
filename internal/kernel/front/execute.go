//go:build unix

package main

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/nnlab-go/nnlab/internal/cell"
	"github.com/nnlab-go/nnlab/internal/cell/teach"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// An execution is one run of a cell.
type execution struct {
	*front
	*cell.Run
	request jupyter.Message

	stopped       teach.Report // why the front stopped it, if it did
	stopping      <-chan time.Time
	stopCompiling func()
	end           *cell.Ending // nil unless its program ran
	refusal       string       // GoNB's error
}

func (f *front) execute(ctx context.Context, request jupyter.Message) {
	publish := func(kind string, content jupyter.Object) { f.publish(request, kind, content) }
	e := &execution{front: f, Run: f.core.Begin(request, publish), request: request}
	e.enter(cell.ParseMetadata(request.Metadata))

	report := e.run(ctx)
	if ctx.Err() != nil { // the kernel is ending, and the cell must not pass for done
		return
	}
	reply := e.Finish(report, e.end)
	var waiting []jupyter.Message
	if report.Cause != "" && e.StopOnError {
		waiting = f.takeRequests()
	}
	f.reply(request, reply)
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
func (e *execution) enter(metadata cell.Metadata) {
	if metadata.CellID != "" {
		e.notebook.load(&e.core, metadata)
	}
	e.Enter(metadata)
	folder, moved := e.notebook.movedTo(metadata)
	if !moved {
		return
	}
	if err := e.gonb.chdir(folder); err != nil {
		e.Note(e.Say("this notebook has moved, and its cells cannot follow: %s", err))
	} else {
		e.Note(e.Say("this notebook has moved, so its cells now read and write files in %s.", folder))
	}
}

func (e *execution) unattended() teach.Report {
	return teach.Report{
		Cause: e.Say("This cell waits for a person, at a widget or a prompt, " +
			"and nobody is there when a notebook runs by itself."),
		Advice: e.Say("Run it in JupyterLab, and give it the tag skip-execution."),
	}
}

// run runs the cell. If nothing goes wrong, the report has no cause.
func (e *execution) run(ctx context.Context) teach.Report {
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
		if e.Page.Here.HasProgram() {
			notes = e.Teacher.Notes()
		}
		return teach.Report{}
	})
	e.follow(ctx)
	e.await(noted)
	if e.end != nil {
		e.ShowNotes(notes)
	}

	e.importer.Compiler = e.compiler(compiling) // the cell's commands may have changed the packages
	switch {
	case e.stopped.Cause != "":
		return e.stopped
	case e.end != nil && e.end.Status != "":
		return e.ask(func() teach.Report { return e.Teacher.Crash(e.end.LastWords, e.end.Status) })
	case e.refusal != "" && e.Page.Here.HasProgram():
		return e.ask(func() teach.Report { return e.Teacher.Build(e.refusal) })
	}
	return teach.Report{Cause: e.refusal}
}

// prepare composes the cell's program and starts its build, or says why it cannot run.
func (e *execution) prepare(ctx context.Context) teach.Report {
	if report := e.Compose(e.importer); report.Cause != "" {
		return report
	}
	program := e.Teacher.Program
	switch {
	case !e.Page.Here.ReadsKeyboard():
	case !e.Attended:
		return e.unattended()
	case !strings.Contains(program.Source, "RequestInput"):
		e.Note(e.Say(`a cell has no keyboard, so this may wait for ever. ` +
			`Call gonbui.RequestInput("Your answer:", false) before you read.`))
	}
	variables := strings.Join(e.core.Reader.Environment(), "\n")
	err := errors.Join(
		os.WriteFile(e.gonb.programFile(), []byte(program.Source), 0o600),
		os.WriteFile(e.gonb.programFile()+variablesSuffix, []byte(variables), 0o600),
	)
	if err != nil {
		return teach.Report{Cause: err.Error(), Advice: e.Say("Restart the kernel.")}
	}
	e.rememberLive(program)
	e.buildAhead(ctx, program)
	return teach.Report{}
}

// ask calls the core, which may have to compile packages, and heeds the stop button meanwhile.
func (e *execution) ask(call func() teach.Report) teach.Report { return e.await(inBackground(call)) }

func inBackground(call func() teach.Report) <-chan teach.Report {
	done := make(chan teach.Report, 1)
	go func() { done <- cell.Guarded(call) }()
	return done
}

func (e *execution) await(done <-chan teach.Report) teach.Report {
	select {
	case report := <-done:
		return report
	case <-e.interrupts:
		e.stop(e.Interrupted())
		<-done
		return e.stopped
	}
}
