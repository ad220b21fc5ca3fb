//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// onPage gives a script the means to edit a notebook through JupyterLab's own commands, as its menus and keys do.
const onPage = `
	const book = () => panel.content;
	const at = async (i) => {
		book().deselectAll();
		book().activeCellIndex = i;
		await book().scrollToItem(i);
		return book().activeCell;
	};
	const type = async (i, text) => (await at(i)).model.sharedModel.setSource(text);
	const edit = async (i, name) => { await at(i); await command("notebook:" + name); };
	const textOf = (output) => output.text ?? output.evalue ?? output.data["text/plain"];
	const shown = (i) => book().widgets[i].model.outputs.toJSON().map(textOf).join("");
	const run = async (i) => { await edit(i, "run-cell"); return shown(i).trim(); };
	const restart = () => panel.sessionContext.restartKernel();
	const SHOW = "%%\nnb.Show(rate)";
`

// steps are done in order, on one notebook that is never saved. Each returns what a cell then shows.
var steps = []struct{ name, script, want string }{
	{"a new cell runs first", `
		await edit(0, "insert-cell-below");
		await type(0, "var rate = 0.5");
		await type(1, SHOW);
		return run(1);`, "0.5"},
	{"edit", `await type(0, "var rate = 1"); return run(1);`, "1"},
	{"insert", `await edit(0, "insert-cell-below"); await type(1, "var rate = 2"); return run(2);`, "2"},
	{"restart and run all", `await restart(); await command("notebook:run-all-cells"); return shown(2).trim();`, "2"},
	{"move down", `await edit(1, "move-cell-down"); await run(2); return run(1);`, "1"},
	{"move back", `await edit(2, "move-cell-up"); return run(2);`, "2"},
	{"delete", `
		panel.model.sharedModel.clearUndoHistory(); // JupyterLab undoes quick changes as one
		await edit(1, "delete-cell");
		return run(1);`, "1"},
	{"undo", `await command("notebook:undo-cell-action"); return run(2);`, "2"},
	{"turn to raw", `await edit(1, "change-cell-to-raw"); return run(2);`, "1"},
	{"and back", `await edit(1, "change-cell-to-code"); return run(2);`, "2"},
	{"cut, and restart", `await edit(1, "cut-cell"); await restart(); return run(1);`, "1"},
	{"paste", `await edit(0, "paste-cell-below"); return run(2);`, "2"},
	{"merge", `await edit(1, "merge-cell-below"); await type(0, "var rate = 3"); return run(1);`, "2"},
	{"split", `
		const {editor} = await at(1);
		editor.setCursorPosition({line: editor.model.sharedModel.getSource().split("\n").indexOf("%%"), column: 0});
		await command("notebook:split-cell-at-cursor");
		return book().widgets.length + " " + await run(2);`, "3 2"},
	{"merge two bodies", `
		await type(1, SHOW);
		await edit(1, "merge-cell-below");
		return run(1);`, "A cell has only one %% line, and this is its second."},
	{"change the language", `
		panel.model.setMetadata("nnlab", {lang: "zh-TW"});
		await type(1, "%%\nnb.Show(rat)");
		const said = await run(1);
		panel.model.deleteMetadata("nnlab");
		return said;`, "沒有叫做 rat 的東西。"},
	{"move the notebook", `
		await type(1, "%%\ndir, _ := os.Getwd()\nfmt.Print(filepath.Base(dir))");
		await jupyterapp.serviceManager.contents.rename(panel.context.path, "data/moved.ipynb");
		await until(() => panel.context.path === "data/moved.ipynb");
		await run(1);
		return run(1);`, "data"},
	{"many lines, then an error", `
		await type(1, "%%\nfor i := range 60 {\n\tnb.Printf(\"%d\", i)\n}\npanic(1)");
		await run(1);
		return book().widgets[1].model.outputs.toJSON().map((o) => o.output_type).join(" ");`, "stream error"},
	{"many outputs, then an error", `
		await type(1, "%%\nfor range 60 {\n\tnb.Markdown(\"x\")\n}\npanic(1)");
		await run(1);
		const {node} = book().widgets[1].outputArea;
		await until(() => node.textContent.includes("panic: 1"));
		return String(node.querySelectorAll(".jp-OutputArea-child").length);`, "61"},
}

func TestThePageIsTheProgram(t *testing.T) {
	dir := newCourse(t)
	succeed(t, dir, nil, binary, "setup")
	_, env := emptyHome(t)
	lab := command(t, dir, env, binary, "lab", "--", "--no-browser", "--port=0", exposeApp)
	address := serve(t, lab, `http://127\.0\.0\.1:\d+/lab\S*\?token=\w+\n`)
	browser := newBrowser(t)
	noError(t, chromedp.Do(browser, chromedp.Navigate(strings.TrimSpace(address[0]))))
	inLab[bool](t, browser, `
		await until(() => [...jupyterapp.shell.widgets("main")].some((tab) => tab.context)); // or it takes the focus later
		window.panel = await command("notebook:create-new", {cwd: "notebooks", kernelName: "gonb"});
		await panel.context.ready;
		await panel.sessionContext.ready;
		panel.context.save = async () => {}; // not even by itself
		return true;`)
	for _, step := range steps {
		if got := inLab[string](t, browser, onPage+step.script); got != step.want {
			t.Fatalf("%s: got %q, want %q", step.name, got, step.want)
		}
	}

	for _, code := range []string{
		"%%\nXylophone := 1\n_ = image.Point{|}",
		"%%\nXylophone := 1\n_ = image.Point{\n\t|\n}",
		"%%\n_ = corner{|}", // from a cell that has never run or been saved
	} {
		before, after, _ := strings.Cut(code, "|")
		inLab[bool](t, browser, onPage+fmt.Sprintf(`
			await type(0, "type corner struct{ X, Y int }");
			await type(1, %q);
			jupyterapp.shell.activateById(panel.id);
			const cell = await at(1);
			(await until(() => cell.node.querySelector(".cm-line"))).closest(".cm-content").id = "edited";
			return true;`, before+after))
		noError(t, chromedp.Do(browser, chromedp.Click(chromedp.CSS("#edited"))))
		inLab[bool](t, browser, fmt.Sprintf(`
			const {editor} = panel.content.activeCell;
			editor.setCursorPosition(editor.getPositionAt(%d));
			return await until(() => editor.hasFocus());`, len(before)))
		press(t, browser, kb.Tab, 0)
		offered := inLab[string](t, browser, `
			const items = () => [...document.querySelectorAll(".jp-Completer:not(.lm-mod-hidden) .jp-Completer-match")];
			await until(() => items().length);
			return items().map((item) => item.textContent).join(" ");`)
		if offered != "X Y" {
			t.Errorf("Tab in %q offers %q", code, offered)
		}
		press(t, browser, kb.Escape, 0)
	}
}
