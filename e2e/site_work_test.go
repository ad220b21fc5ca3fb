//go:build e2e

package e2e

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// openFromSite follows a link of the front page, and leaves the notebook in window.panel with its kernel ready.
func openFromSite(t *testing.T, browser context.Context, home, name string) context.Context {
	t.Helper()
	tab := newTab(t, browser)
	noError(t, chromedp.Do(tab, chromedp.Navigate(home)))
	followLink(t, tab, `.forms a[href$="`+name+`"]`)
	noError(t, chromedp.Do(tab, chromedp.WaitVisible(chromedp.CSS(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell"))))
	script[bool](t, tab, onSite+`
		await until(() => jupyterapp.shell.currentWidget?.context?.path.endsWith("`+name+`"));
		window.panel = jupyterapp.shell.currentWidget;
		await panel.context.ready;
		await panel.sessionContext.ready;
		return true;`)
	return tab
}

func TestASiteKeepsAStudentsWork(t *testing.T) {
	t.Parallel()
	h := newHomework(t, "week1")
	succeed(t, h.course, nil, binary, "homework", "release", "week1")
	const lecture = "notebooks/lecture.ipynb"
	publish := func(text string, more ...string) {
		saveLecture(t, filepath.Join(h.course, lecture), unrunCell("%%\nfmt.Println(6 * 7)"), proseCell(text),
			unrunCell("%%\nnb.Show(exercise.KMeans(1))"), proseCell("# The end"))
		succeed(t, h.course, nil, binary, append([]string{"site", lecture}, more...)...)
	}
	publish("A draft")
	home := hostBelowAPath(t, filepath.Join(h.course, "site"))
	browser := newBrowser(t)
	noError(t, chromedp.Do(browser, chromedp.Navigate(home)))

	// A look at a notebook leaves no copy to hide the next edition.
	tab := openFromSite(t, browser, home, "lecture.ipynb")
	script[bool](t, tab, onSite+`
		await panel.sessionContext.session.kernel.info;
		await until(() => panel.sessionContext.session.kernel.status === "idle" && !panel.context.model.dirty);
		return true;`)
	noError(t, chromedp.Cancel(tab))
	publish("First edition", "homework/release/week1")

	// The student never saves.
	const saved = `await until(() => !panel.context.model.dirty); return true;`
	answers := map[string]string{}
	for _, id := range []string{"two-nearest", "rule"} {
		answers[id] = cellWithID(readNotebook(t, h.notebookIn("source")), id).Source
	}
	typed, _ := json.Marshal(answers)
	tab = openFromSite(t, browser, home, "week1.ipynb")
	script[bool](t, tab, onSite+`
		let asked = false;
		navigator.storage.persist = async () => !(asked = true);
		sessionStorage.clear();
		const answers = `+string(typed)+`;
		for (const cell of panel.context.model.cells) if (answers[cell.id]) cell.sharedModel.setSource(answers[cell.id]);
		await until(() => asked && document.body.innerText.includes("kept only in this browser"));`+saved)
	name := script[string](t, tab, `return new Promise((resolve) => {
		document.addEventListener("click", (event) => (event.preventDefault(), resolve(event.target.download)));
		jupyterapp.commands.execute("docmanager:download");
	});`)
	if name != "week1.ipynb" {
		t.Errorf("File > Download saves %q", name)
	}
	noError(t, chromedp.Cancel(tab))
	tab = openFromSite(t, browser, home, "lecture.ipynb")
	script[bool](t, tab, onSite+`
		await jupyterapp.commands.execute("toc:show-panel");
		await until(() => $(".jp-TableOfContents").innerText.includes("The end")); // below an output of several lines
		panel.context.model.cells.get(0).sharedModel.setSource("%%\nfmt.Println(6 * 9)");
		return true;`)
	noError(t, chromedp.Do(tab, chromedp.Click(chromedp.CSS(".jp-NotebookPanel:not(.lm-mod-hidden) .cm-content")),
		chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(2)))) // with Ctrl
	script[bool](t, tab, onSite+`
		await until(() => panel.node.querySelector(".jp-OutputArea").innerText.includes("54"));`+saved)
	noError(t, chromedp.Cancel(tab))

	publish("Second edition") // and the homework is taken down
	tab = openFromSite(t, browser, home, "lecture.ipynb")
	encoded := script[string](t, tab, onSite+`
		await until(() => document.body.innerText.includes("The lecturer has changed lecture.ipynb"));
		$("#nnlab-copy jp-button").click();
		await until(() => jupyterapp.shell.currentWidget.title.label.includes("lecturer’s copy"));
		const address = await new Promise((resolve) => {
			HTMLAnchorElement.prototype.click = function () { resolve(this.href); };
			$("#nnlab-download jp-button").click();
		});
		return new Uint8Array(await (await fetch(address)).arrayBuffer()).toBase64();`)
	download, err := base64.StdEncoding.DecodeString(encoded)
	noError(t, err)
	archive, err := zip.NewReader(bytes.NewReader(download), int64(len(download)))
	noError(t, err)
	work := t.TempDir()
	noError(t, os.CopyFS(work, archive))

	for name, want := range map[string]string{
		lecture: "6 * 9) First edition", "notebooks/lecture (lecturer’s copy).ipynb": "6 * 7) Second edition",
	} {
		cells := readNotebook(t, filepath.Join(work, name)).Cells
		if got := cells[0].Source + " " + cells[1].Source; !strings.HasSuffix(got, want) {
			t.Errorf("%s has %q", name, got)
		}
	}
	succeed(t, work, nil, binary, "check", lecture)
	handedIn, err := fs.ReadFile(archive, "homework/release/week1/week1.ipynb")
	noError(t, err)
	writeTo(t, h.notebookIn("submitted/ann"), string(handedIn))
	wantSameMetadata(t, readNotebook(t, h.notebookIn("submitted/ann")), readNotebook(t, h.notebookIn("release")))
	succeed(t, h.course, nil, binary, "homework", "mark", "week1")
	if marks := h.marks(); marks["ann"] != "10.0" {
		t.Errorf("the marks are %v", marks)
	}
}

func wantSameMetadata(t *testing.T, got, want *notebook.Notebook) {
	t.Helper()
	for _, cell := range want.Cells {
		for _, key := range []string{"nbgrader", "editable", "deletable"} {
			if kept := cellWithID(got, cell.ID).Metadata[key]; fmt.Sprint(kept) != fmt.Sprint(cell.Metadata[key]) {
				t.Errorf("cell %s has %s %v, want %v", cell.ID, key, kept, cell.Metadata[key])
			}
		}
	}
}
