//go:build e2e

package e2e

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

// exposeApp lets a test give JupyterLab the commands that its menus give.
const exposeApp = "--LabApp.expose_app_in_browser=True"

// newBrowser starts a headless Chromium with a profile of its own.
func newBrowser(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WindowSize(1300, 1000),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-component-update", true))
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

// newTab opens another tab. JupyterLab may ask before it lets its own go elsewhere.
func newTab(t *testing.T, browser context.Context) context.Context {
	tab, cancel := chromedp.NewContext(browser)
	t.Cleanup(cancel)
	return tab
}

// script runs the body of an async function in the page.
func script[T any](t *testing.T, browser context.Context, body string) T {
	t.Helper()
	result, err := chromedp.Run(browser, chromedp.Evaluate[T]("(async () => {"+body+"})()", chromedp.EvalAwaitPromise))
	noError(t, err)
	return result
}

// runChapter opens the chapter in the JupyterLab that browser is loading, chooses
// Run All, and wants every figure on the screen and the stored outputs in the saved file.
func runChapter(t *testing.T, browser context.Context, courseDir string) {
	t.Helper()
	path := filepath.Join(courseDir, chapter)
	stored := clearOutputs(t, path)
	figures := 0
	for _, cell := range stored.Cells {
		for _, output := range cell.Outputs {
			if output.Data["image/svg+xml"] != nil {
				figures++
			}
		}
	}
	noError(t, chromedp.Do(browser, chromedp.WaitVisible(chromedp.CSS(".jp-DirListing-item"))))
	drawn := script[int](t, browser, `
		await jupyterapp.restored;
		window.panel = await jupyterapp.commands.execute("docmanager:open", {path: "`+chapter+`"});
		await panel.context.ready;
		await panel.sessionContext.ready;
		await jupyterapp.commands.execute("notebook:run-all-cells");
		await panel.context.save();
		let drawn = 0;
		for (const [i, cell] of panel.content.widgets.entries()) {
			await panel.content.scrollToItem(i);
			for (const img of cell.node.querySelectorAll(".jp-RenderedSVG img, .jp-RenderedImage img")) {
				await img.decode();
				drawn += img.naturalWidth > 100;
			}
		}
		return drawn;`)
	if figures == 0 || drawn < figures {
		t.Errorf("%d of %d figures are on the screen", drawn, figures)
	}
	wantOutputs(t, path, stored)
}
