//go:build e2e

package fig_test

import (
	"bytes"
	"image/png"
	"os/exec"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/nnlib/fig"
)

// poppler runs one of poppler's programs on a figure's PDF, and fails on any complaint.
func poppler(t *testing.T, f *fig.Figure, program string, args ...string) []byte {
	var complaints bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdin = bytes.NewReader(must(f.PDF()))
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v: %s", program, err, &complaints)
	}
	return out
}

func TestPopplerDrawsEachPDFLikeItsPNG(t *testing.T) {
	for name, draw := range catalogue {
		f := draw()
		page := must(png.Decode(bytes.NewReader(poppler(t, f, "pdftoppm", "-png", "-r", "288", "-"))))
		if worst := worstBlock(must(png.Decode(bytes.NewReader(must(f.PNG())))), page); worst > 40 {
			t.Errorf("%s: a block differs by %d of 255", name, worst)
		}
	}
}

func TestTextOfAPDFCanBeCopied(t *testing.T) {
	var many []rune // more than one font of the file holds
	for r := '一'; len(many) < 150; r++ {
		many = append(many, r)
	}
	f := fig.Scatter(petals).Title("ρ and η 警戒參數 溫度℃").Note(string(many))
	text := strings.Join(strings.Fields(string(poppler(t, f, "pdftotext", "-", "-"))), "")
	for _, want := range []string{"ρandη警戒參數溫度℃", "versicolor", string(many)} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %q", want, text)
		}
	}
}
