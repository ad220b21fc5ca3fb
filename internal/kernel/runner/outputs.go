package runner

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// maxOutput stops a cell that prints without end before it takes all memory.
const maxOutput = 256 << 20

// A recorder gathers what one cell shows, as JupyterLab would.
type recorder struct {
	shown     []*notebook.Output
	displays  displays
	clearNext bool
	size      int
}

// displays holds a notebook's outputs that have a display ID, by which any cell can replace them.
type displays map[string]*notebook.Output

func (r *recorder) handle(m jupyter.Message) error {
	kind := m.Kind
	switch kind {
	case "update_display_data":
		kind = notebook.Display
	case notebook.Stream, notebook.Display, notebook.Result, notebook.Error, "clear_output":
	default:
		return nil
	}
	if r.size += len(m.Content); r.size > maxOutput {
		return fmt.Errorf("showed more than %d MB", maxOutput>>20)
	}
	var extra struct {
		Wait      bool
		Transient struct {
			ID string `json:"display_id"`
		}
	}
	if err := json.Unmarshal(m.Content, &extra); err != nil {
		return err
	}
	if r.clearNext || kind == "clear_output" && !extra.Wait {
		*r = recorder{displays: r.displays}
	}
	if kind == "clear_output" {
		r.clearNext = extra.Wait
		return nil
	}
	output, err := notebook.ParseOutput(kind, m.Content)
	if err != nil {
		return err
	}
	id := extra.Transient.ID
	if earlier, ok := r.displays[id]; ok {
		*earlier = output
		return nil
	}
	if id != "" {
		r.displays[id] = &output
	}
	r.shown = append(r.shown, &output)
	return nil
}

func (r *recorder) outputs() (outputs []notebook.Output) {
	for _, output := range r.shown {
		outputs = append(outputs, *output)
	}
	return notebook.Tidy(outputs)
}

var colorCodes = regexp.MustCompile("\x1b\\[[0-9;]*m")

// failure returns the cell's error and what it wrote to stderr, if there is either.
// A failing shell command or an unknown magic shows only on stderr.
func (r *recorder) failure() error {
	var stderr, failure strings.Builder
	for _, output := range r.shown {
		if output.Type == notebook.Error {
			failure.WriteString(strings.Join(output.Traceback, "\n"))
		} else if output.Name == "stderr" {
			stderr.WriteString(output.Text)
		}
	}
	text := strings.TrimSpace(colorCodes.ReplaceAllString(stderr.String()+failure.String(), ""))
	switch {
	case failure.Len() > 0:
		return errors.New("failed:\n" + text)
	case stderr.Len() > 0:
		return errors.New("wrote to stderr:\n" + text)
	}
	return nil
}
