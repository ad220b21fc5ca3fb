package fig

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"
	"github.com/nnlab-go/nnlab/nnlib/fig/internal/chart"
)

func swing() *Animation {
	var frames []*Figure
	for _, degrees := range []float64{0, 20, 20, 40, 60, 80, 100, 120, 140} {
		frames = append(frames, Arm(1, 0.8, []float64{degrees, 45}).Title(chart.Short(degrees)))
	}
	return Animate(frames...)
}

func TestGIFReplaysEveryFrame(t *testing.T) {
	a := swing()
	film, pages := must(gif.DecodeAll(bytes.NewReader(must(a.GIF())))), must(chart.Render(a.frames...))
	if len(film.Image) != len(pages) {
		t.Fatalf("the GIF has %d frames, want %d", len(film.Image), len(pages))
	}
	screen := image.NewRGBA(film.Image[0].Rect)
	for i, frame := range film.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		for k, want := range pages[i].Image(canvas.ScreenDPI).Pix {
			if off := int(screen.Pix[k]) - int(want); off < -32 || off > 32 { // rare colours give way to the palette
				t.Fatalf("frame %d is off by %d at byte %d", i, off, k)
			}
		}
	}
}

func TestGIFIsTheSameWithAnyNumberOfThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := must(swing().GIF())
	runtime.GOMAXPROCS(3)
	if !bytes.Equal(alone, must(swing().GIF())) {
		t.Error("the bytes differ")
	}
}

func TestAnimationKeepsItsCaptionAsText(t *testing.T) {
	const caption = `"><b>a</b> & b`
	bundle := must(swing().Caption(caption).MIMEBundle())
	page := bundle["text/html"].(string)
	if !strings.HasPrefix(page, `<div class="nnlab-animation" data-play="Play"`) || strings.Contains(page, "<b>") ||
		bundle["text/plain"] != "Animation: "+caption {
		t.Errorf("the page starts %.200s", page)
	}
	if !bytes.HasPrefix(bundle["image/png"].([]byte), []byte("\x89PNG")) {
		t.Error("there is no filmstrip")
	}
}

func TestAnimationSavesInEachFormat(t *testing.T) {
	a := swing()
	for name, start := range map[string]string{"a.gif": "GIF89a", "a.html": "<!DOCTYPE html>", "a.pdf": "%PDF",
		"a.svg": "<svg", "a.png": "\x89PNG"} {
		path := filepath.Join(t.TempDir(), name)
		if err := a.Save(path); err != nil || !bytes.HasPrefix(must(os.ReadFile(path)), []byte(start)) {
			t.Errorf("%s does not start with %q: %v", name, start, err)
		}
	}
}
