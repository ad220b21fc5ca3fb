package edition

import (
	"maps"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/base/markup"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// folds reports whether a part of the cell is folded in JupyterLab to keep it from readers.
// A solution, a note or a student's own work is folded only until it is wanted.
func (c Cell) folds(part string) bool {
	folded := Setting(c.Cell, "jupyter", part) == true || part == "outputs_hidden" && c.Metadata["collapsed"] == true
	return folded && c.Role == "" && !c.ownWork
}

// HidesSource reports whether the cell's code or text is folded, or hidden by our tag or Jupyter Book's.
func (c Cell) HidesSource() bool {
	return c.folds("source_hidden") || HasTag(c.Cell, "hide-cell", "hide-input", "remove-input") ||
		c.Type == notebook.Code && HasTag(c.Cell, "hide-code")
}

// HidesOutputs is like [Cell.HidesSource].
func (c Cell) HidesOutputs() bool {
	return c.folds("outputs_hidden") || c.Folded || HasTag(c.Cell, "hide-cell", "hide-output", "remove-output")
}

// VisibleOutputs returns the cell's outputs without all that is hidden in them.
func (c Cell) VisibleOutputs() (visible []notebook.Output) {
	if c.HidesOutputs() {
		return nil
	}
	for _, output := range notebook.Tidy(c.Outputs) {
		output.Data = maps.Clone(output.Data)
		if text := output.Data.Text("text/html"); text != "" {
			output.Data["text/html"] = markup.VisibleHTML(text)
		}
		if text := output.Data.Text("text/markdown"); text != "" {
			output.Data["text/markdown"] = markup.VisibleMarkdown(text)
		}
		visible = append(visible, output)
	}
	return visible
}

// label returns what opens a solution or a note.
// A solution's is a line of its own, since a folded cell shows its first line.
func (c Cell) label(l lang.Language) string {
	switch [2]string{c.Role, c.Type} {
	case [2]string{Solution, notebook.Markdown}:
		return "**" + l.Say("Solution") + "**\n\n"
	case [2]string{Solution, notebook.Code}:
		return "// " + l.Say("Solution") + "\n"
	case [2]string{Note, notebook.Markdown}:
		return "**" + l.Say("Teaching note.") + "**"
	case [2]string{Note, notebook.Code}:
		return "// " + l.Say("Teaching note.") + "\n"
	}
	return ""
}

// Unlabelled returns the cell's source without the label that [Cell.Labelled] gives it, or the English one.
func (c Cell) Unlabelled() string {
	return strings.TrimPrefix(strings.TrimPrefix(c.Source, c.label(c.words)), c.label(lang.English))
}

// Labelled returns a solution or a note as a notebook shows it: named as such and, if a solution, folded.
func (c Cell) Labelled(isGo bool) notebook.Cell {
	cell := c.Cell
	label := c.label(c.words)
	takesComment := c.Type != notebook.Code || isGo && gocell.Parse(c.Source).IsGo
	if takesComment && !strings.HasPrefix(c.Source, label) {
		if !strings.HasSuffix(label, "\n") {
			label += "\n\n"
		}
		cell.Source = label + c.Unlabelled()
	}
	if c.Role == Solution {
		folded := map[string]any{"source_hidden": true}
		cell.Metadata = maps.Clone(c.Metadata)
		cell.Metadata["jupyter"] = folded
		if c.Type == notebook.Code {
			folded["outputs_hidden"] = true
			cell.Metadata["collapsed"] = true
		}
	}
	return cell
}
