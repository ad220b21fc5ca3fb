package notebook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

// object is a JSON object. Maps are encoded with sorted keys, as Jupyter does.
type object = map[string]any

// Go escapes two line separators that Python leaves as they are. The first pair
// steps over an escaped backslash.
var unescapeSeparators = strings.NewReplacer(`\\`, `\\`, `\u2028`, "\u2028", `\u2029`, "\u2029")

// Bytes returns the content of the notebook's file. From format 4.5 on, a cell
// whose ID is empty or taken gets one made from its position.
func (nb *Notebook) Bytes() ([]byte, error) {
	cells := make([]object, len(nb.Cells))
	taken := map[string]bool{"": true}
	for i, cell := range nb.Cells {
		cells[i] = cell.object()
		if nb.Minor < 5 && cell.ID == "" {
			continue
		}
		id := cell.ID
		for n := i + 1; taken[id]; n++ {
			id = fmt.Sprintf("cell-%d", n)
		}
		taken[id] = true
		cells[i]["id"] = id
	}
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	file := object{"cells": cells, "metadata": orEmpty(nb.Metadata), "nbformat": 4, "nbformat_minor": nb.Minor}
	err := encoder.Encode(file)
	return []byte(unescapeSeparators.Replace(buf.String())), err
}

func (c Cell) object() object {
	cell := object{"cell_type": c.Type, "metadata": orEmpty(c.Metadata), "source": splitLines(c.Source)}
	if c.Type == Code {
		outputs := make([]object, len(c.Outputs))
		for i, output := range c.Outputs {
			outputs[i] = output.object()
		}
		cell["outputs"] = outputs
		cell["execution_count"] = countOrNull(c.ExecutionCount)
	} else if c.Attachments != nil {
		attachments := object{}
		for name, bundle := range c.Attachments {
			attachments[name] = bundle.object()
		}
		cell["attachments"] = attachments
	}
	return cell
}

func (o Output) object() object {
	output := object{"output_type": o.Type}
	switch o.Type {
	case Stream:
		output["name"] = o.Name
		output["text"] = splitLines(o.Text)
	case Error:
		output["ename"] = o.ErrorName
		output["evalue"] = o.ErrorValue
		output["traceback"] = append([]string{}, o.Traceback...)
	case Result:
		output["execution_count"] = countOrNull(o.ExecutionCount)
		fallthrough
	case Display:
		output["data"] = o.Data.object()
		output["metadata"] = orEmpty(o.Metadata)
	}
	return output
}

func (b Bundle) object() object {
	forms := object{}
	for mime, form := range b {
		forms[mime] = form
		if strings.HasPrefix(mime, "text/") || mime == "image/svg+xml" || mime == "application/javascript" {
			forms[mime] = splitLines(b.Text(mime))
		}
	}
	return forms
}

// splitLines cuts text after each line end, as Python's str.splitlines does.
func splitLines(text string) []string {
	parts := []string{}
	for text != "" {
		end := len(text)
		if i := strings.IndexAny(text, "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"); i >= 0 {
			_, size := utf8.DecodeRuneInString(text[i:])
			if strings.HasPrefix(text[i:], "\r\n") {
				size = 2
			}
			end = i + size
		}
		parts = append(parts, text[:end])
		text = text[end:]
	}
	return parts
}

func orEmpty(metadata object) object {
	if metadata == nil {
		return object{}
	}
	return metadata
}

func countOrNull(count int) any {
	if count == 0 {
		return nil
	}
	return count
}
