package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

type fileJSON struct {
	Major    int               `json:"nbformat"`
	Minor    int               `json:"nbformat_minor"`
	Metadata map[string]any    `json:"metadata"`
	Cells    []json.RawMessage `json:"cells"`
}

type cellJSON struct {
	Type           string            `json:"cell_type"`
	ID             string            `json:"id"`
	Source         lines             `json:"source"`
	Metadata       map[string]any    `json:"metadata"`
	Attachments    map[string]Bundle `json:"attachments"`
	ExecutionCount int               `json:"execution_count"`
	Outputs        []json.RawMessage `json:"outputs"`
}

type outputJSON struct {
	Type           string         `json:"output_type"`
	Name           string         `json:"name"`
	Text           lines          `json:"text"`
	Data           Bundle         `json:"data"`
	Metadata       map[string]any `json:"metadata"`
	ExecutionCount int            `json:"execution_count"`
	ErrorName      string         `json:"ename"`
	ErrorValue     string         `json:"evalue"`
	Traceback      []string       `json:"traceback"`
}

// Parse decodes and validates the content of an .ipynb file.
func Parse(content []byte) (*Notebook, error) {
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	if !utf8.Valid(content) {
		return nil, errors.New("not a notebook: the text is not UTF-8")
	}
	if bytes.Contains(content, []byte("\n<<<<<<< ")) {
		return nil, errors.New("the notebook holds an unresolved merge conflict")
	}
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(content, new(json.RawMessage)), &syntax) {
		line := 1 + bytes.Count(content[:syntax.Offset], []byte("\n"))
		return nil, fmt.Errorf("not a notebook: line %d: %w", line, syntax)
	}
	var file fileJSON
	if err := decode(content, &file); err != nil {
		return nil, fmt.Errorf("not a notebook: %w", err)
	}
	switch {
	case file.Major != 4 && file.Major != 0:
		return nil, fmt.Errorf("notebook format %d is not supported: open and save it in JupyterLab to get format 4",
			file.Major)
	case file.Major == 0 || file.Cells == nil:
		return nil, errors.New(`not a notebook: "nbformat" or "cells" is missing`)
	}
	nb := &Notebook{Metadata: file.Metadata, Minor: file.Minor}
	for i, raw := range file.Cells {
		cell, err := parseCell(raw)
		if err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
		nb.Cells = append(nb.Cells, cell)
	}
	return nb, nil
}

func parseCell(raw []byte) (Cell, error) {
	var c cellJSON
	if err := decode(raw, &c); err != nil {
		return Cell{}, err
	}
	cell := Cell{Type: c.Type, ID: c.ID, Source: string(c.Source), Metadata: c.Metadata}
	switch c.Type {
	case Markdown, Raw:
		cell.Attachments = c.Attachments
	case Code:
		cell.ExecutionCount = c.ExecutionCount
		for i, raw := range c.Outputs {
			output, err := ParseOutput("", raw)
			if err != nil {
				return Cell{}, fmt.Errorf("output %d: %w", i+1, err)
			}
			cell.Outputs = append(cell.Outputs, output)
		}
	default:
		return Cell{}, fmt.Errorf("unknown cell type %q", c.Type)
	}
	return cell, nil
}

// ParseOutput decodes one output. A file gives the type inside the JSON; a
// kernel's message gives it in its header, and that is passed as outputType.
func ParseOutput(outputType string, raw []byte) (Output, error) {
	o := outputJSON{Type: outputType}
	if err := decode(raw, &o); err != nil {
		return Output{}, err
	}
	switch o.Type {
	case Stream:
		return Output{Type: o.Type, Name: o.Name, Text: string(o.Text)}, nil
	case Display, Result:
		return Output{Type: o.Type, Data: o.Data, Metadata: o.Metadata, ExecutionCount: o.ExecutionCount}, nil
	case Error:
		return Output{Type: o.Type, ErrorName: o.ErrorName, ErrorValue: o.ErrorValue, Traceback: o.Traceback}, nil
	}
	return Output{}, fmt.Errorf("unknown output type %q", o.Type)
}

// decode keeps numbers as they were spelt, so that metadata survives unchanged.
func decode(raw []byte, v any) error {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	err := decoder.Decode(v)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: unexpected %s", strings.TrimSpace("field "+wrong.Field), wrong.Value)
	}
	return err
}

// lines is text that a file holds as one string or as a list of lines.
type lines string

func (l *lines) UnmarshalJSON(raw []byte) error {
	if raw[0] != '[' {
		return json.Unmarshal(raw, (*string)(l))
	}
	var parts []string
	err := json.Unmarshal(raw, &parts)
	*l = lines(strings.Join(parts, ""))
	return err
}

// UnmarshalJSON joins the forms that a file holds as lists of lines.
func (b *Bundle) UnmarshalJSON(raw []byte) error {
	var forms map[string]json.RawMessage
	if err := json.Unmarshal(raw, &forms); err != nil {
		return err
	}
	*b = make(Bundle, len(forms))
	for mime, form := range forms {
		if isJSON(mime) {
			var value any
			if err := decode(form, &value); err != nil {
				return err
			}
			(*b)[mime] = value
			continue
		}
		var text lines
		if text.UnmarshalJSON(form) != nil {
			return fmt.Errorf("the %s form is not text", mime)
		}
		(*b)[mime] = string(text)
	}
	return nil
}

func isJSON(mime string) bool {
	return mime == "application/json" || strings.HasPrefix(mime, "application/") && strings.HasSuffix(mime, "+json")
}
