package edition

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

func TestMarksAreReadOrRefused(t *testing.T) {
	for tags, want := range map[string]string{
		"solution marks-5":         "5 <nil>",
		"Solution MARKS_２.５":       "2.5 <nil>",
		"solution markdown":        "0 <nil>",
		"marks-5":                  "belongs on the question's solution",
		"solution marks-5 marks-3": "two tags",
		"solution mark-5":          "would give no marks",
		"solution marks5":          "would give no marks",
		"solution 5-marks":         "would give no marks",
		"solution marks-five":      "would give no marks",
		"solution marks--1":        "would give no marks",
	} {
		got := fmt.Sprint(marks(notebook.Cell{Metadata: map[string]any{"tags": strings.Fields(tags)}}))
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", tags, got, want)
		}
	}
}
