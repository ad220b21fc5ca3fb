//go:build e2e

package fig_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/fig"
)

// inBrowser opens a file in headless Chromium.
func inBrowser(t *testing.T, path string) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.NoSandbox, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.ExecPath(must(exec.LookPath("chromium"))))
	limited, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(stop)
	process, stop := chromedp.NewExecAllocator(limited, options...)
	t.Cleanup(stop)
	tab, stop := chromedp.NewContext(process)
	t.Cleanup(stop)
	if err := chromedp.Do(tab, chromedp.Navigate("file://"+path)); err != nil {
		t.Fatal(err)
	}
	return tab
}

// evaluate runs the body of an async function in a tab.
func evaluate[T any](tab context.Context, script string) T {
	return must(chromedp.Run(tab, chromedp.Evaluate[T]("(async () => {"+script+"})()", chromedp.EvalAwaitPromise)))
}

func TestPlayerPlaysPausesAndScrubs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "player.html")
	if err := fig.Animate(unfolding(nnlib.At(0, 10, 100, 1000, 10_000))...).Speed(5).Save(path); err != nil {
		t.Fatal(err)
	}
	got := evaluate[[]string](inBrowser(t, path), `
		const wait = (ms) => new Promise((done) => setTimeout(done, ms));
		while (!document.querySelector("button")) await wait(10);
		const tags = ["button", "input", "canvas", "span"];
		const [button, slider, screen, counter] = tags.map((tag) => document.querySelector(tag));
		const scrub = (frame) => {
			slider.value = frame;
			slider.dispatchEvent(new Event("input"));
			return screen.toDataURL();
		};
		const seen = [], note = () => seen.push(button.textContent + " " + counter.textContent);
		note();
		const forwards = [0, 1, 2, 3, 4].map(scrub), backwards = [4, 3, 2, 1, 0].map(scrub).reverse();
		seen.push(new Set(forwards).size + " pictures", "the same backwards: " + (forwards.join() === backwards.join()));
		button.click(); note();
		button.click(); await wait(500); note();
		button.click();
		while (button.textContent === "Pause") await wait(10);
		note();
		return seen;`)
	const want = "Play 5 / 5, 5 pictures, the same backwards: true, Pause 2 / 5, Play 2 / 5, Play 5 / 5"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBrowserDrawsEachSVGLikeItsPNG(t *testing.T) {
	path := filepath.Join(t.TempDir(), "blank.html")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	tab, encode := inBrowser(t, path), base64.StdEncoding.EncodeToString
	for name, draw := range catalogue {
		f := draw()
		worst := evaluate[float64](tab, fmt.Sprintf(`
			const load = async (src) => { const img = new Image(); img.src = src; await img.decode(); return img; };
			const svg = await load("data:image/svg+xml;base64,%s"), png = await load("data:image/png;base64,%s");
			const [a, b] = [svg, png].map((img) => {
				const pen = new OffscreenCanvas(png.width, png.height).getContext("2d");
				pen.drawImage(img, 0, 0, png.width, png.height);
				return pen.getImageData(0, 0, png.width, png.height).data;
			});
			// Edges are smoothed differently, so compare the means of blocks of 8 by 8 pixels.
			const blocks = new Float64Array(a.length);
			for (let i = 0; i < a.length; i++) {
				const row = (i >> 2) / png.width >> 3, column = (i >> 2) %% png.width >> 3;
				blocks[row * png.width * 4 + column * 4 + (i & 3)] += (a[i] - b[i]) / 64;
			}
			return blocks.reduce((most, d) => Math.max(most, Math.abs(d)), 0);`, encode(must(f.SVG())), encode(must(f.PNG()))))
		if worst > 40 {
			t.Errorf("%s: a block differs by %.0f of 255", name, worst)
		}
	}
}
