// Package nb connects a notebook cell to nnlib: it shows results, reports
// errors, and lets Interrupt stop training. Outside a notebook it prints plain text.
package nb

import (
	"fmt"
	"io"
	"os"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"
)

// Must returns v or, if err is not nil, ends the cell with its message. Outside a notebook it panics.
// Use it under %%: a top-level variable that fails would fail in every later cell too.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

// Must2 is Must for a function with two results, such as Dataset.Split.
func Must2[A, B any](a A, b B, err error) (A, B) {
	Check(err)
	return a, b
}

// Check is Must for a function that returns only an error.
func Check(err error) {
	if err == nil {
		return
	}
	if !gonbui.IsNotebook {
		panic(err)
	}
	// A stack trace would bury the message.
	fmt.Fprintln(os.Stderr, "Error:", err)
	os.Exit(1)
}

// bundle holds the forms of one output, by MIME type.
type bundle = map[string]any

func text(s string) bundle { return bundle{"text/plain": s} }

// send shows an output. One with an id replaces the last with that id.
func send(b bundle, id string) {
	if !gonbui.IsNotebook {
		_, _ = io.WriteString(os.Stdout, fmt.Sprintln(b["text/plain"]))
		return
	}
	// Text goes this way too, because standard output overtakes displays.
	data := make(map[protocol.MIMEType]any, len(b))
	for mime, form := range b {
		data[protocol.MIMEType(mime)] = form
	}
	gonbui.SendData(&protocol.DisplayData{Data: data, DisplayID: id})
	gonbui.Sync() // or the program may end before the output is delivered
}
