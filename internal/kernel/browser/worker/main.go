//go:build js

// Worker is a site's kernel as a program for a web worker. Its other half is bundle/script/core.js.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"
	"syscall/js"

	"github.com/nnlab-go/nnlab/internal/kernel/browser"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// A message is one of Jupyter's as the page has it.
type message struct {
	Channel  string          `json:"channel"`
	Header   jupyter.Header  `json:"header"`
	Parent   jupyter.Header  `json:"parent_header"`
	Metadata json.RawMessage `json:"metadata"`
	Content  json.RawMessage `json:"content"`
}

// main takes the name of the site's index.
func main() {
	ctx := context.Background()
	var index browser.Index
	content, err := page{}.Download(ctx, os.Args[1])
	if err := errors.Join(err, json.Unmarshal(content, &index)); err != nil {
		log.Fatal(err)
	}
	kernel := browser.Start(ctx, page{}, index)
	for {
		text, err := call(ctx, "receive")
		if err != nil {
			log.Fatal(err)
		}
		m := jupyter.Decode[message]([]byte(text.String()))
		kernel.Receive(ctx, jupyter.Message{Header: m.Header, Metadata: m.Metadata, Content: m.Content})
	}
}

type result struct {
	value js.Value
	err   error
}

// begin calls one of the functions that bundle/script/kernel.js gives its worker.
func begin(name string, args ...any) <-chan result {
	done := make(chan result, 1)
	var settle js.Func
	settle = js.FuncOf(func(_ js.Value, outcome []js.Value) any {
		settle.Release()
		if failure := outcome[0]; failure.Truthy() {
			done <- result{err: errors.New(failure.String())}
		} else {
			done <- result{value: outcome[1]}
		}
		return nil
	})
	js.Global().Call("callPage", settle, name, args)
	return done
}

// call is begin, and waits for the result.
func call(ctx context.Context, name string, args ...any) (js.Value, error) {
	if ctx.Err() != nil {
		return js.Undefined(), ctx.Err()
	}
	select {
	case r := <-begin(name, args...):
		return r.value, r.err
	case <-ctx.Done():
		return js.Undefined(), ctx.Err()
	}
}

func text(plainData any) string { return string(jupyter.Encode(plainData)) }

func bytesOf(array js.Value) []byte {
	content := make([]byte, array.Length())
	js.CopyBytesToGo(content, array)
	return content
}

// page is the kernel's [browser.Machine].
type page struct{}

func (page) Send(channel string, m jupyter.Message) {
	begin("send", text(message{channel, m.Header, m.Parent, m.Metadata, m.Content}))
}

func (page) Download(ctx context.Context, name string) ([]byte, error) {
	array, err := call(ctx, "download", name)
	if err != nil {
		return nil, err
	}
	return bytesOf(array), nil
}

func (page) Build(ctx context.Context, j browser.Job) (string, error) {
	refusal, err := call(ctx, "build", text(j))
	if err != nil {
		return "", err
	}
	return refusal.String(), nil
}

func (page) BuildAhead(j browser.Job) { begin("buildAhead", text(j)) }

func (page) Start(ctx context.Context, j browser.Job, folder string, args, env []string) (browser.Process, error) {
	// The page must have the process before it is asked to kill it, so the stop button waits for this.
	if _, err := call(context.WithoutCancel(ctx), "start", text(j), folder, text(args), text(env)); err != nil {
		return nil, err
	}
	return process{spare: context.AfterFunc(ctx, func() { begin("kill") })}, nil
}

func (page) LiveProgram(ctx context.Context, j browser.Job) (jupyter.Object, error) {
	return object(call(ctx, "liveProgram", text(j)))
}

func (page) LiveFile(ctx context.Context, folder, name string) (jupyter.Object, error) {
	return object(call(ctx, "liveFile", folder, name))
}

func object(encoded js.Value, err error) (jupyter.Object, error) {
	if err != nil {
		return nil, err
	}
	return jupyter.Decode[jupyter.Object]([]byte(encoded.String())), nil
}

// A process is the one that the page has last started for this kernel.
type process struct {
	spare func() bool // calls off the kill
}

func (p process) Next() (events []browser.Event) {
	list := (<-begin("events")).value
	for i := range list.Length() {
		event := browser.Event{Kind: list.Index(i).Get("kind").String()}
		if content := list.Index(i).Get("content"); content.Type() == js.TypeString {
			event.Text = content.String()
		} else {
			event.Bytes = bytesOf(content)
		}
		if event.Kind == "exit" {
			p.spare()
		}
		events = append(events, event)
	}
	return events
}

func (process) Write(content []byte) (int, error) {
	array := js.Global().Get("Uint8Array").New(len(content))
	js.CopyBytesToJS(array, content)
	begin("answer", array)
	return len(content), nil
}
