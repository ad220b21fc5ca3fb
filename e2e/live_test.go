//go:build e2e

package e2e

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// The cells of liveNotebook whose outputs the tests read.
const liveCell, nativeCell = 3, 4

// liveNotebook has a live cell, and a cell that shows natively what the tests move it to.
var liveNotebook = []string{
	`var rows = nb.Must(os.ReadFile("marks.txt")) // another cell's file
func hint() string { return "ask your neighbour" }
%%
nb.Check(os.WriteFile("made.txt", []byte(fmt.Sprint(len(rows), " 個")), 0o666))`,

	`// Solution
func hint() string { return "THE-ANSWER-IS-31337" }`,

	`var title = string(nb.Must(os.ReadFile(fmt.Sprintf("week%d.txt", 1)))) + string(nb.Must(os.ReadFile("made.txt")))

func draw(k int, ds *nnlib.Dataset) {
	for k == 5 {
	}
	run := nb.Must(nnlib.KMeans{K: k}.Trace(nb.Context(), ds, nnlib.Watch{Steps: nnlib.All}))
	nb.Show(fig.Clusters(ds, run.Model).XRange(-10, 10).YRange(-10, 10).Title(title), run.Steps[0].Explain())
	fmt.Println(hint(), run.Model.Weights().RawMatrix().Data)
	nb.Check(nnlib.Save("model.json", run.Model))
}`,

	`%%
nb.Live(func(c *nb.Controls) { draw(c.IntSlider("K", 1, 9, 2), c.Points("samples", data.SixPoints())) })`,

	`%%
ds := data.SixPoints()
ds.X.SetRow(0, []float64{-10, 10})
draw(3, ds)`,

	`var seven = len(nb.Must(os.ReadFile("seven.txt"))) // which would panic for the other live cell
%%
nb.Live(func(c *nb.Controls) { nb.Printf("first") })
nb.Live(func(c *nb.Controls) { nb.Printf("second %d", seven*c.IntSlider("n", 1, 9, 2)) })`,
}

// liveHelpers are for the scripts below. They work on the first live figure of the page.
const liveHelpers = `
	const until = async (test) => {
		for (const end = Date.now() + 180000; !test(); await new Promise(resolve => setTimeout(resolve, 20))) {
			if (Date.now() > end || /cannot move/.test(root()?.textContent)) throw new Error("stuck at: " + root()?.textContent);
		}
	};
	const root = () => document.querySelectorAll(".nnlab-live")[window.which ?? 0];
	const settled = () => until(() => (root()?.scrollIntoView(), root()?.ariaBusy === "false"));
	const slide = (value) => {
		const input = root().querySelector("label").control;
		input.value = value;
		input.dispatchEvent(new Event("input"));
	};
`

// play moves the live cell's slider and drags its first point, and wants what the native program shows for those values.
func play(t *testing.T, browser context.Context, native []notebook.Output) {
	t.Helper()
	failure := script[string](t, browser, liveHelpers+`
		await settled();
		slide(9);
		await settled();
		const failure = root().querySelector(".nnlab-error").innerText;
		slide(5); // which never ends
		await until(() => root().innerText.includes("Working"));
		slide(3);
		await settled();
		return failure;`)
	if !strings.HasPrefix(failure, "line 2: ") || !strings.Contains(failure, "9 units") {
		t.Errorf("nine clusters of six points gave %q", failure)
	}

	way := script[[]float64](t, browser, liveHelpers+`
		root().querySelector(".nnlab-picture").scrollIntoView({block: "center"});
		await new Promise(resolve => setTimeout(resolve, 300));
		const ring = root().querySelector(".nnlab-layer button").getBoundingClientRect();
		const picture = root().querySelector(".nnlab-picture").getBoundingClientRect();
		return [ring.x + ring.width / 2, ring.y + ring.height / 2, picture.x + 1, picture.y + 1];`)
	noError(t, chromedp.Do(browser,
		chromedp.MouseEvent("mousePressed", way[0], way[1], chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", way[2], way[3], chromedp.ButtonLeft), // past the corner of the axes
		chromedp.MouseEvent("mouseReleased", way[2], way[3], chromedp.ButtonLeft, chromedp.ClickCount(1)),
	))
	got := script[struct {
		SVG, Text, Failure string
		Formulas, Stills   int
	}](t, browser, liveHelpers+`
		await settled();
		return {
			SVG: await pictures.get(root().querySelector(".nnlab-picture img").src).text(),
			Text: root().querySelector("pre").textContent,
			Failure: root().querySelector(".nnlab-error").textContent,
			Formulas: root().querySelectorAll(".worked [data-tex] :is(svg, mjx-container)").length,
			Stills: [...document.querySelectorAll(".nnlab-still")].filter(still => still.checkVisibility()).length,
		};`)
	if got.SVG != native[0].Data.Text("image/svg+xml") || got.Text != strings.TrimSpace(native[2].Text) {
		t.Errorf("the picture or the text is not the native one: got %q, want %q", got.Text, native[2].Text)
	}
	if got.Failure != "" || got.Formulas == 0 || got.Stills > 0 {
		t.Errorf("the error is %q, with %d formulas and %d stills", got.Failure, got.Formulas, got.Stills)
	}

	// JupyterLab would like the focus and the key for itself.
	way = script[[]float64](t, browser, liveHelpers+`
		window.which = 2;
		await settled();
		root().scrollIntoView({block: "center"});
		await new Promise(resolve => setTimeout(resolve, 300));
		const slider = root().querySelector("input").getBoundingClientRect();
		return [slider.x + slider.width / 2, slider.y + slider.height / 2];`)
	noError(t, chromedp.Do(browser, chromedp.MouseClickXY(way[0], way[1]), chromedp.KeyEvent(kb.ArrowUp)))
	text := script[string](t, browser, liveHelpers+`await settled(); return root().querySelector(".nnlab-outputs").textContent;`)
	if text != "second 42" {
		t.Errorf("after a click at 5 and a key, the second figure of a cell shows %q", text)
	}
}

// keepPictures lets play read a picture back, which a handout's policy would not let it fetch.
const keepPictures = `
	window.pictures = new Map();
	const create = URL.createObjectURL;
	URL.createObjectURL = (blob) => {
		const address = create(blob);
		pictures.set(address, blob);
		return address;
	};`

func TestLiveFigures(t *testing.T) {
	dir := newCourse(t)
	path := filepath.Join(dir, "notebooks", "live.ipynb")
	writeTo(t, filepath.Join(dir, "notebooks", "week1.txt"), "第一週 ")
	writeTo(t, filepath.Join(dir, "notebooks", "seven.txt"), "1234567")
	writeTo(t, filepath.Join(dir, "notebooks", "marks.txt"), "PRIVATE-MARKS")
	nb := &notebook.Notebook{Minor: 5, Metadata: map[string]any{}}
	for i, source := range liveNotebook {
		nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, ID: fmt.Sprint("cell", i), Source: source})
	}
	nb.Cells[1].Metadata = map[string]any{"tags": []any{"solution"}}
	noError(t, nb.Write(path))
	succeed(t, dir, nil, binary, "run", path)
	stored := readNotebook(t, path)
	if still := stored.Cells[liveCell].Outputs; !strings.Contains(still[len(still)-1].Plain(), "K = 2, samples = 6 points") {
		t.Errorf("the still's settings are %q", still[len(still)-1].Plain())
	}
	native := stored.Cells[nativeCell].Outputs

	t.Run("handout", func(t *testing.T) {
		succeed(t, dir, nil, binary, "handout", "--format", "html", "--edition", "lecturer", "--as-is", "--out", "as-is", path)
		if page := contentOf(t, filepath.Join(dir, "as-is", "live.html")); strings.Contains(page, "<script") {
			t.Error("a page of stored outputs has a script")
		}
		succeed(t, dir, nil, binary, "handout", "--format", "html", "--out", "out", path)
		page := filepath.Join(dir, "out", "live.html")
		carried := cargoOf(t, contentOf(t, page))
		for text, want := range map[string]bool{"ask your neighbour": true, "第一週": true, "THE-ANSWER": false, "PRIVATE-MARKS": false, dir: false} {
			if bytes.Contains(carried, []byte(text)) != want {
				t.Errorf("%q is in the student's page: %v", text, !want)
			}
		}
		if size := len(contentOf(t, page)); size > 8e6 { // which leaves 2 MB for a chapter's pictures
			t.Errorf("the page has %d bytes", size)
		}
		browser := newBrowser(t)
		noError(t, chromedp.Do(browser, chromedp.Navigate("file://"+page)))
		script[bool](t, browser, keepPictures+"return true")
		student := slices.Clone(native)
		student[2].Text = strings.Replace(student[2].Text, "THE-ANSWER-IS-31337", "ask your neighbour", 1)
		play(t, browser, student)
	})

	t.Run("JupyterLab", func(t *testing.T) {
		lab := command(t, dir, nil, binary, "lab", "--", "--no-browser", "--port=0", "--ServerApp.base_url=/user/ada/", exposeApp)
		address := serve(t, lab, `http://127\.0\.0\.1:\d+/user/ada/lab\S*\?token=\w+\n`)
		browser := newBrowser(t)
		noError(t, chromedp.Do(browser, chromedp.Navigate(strings.TrimSpace(address[0])), chromedp.WaitVisible(chromedp.CSS(".jp-DirListing-item"))))
		script[bool](t, browser, keepPictures+liveHelpers+`
			await jupyterapp.restored;
			window.panel = await jupyterapp.commands.execute("docmanager:open", {path: "notebooks/live.ipynb"});
			await panel.context.ready;
			await until(() => (root()?.scrollIntoView(), root()?.textContent.includes("Run the cell")));
			await jupyterapp.commands.execute("notebook:run-all-cells");
			return true;`)
		play(t, browser, native)
		script[bool](t, browser, `await panel.context.save(); return true;`)
		wantOutputs(t, path, stored)
	})
}

// cargoOf returns the program and the files that a page carries, unpacked.
func cargoOf(t *testing.T, page string) (all []byte) {
	var cargo struct {
		Program  struct{ Wasm []byte }
		Contents [][]byte
	}
	_, rest, _ := strings.Cut(page, `id="nnlab-cargo">`)
	noError(t, json.NewDecoder(strings.NewReader(rest)).Decode(&cargo))
	for _, packed := range append(cargo.Contents, cargo.Program.Wasm) {
		reader, err := gzip.NewReader(bytes.NewReader(packed))
		noError(t, err)
		content, err := io.ReadAll(reader)
		noError(t, err)
		all = append(all, content...)
	}
	return all
}
