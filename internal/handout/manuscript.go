package handout

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// A manuscript is all that goes into one handout, in the form that assets/reader.lua reads.
type manuscript struct {
	Format   string    `json:"format"`
	Paper    string    `json:"paper"`
	Book     bool      `json:"book"`
	Heading  Heading   `json:"heading"`
	Chapters []chapter `json:"chapters"`
}

type chapter struct {
	File   string        `json:"file"`
	Folder string        `json:"folder"` // where its images are
	Number int           `json:"number"`
	Title  string        `json:"title,omitempty"` // in place of its first heading
	Cells  []printedCell `json:"cells"`
}

type printedCell struct {
	Name        string            `json:"name"`
	Role        string            `json:"role,omitempty"`
	Attachments map[string]string `json:"attachments,omitempty"` // as data URIs
	Parts       []part            `json:"parts"`
}

// A part is a cell's text or code, or one of its outputs.
type part struct {
	Kind    string `json:"kind"` // a key of read_part in reader.lua
	Text    string `json:"text"` // a data URI for a figure
	Caption string `json:"caption,omitempty"`
	Sizer   string `json:"sizer,omitempty"` // a picture whose size the figure takes
	Lines   int    `json:"lines"`           // of room to write
}

func (e Exporter) manuscript(sources []source, variant int) (manuscript, error) {
	m := manuscript{Format: e.Format, Paper: e.Paper, Book: e.Book, Heading: e.heading(sources[0].Notebook, variant)}
	for i, number := range chapterNumbers(sources) {
		s := sources[i]
		folder, err := filepath.Abs(filepath.Dir(s.path))
		if err != nil {
			return m, err
		}
		cells, err := e.printedCells(cut(s, e.Edition))
		if err != nil {
			return m, err
		}
		m.Chapters = append(m.Chapters, chapter{filepath.Base(s.path), folder, number, setting(s.Notebook, "title"), cells})
	}
	return m, nil
}

func (e Exporter) heading(nb *notebook.Notebook, variant int) Heading {
	h := e.Heading
	h.Course = cmp.Or(h.Course, setting(nb, "course"))
	h.Author = cmp.Or(h.Author, setting(nb, "author"), setting(nb, "authors"))
	h.Date = cmp.Or(h.Date, setting(nb, "date"))
	if e.Book && h.Title == "" {
		h.Title, h.Course = cmp.Or(h.Course, "Course reader"), ""
	}
	h.Edition = map[string]string{Solutions: "With solutions", Lecturer: "Lecturer’s edition"}[e.Edition]
	if variant > 0 {
		h.Edition = strings.TrimSuffix(fmt.Sprintf("Variant %d · %s", variant, h.Edition), " · ")
	}
	return h
}

// setting returns a field of the notebook's "nnlab" metadata, or else Jupyter's field of that name.
func setting(nb *notebook.Notebook, name string) string {
	return cmp.Or(plain(settings(nb)[name]), plain(nb.Metadata[name]))
}

// plain writes a metadata value as text. Jupyter lists authors as objects with a name.
func plain(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case json.Number:
		return value.String()
	case map[string]any:
		return plain(value["name"])
	case []any:
		var items []string
		for _, item := range value {
			items = append(items, plain(item))
		}
		return strings.Join(items, ", ")
	}
	return ""
}

var leadingNumber = regexp.MustCompile(`^\d{1,3}\b`)

// chapterNumbers uses the numbers that the files' names start with, if those rise, and else counts from 1.
func chapterNumbers(sources []source) []int {
	var named, counted []int
	for i, s := range sources {
		counted = append(counted, i+1)
		n, err := strconv.Atoi(leadingNumber.FindString(filepath.Base(s.path)))
		if err == nil && (len(named) == 0 || n > named[len(named)-1]) {
			named = append(named, n)
		}
	}
	if len(named) == len(sources) {
		return named
	}
	return counted
}

func (e Exporter) printedCells(cells []editionCell) ([]printedCell, error) {
	printed := []printedCell{}
	var answer []editionCell // withheld solutions since the last printed cell
	leaveRoom := func() {
		if len(answer) > 0 && e.Format != Slides {
			printed = append(printed, printedCell{Parts: []part{{Kind: "room", Lines: roomFor(answer)}}})
		}
		answer = nil
	}
	for _, c := range cells {
		if !e.prints(c.Cell) {
			continue
		}
		if c.withheld {
			if c.role == tagSolution {
				answer = append(answer, c)
			}
			continue
		}
		parts, err := e.parts(c.Cell)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}
		if len(parts) == 0 {
			continue
		}
		leaveRoom()
		attachments := map[string]string{}
		for name, bundle := range c.Attachments {
			attachments[name] = picture(bundle, pictureTypes...)
		}
		printed = append(printed, printedCell{c.name, c.role, attachments, parts})
	}
	leaveRoom()
	return printed, nil
}

// roomFor returns the lines that neighbouring solution cells ask for together.
func roomFor(answer []editionCell) int {
	total, asked := 0, false
	for _, c := range answer {
		lines, ok := answerLines(c.Cell)
		total, asked = total+lines, asked || ok
	}
	if !asked {
		return defaultLines
	}
	return total
}

// prints obeys our own tags, and the slide type that JupyterLab's property inspector sets.
func (e Exporter) prints(cell notebook.Cell) bool {
	slideshow, _ := cell.Metadata["slideshow"].(map[string]any)
	offSlides := hasTag(cell, tagNoSlide) || slideshow["slide_type"] == "skip" || slideshow["slide_type"] == "notes"
	return !hasTag(cell, tagScreenOnly, "remove-cell") && (e.Format != Slides || !offSlides)
}

// hidesCode also obeys Jupyter Book's tags, and a cell that is collapsed in JupyterLab.
func hidesCode(cell notebook.Cell) bool {
	view, _ := cell.Metadata["jupyter"].(map[string]any)
	return hasTag(cell, tagHideCode, "hide-input", "remove-input") || view["source_hidden"] == true
}

func (e Exporter) showsCode(cell notebook.Cell) bool {
	if hasTag(cell, tagShowCode) && !e.HideCode {
		return true
	}
	return !e.HideCode && !hidesCode(cell) && (e.Format != Slides || e.ShowCode)
}

func (e Exporter) parts(cell notebook.Cell) ([]part, error) {
	var parts []part
	source := strings.ReplaceAll(cell.Source, "\r\n", "\n")
	switch code, isGo := printedCode(source); {
	case cell.Type == notebook.Markdown:
		parts = append(parts, part{Kind: "prose", Text: source})
	case cell.Type == notebook.Raw:
		parts = append(parts, textPart(source))
	case e.showsCode(cell) && isGo:
		parts = append(parts, part{Kind: "code", Text: code})
	case e.showsCode(cell):
		parts = append(parts, textPart(code))
	}
	outputs, err := e.outputParts(cell.Outputs)
	parts = slices.DeleteFunc(append(parts, outputs...), func(p part) bool { return strings.TrimSpace(p.Text) == "" })
	if err == nil && (e.Format == HTML || e.Format == DOCX) {
		err = checkCharacters(parts)
	}
	return parts, err
}
