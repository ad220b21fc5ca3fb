//go:build unix

package main

import (
	"context"
	"unicode/utf8"

	"github.com/nnlab-go/nnlab/internal/cell"
	"github.com/nnlab-go/nnlab/internal/cell/complete"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// assist returns the reply to a request that runs nothing, such as those of Tab and Shift+Tab.
func (f *front) assist(ctx context.Context, request jupyter.Message) (reply jupyter.Object) {
	asked := jupyter.Decode[struct {
		Code   string
		Cursor int `json:"cursor_pos"`
	}](request.Content)
	switch request.Kind {
	case "history_request": // none is kept
		return jupyter.Object{"status": "ok", "history": []any{}}
	case "is_complete_request":
		return completeness(asked.Code)
	}

	// The protocol counts characters, where Go counts bytes.
	characters := []rune(asked.Code)
	cursor := len(string(characters[:max(0, min(asked.Cursor, len(characters)))]))
	metadata := cell.ParseMetadata(request.Metadata)
	f.notebook.load(&f.core, metadata)
	f.importer.Compiler = f.compiler(ctx)
	err := guarded(func() {
		draft := f.core.Draft(metadata, asked.Code)
		if request.Kind == "inspect_request" {
			reply = description(complete.Describe(draft, f.importer, cursor))
			return
		}
		matches, start := complete.Complete(draft, f.importer, cursor)
		reply = completions(matches, utf8.RuneCountInString(asked.Code[:start]), asked.Cursor)
	})
	if err != nil {
		return jupyter.Object{"status": "error", "ename": "Error", "evalue": err.Error(), "traceback": []string{}}
	}
	return reply
}

// completeness tells a console whether to run the code, or to ask for another line.
func completeness(code string) jupyter.Object {
	switch parsed := gocell.Parse(code); {
	case parsed.Err == nil:
		return jupyter.Object{"status": "complete"}
	case len(gocell.StillOpen(parsed.Code())) > 0:
		return jupyter.Object{"status": "incomplete", "indent": "\t"}
	}
	return jupyter.Object{"status": "invalid"}
}

func description(text string) jupyter.Object {
	return jupyter.Object{
		"status": "ok", "found": text != "", "data": jupyter.Object{"text/plain": text}, "metadata": jupyter.Object{},
	}
}

func completions(matches []complete.Match, start, end int) jupyter.Object {
	names, kinds := []string{}, []jupyter.Object{}
	for _, match := range matches {
		names = append(names, match.Name)
		kinds = append(kinds, jupyter.Object{"text": match.Name, "type": match.Kind, "start": start, "end": end})
	}
	return jupyter.Object{
		"status": "ok", "matches": names, "cursor_start": start, "cursor_end": end,
		"metadata": jupyter.Object{"_jupyter_types_experimental": kinds},
	}
}

// comms holds the target of each channel that a client has opened, as GoNB's widgets do, by its id.
type comms map[string]string

type commContent struct {
	ID     string `json:"comm_id"`
	Target string `json:"target_name"`
}

func (c comms) note(m jupyter.Message) {
	switch content := jupyter.Decode[commContent](m.Content); m.Kind {
	case "comm_open":
		c[content.ID] = content.Target
	case "comm_close":
		delete(c, content.ID)
	}
}

func (c comms) info(request jupyter.Message) jupyter.Object {
	wanted, open := jupyter.Decode[commContent](request.Content).Target, jupyter.Object{}
	for id, target := range c {
		if wanted == "" || wanted == target {
			open[id] = jupyter.Object{"target_name": target}
		}
	}
	return jupyter.Object{"status": "ok", "comms": open}
}
