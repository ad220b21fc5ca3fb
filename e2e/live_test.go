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
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nnlab-go/nnlab/data"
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
	fmt.Println(run.Model.Weights().RawMatrix().Data)
	if k == 4 { // so the hint is in the program, though the still is the same in every edition
		fmt.Println(hint())
	}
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

	`%%
nb.Live(func(c *nb.Controls) {
	sets := map[string]*nnlib.Dataset{"ten": data.TenPoints(), "six": data.SixPoints()}
	set := c.Choice("set", "ten", "six")
	ds := c.Points("samples", sets[set])
	nb.Printf("%d %v %v %v", ds.Len(), ds.X.RawRowView(0), c.Slider("rate", 0.05, 5, 0.05), c.LogIntSlider("n", 1, 60, 1))
	nb.Show(fig.Scatter(nb.Must(ds.Standardize())).XRange(-3, 3).YRange(-3, 3).Caption("Scaled."))
	nb.Show(fig.Animate(fig.Scatter(ds), fig.Scatter(ds)).Caption("A film of " + set))
})`,
}

// liveHelpers are for the scripts below. They work on the page's live figure number window.which, from 0.
const liveHelpers = `
	const until = async (test, seconds = 180) => {
		for (const end = Date.now() + 1000 * seconds; !test(); await new Promise(resolve => setTimeout(resolve, 20))) {
			const text = root()?.innerText;
			if (Date.now() > end || /cannot move/.test(text)) throw new Error("waiting for " + test + " at: " + text);
		}
	};
	const root = () => document.querySelectorAll(".nnlab-live")[window.which ?? 0];
	const settled = () => until(() => (root()?.scrollIntoView(), root()?.ariaBusy === "false"));
	const slide = (value) => {
		const input = root().querySelector("label").control;
		input.value = value;
		input.dispatchEvent(new Event(input.options ? "change" : "input"));
	};
`

// play moves the live cell's slider and drags its first point, and wants what the native program shows for that.
func play(t *testing.T, browser context.Context, native []notebook.Output, hasEditor bool) {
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
	if !strings.HasPrefix(failure, "Nothing can be drawn") || !strings.Contains(failure, "9 units") ||
		strings.Contains(failure, "line 2: ") != hasEditor {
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
	if text := printedBy(t, browser); text != "second 42" {
		t.Errorf("after a click at 5 and a key, the second figure of a cell shows %q", text)
	}
}

// printedBy waits for the current figure, and returns its first text.
func printedBy(t *testing.T, browser context.Context) string {
	t.Helper()
	return script[string](t, browser, liveHelpers+`await settled(); return root().querySelector("pre").textContent;`)
}

// playByKeyboard works the last live figure, whose points come from a menu and are drawn scaled.
func playByKeyboard(t *testing.T, browser context.Context) {
	t.Helper()
	pressIn := func(selector, keys string) string {
		script[bool](t, browser, liveHelpers+`
			window.which = 3;
			await settled();
			root().querySelector("`+selector+`").focus();
			return true;`)
		noError(t, chromedp.Do(browser, chromedp.KeyEvent(keys)))
		return printedBy(t, browser)
	}
	for _, step := range []struct{ selector, keys, want string }{
		{"input[max='5']", strings.Repeat(kb.ArrowRight, 3), "10 [2 2] 0.2 1"},
		{"input[step='1']", strings.Repeat(kb.ArrowRight, 3), "10 [2 2] 0.2 4"},
		// A key moves a point by a fiftieth of the axis: here by 0.12 deviations of the data, which are 2.01.
		{".nnlab-layer button", kb.ArrowRight, "10 [2.24 2] 0.2 4"},
		{"select", "s", fmt.Sprint("6 ", data.SixPoints().X.RawRowView(0), " 0.2 4")},
		{"select", kb.ArrowUp, "10 [2.24 2] 0.2 4"},
	} {
		if got := pressIn(step.selector, step.keys); got != step.want {
			t.Errorf("after keys in %s the figure prints %q, want %q", step.selector, got, step.want)
		}
	}

	inView := script[bool](t, browser, liveHelpers+`
		const add = root().querySelector(".nnlab-buttons button");
		add.scrollIntoView({block: "end"});
		add.click();
		const ring = document.activeElement.getBoundingClientRect();
		return document.activeElement.ariaLabel.startsWith("samples 11") && ring.top > 0 && ring.bottom < innerHeight;`)
	if !inView {
		t.Error("a point that is added below the fold is not brought into view")
	}
}

// wantLabsKeys presses JupyterLab's keys while a control of the last live figure has the focus.
func wantLabsKeys(t *testing.T, browser context.Context) {
	t.Helper()
	const cell = 6
	for _, key := range []struct {
		text      string
		modifiers chromedp.Modifier
		done      string
	}{
		{"s", chromedp.ModifierCtrl, `ran.includes("docmanager:save")`},
		{kb.Escape, 0, fmt.Sprintf(`document.activeElement === panel.content.widgets[%d].node`, cell)},
		{kb.Enter, chromedp.ModifierShift, fmt.Sprintf(`panel.content.activeCellIndex === %d`, cell+1)},
	} {
		script[bool](t, browser, liveHelpers+`
			await settled();
			window.ran = [];
			jupyterapp.commands.commandExecuted.connect((_, command) => ran.push(command.id));
			document.activeElement.blur();
			panel.content.activeCellIndex = 0;
			root().querySelector("input").focus();
			return true;`)
		press(t, browser, key.text, key.modifiers)
		script[bool](t, browser, liveHelpers+`await until(() => `+key.done+`, 10); return true;`)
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
	still := stored.Cells[liveCell].Outputs
	if !strings.Contains(still[len(still)-1].Plain(), "K = 2, samples = 6 points") {
		t.Errorf("the still's settings are %q", still[len(still)-1].Plain())
	}
	native := stored.Cells[nativeCell].Outputs

	t.Run("handout", func(t *testing.T) {
		succeed(t, dir, nil, binary, "handout", "--format", "html", "--edition", "lecturer",
			"--as-is", "--out", "as-is", path)
		if page := contentOf(t, filepath.Join(dir, "as-is", "live.html")); strings.Contains(page, "WebAssembly") {
			t.Error("a page of stored outputs runs live figures")
		}
		succeed(t, dir, nil, binary, "handout", "--format", "html", "--out", "out", path)
		page := filepath.Join(dir, "out", "live.html")
		carried := bundleOf(t, contentOf(t, page))
		for text, want := range map[string]bool{
			"ask your neighbour": true, "第一週": true, "THE-ANSWER": false, "PRIVATE-MARKS": false, dir: false,
		} {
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
		play(t, browser, native, false)
		playByKeyboard(t, browser)
		captions := script[string](t, browser, liveHelpers+`
			await settled();
			return [...root().querySelectorAll("figcaption")].map(caption => caption.textContent).join("|");`)
		if want := "Figure\u00a03. Scaled.|Figure\u00a04. A film of ten"; captions != want {
			t.Errorf("the captions are %q, want %q", captions, want)
		}
	})

	t.Run("JupyterLab", func(t *testing.T) {
		lab := command(t, dir, nil, binary, "lab", "--",
			"--no-browser", "--port=0", "--ServerApp.base_url=/user/ada/", exposeApp)
		address := serve(t, lab, `http://127\.0\.0\.1:\d+/user/ada/lab\S*\?token=\w+\n`)
		browser := newBrowser(t)
		noError(t, chromedp.Do(browser,
			chromedp.Navigate(strings.TrimSpace(address[0])), chromedp.WaitVisible(chromedp.CSS(".jp-DirListing-item"))))
		script[bool](t, browser, keepPictures+liveHelpers+`
			await jupyterapp.restored;
			window.panel = await jupyterapp.commands.execute("docmanager:open", {path: "notebooks/live.ipynb"});
			await panel.context.ready;
			await until(() => (root()?.scrollIntoView(), root()?.textContent.includes("Run the cell")));
			await jupyterapp.commands.execute("notebook:run-all-cells");
			return true;`)
		play(t, browser, native, true)
		playByKeyboard(t, browser)
		script[bool](t, browser, `await panel.context.save(); return true;`)
		wantOutputs(t, path, stored)
		wantLabsKeys(t, browser)
	})
}

// bundleOf returns the programs and the files that a page carries, unpacked.
func bundleOf(t *testing.T, page string) (all []byte) {
	var bundle struct {
		Programs []struct{ Wasm []byte }
		Contents [][]byte
	}
	_, rest, _ := strings.Cut(page, `id="nnlab-live-bundle">`)
	noError(t, json.NewDecoder(strings.NewReader(rest)).Decode(&bundle))
	if len(bundle.Programs) != 1 {
		t.Fatalf("the page's cells have %d programs, and should share one", len(bundle.Programs))
	}
	for _, packed := range append(bundle.Contents, bundle.Programs[0].Wasm) {
		reader, err := gzip.NewReader(bytes.NewReader(packed))
		noError(t, err)
		content, err := io.ReadAll(reader)
		noError(t, err)
		all = append(all, content...)
	}
	return all
}
