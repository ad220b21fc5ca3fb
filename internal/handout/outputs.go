package handout

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

func (e Exporter) outputParts(outputs []notebook.Output) (parts []part, err error) {
	for _, output := range notebook.Tidy(outputs) {
		p := textPart(output.Text)
		if output.Type != notebook.Stream {
			if p, err = e.displayPart(output.Data); err != nil {
				return nil, err
			}
		}
		if last := len(parts) - 1; last >= 0 && p.Kind == "text" && parts[last].Kind == "text" {
			parts[last].Text += "\n" + p.Text
		} else {
			parts = append(parts, p)
		}
	}
	return parts, nil
}

const svg = "image/svg+xml"

var (
	pictureTypes = []string{svg, "image/png", "image/jpeg", "image/gif", "image/webp"}
	captionLine  = regexp.MustCompile(`^(?:Figure|Animation):\s*((?s).*)`)
)

// displayPart chooses the best form of an output that the format can show.
func (e Exporter) displayPart(forms notebook.Bundle) (part, error) {
	caption := ""
	if match := captionLine.FindStringSubmatch(forms.Text("text/plain")); match != nil {
		caption = match[1]
	}
	html, image := forms.Text("text/html"), picture(forms, pictureTypes...)
	isAnimation := strings.Contains(html, "nnlab-animation")
	switch bitmap := picture(forms, pictureTypes[1:]...); {
	case isAnimation && e.Format == HTML:
		return part{Kind: "animation", Text: html, Caption: caption}, nil
	case e.Format == DOCX && bitmap != "": // not every word processor draws SVG
		return part{Kind: "figure", Text: bitmap, Caption: caption, Sizer: picture(forms, svg)}, nil
	case image != "":
		return part{Kind: "figure", Text: image, Caption: caption}, nil
	case isAnimation:
	case forms.Text("text/markdown") != "":
		return part{Kind: "markdown", Text: forms.Text("text/markdown")}, nil
	case html != "":
		return part{Kind: "html", Text: html}, nil
	case forms.Text("text/latex") != "":
		return part{Kind: "markdown", Text: forms.Text("text/latex")}, nil
	case caption == "" && !slices.ContainsFunc(slices.Collect(maps.Keys(forms)), isUnprintable):
		return textPart(forms.Text("text/plain")), nil
	}
	return part{}, fmt.Errorf("an output would be lost, for it has no picture among its forms (%s): show it as SVG or PNG, or tag the cell %s",
		strings.Join(slices.Sorted(maps.Keys(forms)), ", "), tagScreenOnly)
}

func isUnprintable(mime string) bool {
	return !strings.HasPrefix(mime, "text/") && mime != "application/json"
}

// picture returns the first of the types that forms has, as a data URI.
func picture(forms notebook.Bundle, types ...string) string {
	for _, mime := range types {
		if data := forms.Text(mime); data != "" {
			if mime == svg {
				data = base64.StdEncoding.EncodeToString([]byte(data))
			}
			return "data:" + mime + ";base64," + strings.Join(strings.Fields(data), "")
		}
	}
	return ""
}

// terminalCodes matches colours, and text that a carriage return wrote over.
var terminalCodes = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]|(?m:^.*\r)`)

func textPart(text string) part {
	text = terminalCodes.ReplaceAllString(strings.ReplaceAll(text, "\r\n", "\n"), "")
	return part{Kind: "text", Text: strings.Trim(text, "\n")}
}

func errorText(output notebook.Output) string {
	return textPart(cmp.Or(output.ErrorValue, strings.Join(output.Traceback, "\n"), output.ErrorName)).Text
}
