package kernel

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// maxOutput stops a cell that prints without end before it takes all memory.
const maxOutput = 256 << 20

// A recorder gathers what one cell shows, as JupyterLab would.
type recorder struct {
	shown     []notebook.Output
	displays  map[string]int // where in shown each display ID is
	clearNext bool
	size      int
}

func (r *recorder) handle(m message) error {
	kind := m.kind
	switch kind {
	case "update_display_data":
		kind = notebook.Display
	case notebook.Stream, notebook.Display, notebook.Result, notebook.Error, "clear_output":
	default:
		return nil
	}
	if r.size += len(m.content); r.size > maxOutput {
		return fmt.Errorf("showed more than %d MB", maxOutput>>20)
	}
	var extra struct {
		Wait      bool
		Transient struct {
			ID string `json:"display_id"`
		}
	}
	if err := json.Unmarshal(m.content, &extra); err != nil {
		return err
	}
	if r.clearNext || kind == "clear_output" && !extra.Wait {
		*r = recorder{}
	}
	if kind == "clear_output" {
		r.clearNext = extra.Wait
		return nil
	}
	output, err := notebook.ParseOutput(kind, m.content)
	if err != nil {
		return err
	}
	id := extra.Transient.ID
	if i, ok := r.displays[id]; ok {
		r.shown[i] = output
		return nil
	}
	if id != "" {
		if r.displays == nil {
			r.displays = map[string]int{}
		}
		r.displays[id] = len(r.shown)
	}
	r.shown = append(r.shown, output)
	return nil
}

var colorCodes = regexp.MustCompile("\x1b\\[[0-9;]*m")

// failure returns the cell's error and what it wrote to stderr, if there is either.
// A failing shell command or an unknown magic shows only on stderr.
func (r *recorder) failure() error {
	var stderr, failure strings.Builder
	for _, output := range r.shown {
		if output.Type == notebook.Error {
			// Only the traceback gives lines of the cell, not of the generated program.
			failure.WriteString(cmp.Or(strings.Join(output.Traceback, "\n"), output.ErrorValue))
		} else if output.Name == "stderr" {
			stderr.WriteString(output.Text)
		}
	}
	text := stderr.String()
	if !strings.Contains(text, failure.String()) {
		text += failure.String()
	}
	text = strings.TrimSpace(colorCodes.ReplaceAllString(text, ""))
	switch {
	case failure.Len() > 0:
		return errors.New("failed:\n" + text)
	case stderr.Len() > 0:
		return errors.New("wrote to stderr:\n" + text)
	}
	return nil
}
