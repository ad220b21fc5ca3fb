package cell

import (
	"unicode/utf8"

	"github.com/nnlab-go/nnlab/internal/cell/complete"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/cell/teach"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// Assist returns the reply to a request that runs nothing, such as those of Tab and Shift+Tab.
func (c *Core) Assist(request jupyter.Message, importer *page.Importer) (reply jupyter.Object) {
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
	fault := Guarded(func() teach.Report {
		draft := c.Draft(ParseMetadata(request.Metadata), asked.Code)
		if request.Kind == "inspect_request" {
			reply = description(complete.Describe(draft, importer, cursor))
			return teach.Report{}
		}
		matches, start := complete.Complete(draft, importer, cursor)
		reply = completions(matches, utf8.RuneCountInString(asked.Code[:start]), asked.Cursor)
		return teach.Report{}
	})
	if fault.Cause != "" {
		return jupyter.Object{"status": "error", "ename": "Error", "evalue": fault.Cause, "traceback": []string{}}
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
