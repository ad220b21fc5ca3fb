//go:build unix

package main

import (
	"html"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// These keep a loop that prints or draws without end from freezing the browser, and its stop button with it.
const (
	mostLines    = 20_000
	mostDisplays = 1000
)

// output publishes something that the cell shows.
func (e *execution) output(kind string, content jupyter.Object) {
	if !e.silent {
		e.publish(e.request, kind, content)
	}
}

// note shows a remark on a cell, which is neither its output nor its failure.
func (e *execution) note(text string) {
	text = e.say("Note: %s", text)
	forms := jupyter.Object{
		"text/plain": text,
		"text/html":  `<div class="alert alert-warning"><pre>` + html.EscapeString(text) + "</pre></div>",
	}
	e.output("display_data", jupyter.Object{"data": forms, "metadata": jupyter.Object{}})
}

func (e *execution) write(stream, text string) {
	if e.lines > mostLines {
		return
	}
	e.output("stream", jupyter.Object{"name": stream, "text": text})
	if e.attended {
		e.lines += strings.Count(text, "\n") + len(text)/200 // a long line wraps
	}
	if e.lines > mostLines {
		e.noteExcess()
	}
}

// show passes on what GoNB publishes for the cell, other than text.
func (e *execution) show(m jupyter.Message) {
	switch {
	case m.Kind == "clear_output":
		e.lines = 0
		e.displays = 0
	case m.Kind == "display_data" && e.attended:
		e.displays++
		if e.displays == mostDisplays+1 {
			e.noteExcess()
		}
		if e.displays > mostDisplays {
			return
		}
	}
	if !e.silent || strings.HasPrefix(m.Kind, "comm_") {
		e.clients.IOPub.Send(m)
	}
}

func (e *execution) noteExcess() {
	e.note(e.say("this cell has printed more than a browser can show, so the rest is left out. The ■ button stops it."))
}
