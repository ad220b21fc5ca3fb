package handout

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/base/font"
	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/handout/rehearsal"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

func saveWith(t *testing.T, metadata map[string]any, cells ...notebook.Cell) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "x.ipynb")
	if err := (&notebook.Notebook{Cells: cells, Minor: 5, Metadata: metadata}).Write(path); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestStoredOutputsBesideASolutionAreRefused(t *testing.T) {
	python := map[string]any{"kernelspec": map[string]any{"language": "python"}}
	cleared := ran("print(k)", "")
	cleared.Outputs = nil
	for name, c := range map[string]struct {
		cells   []notebook.Cell
		refused bool
	}{
		"an output below": {[]notebook.Cell{ran("k = 7", "", "solution"), ran("print(k)", "7")}, true},
		"an output above": {[]notebook.Cell{ran("print(k)", "7"), ran("# BEGIN SOLUTION\nk = 7\n# END SOLUTION", "")},
			true},
		"no output":         {[]notebook.Cell{ran("k = 7", "", "solution"), cleared}, false},
		"an answer in text": {[]notebook.Cell{prose("7", "solution"), ran("print(1)", "1")}, false},
		"only hidden code":  {[]notebook.Cell{ran("print(1)", "1"), ran("tidy()", "", "hide-cell")}, false},
	} {
		_, err := Cutter{Log: io.Discard}.Worksheet(t.Context(), saveWith(t, python, c.cells...))
		if strings.Contains(fmt.Sprint(err), "clear its outputs") != c.refused || !c.refused && err != nil {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAStudentsOwnWorkIsPrintedWhole(t *testing.T) {
	failed := ran("%%\ntest()", "")
	failed.Outputs = []notebook.Output{{Type: notebook.Error, ErrorValue: "MY-FAILURE"}}
	answer := func() notebook.Cell { return with(ran("MY-CODE", ""), "nbgrader", map[string]any{"solution": true}) }
	work := []notebook.Cell{
		ran("check(`MY-STEPS`)", "MY-VERDICT", "screen-only"), failed,
		with(prose("## Part"), "jp-MarkdownHeadingCollapsed", true),
		with(prose("MY-ESSAY"), "jupyter", map[string]any{"source_hidden": true}),
	}
	byNbgrader := with(answer(), "deletable", false)
	byNbgrader.Metadata["nbgrader"].(map[string]any)["checksum"] = "0"
	handedOut := map[string]any{"nnlab": map[string]any{"edition": "student"}}
	printed := func(path string) string {
		cutter := Cutter{AsIs: true, Log: io.Discard}
		s, err := cutter.cut(t.Context(), edition.Student, rehearsal.Request{Path: path})
		if err != nil {
			t.Fatal(err)
		}
		text, _ := json.Marshal(Exporter{Format: PDF, Edition: edition.Student}.manuscript([]source{s}, 0))
		return string(text)
	}
	for _, path := range []string{
		saveWith(t, handedOut, append(work, answer())...), saveWith(t, nil, append(work, byNbgrader)...),
	} {
		text := printed(path)
		for _, want := range []string{"MY-CODE", "MY-STEPS", "MY-VERDICT", "MY-FAILURE", "MY-ESSAY"} {
			if !strings.Contains(text, want) {
				t.Errorf("no %s in %s", want, text)
			}
		}
	}

	// A lecturer who builds on a worksheet gives that away by the first solution.
	if text := printed(saveWith(t, handedOut, answer(), prose("MY-KEY", "solution"))); strings.Contains(text, "MY-") {
		t.Errorf("it reads %s", text)
	}
}

func TestAPictureFromOutsideNeedsItsRoot(t *testing.T) {
	dir := t.TempDir()
	put(t, filepath.Join(dir, "a.svg"), "<svg/>")
	path := save(t, filepath.Join(dir, "talk", "x.ipynb"), prose("![](../a.svg)"))
	for root, want := range map[string]string{"": "--root", filepath.Join(dir, "talk"): "--root", dir: "<nil>"} {
		s, err := Cutter{Root: root, Log: io.Discard}.cut(t.Context(), edition.Student, rehearsal.Request{Path: path})
		if err == nil {
			err = Exporter{Format: PDF}.manuscript([]source{s}, 0).faults()
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("with the root %q: %v", root, err)
		}
	}
}

func TestChineseNeedsNoInstaller(t *testing.T) {
	for _, variable := range []string{"PATH", "MAMBA_EXE", "CONDA_EXE", "NNLAB_CACHE"} {
		t.Setenv(variable, t.TempDir())
	}
	got, err := chineseType(t.Context(), t.TempDir(), "類神經網路", lang.Traditional, io.Discard)
	if size := len(got.faces[regular]); err != nil || got.family != font.Family || size == 0 || size > 100_000 {
		t.Errorf("got %s in %d bytes, with error %v", got.family, size, err)
	}
}
