//go:build e2e

package e2e

import (
	"archive/zip"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"github.com/nnlab-go/nnlab/internal/base/tools"
)

func TestLab(t *testing.T) {
	dir := newCourse(t)
	succeed(t, dir, nil, binary, "setup")
	home, env := emptyHome(t)
	careless := `{"ServerApp": {"ip": "127.0.0.2"}, "IdentityProvider": {"token": ""}}`
	writeTo(t, filepath.Join(home, ".jupyter", "jupyter_server_config.json"), careless)

	lab := command(t, dir, append(env, "GOPROXY=off"), binary, "lab", "--", "--no-browser", "--port=0", exposeApp)
	address := serve(t, lab, `(http://127\.0\.0\.1:\d+)/lab\S*\?token=\w+\n`)
	if status := statusOf(t, address[1]+"/api/contents"); status != http.StatusForbidden {
		t.Errorf("without the token: %d", status)
	}

	browser := newBrowser(t)
	noError(t, chromedp.Do(browser, chromedp.Navigate(strings.TrimSpace(address[0]))))
	t.Run("first start", func(t *testing.T) {
		got := inLab[string](t, browser, `
			const tab = await until(() => [...jupyterapp.shell.widgets("main")].find((tab) => tab.context));
			await jupyterapp.serviceManager.kernelspecs.ready;
			return tab.context.path + " " + Object.keys(jupyterapp.serviceManager.kernelspecs.specs.kernelspecs);`)
		if got != "notebooks/00-start-here.ipynb gonb" {
			t.Errorf("got %q", got)
		}
	})
	t.Run("a middle cell runs first", func(t *testing.T) { editAMiddleCell(t, browser) })
	t.Run("the player is there, and lets keys through", func(t *testing.T) { usePlayer(t, browser) })
	t.Run("all fits a projector", func(t *testing.T) { fitProjector(t, browser) })
	runChapter(t, browser, dir)

	t.Run("completion", func(t *testing.T) {
		matches := script[[]string](t, browser, `
			const code = "%%\n_ = nnlib.Percep";
			const reply = await panel.sessionContext.session.kernel.requestComplete({code, cursor_pos: code.length});
			return reply.content.matches;`)
		if !slices.Contains(matches, "Perceptron") {
			t.Errorf("got %q", matches)
		}
	})
	t.Run("widgets", func(t *testing.T) { moveASlider(t, browser) })
	t.Run("interrupt", func(t *testing.T) {
		printed := script[string](t, browser, `
			const kernel = panel.sessionContext.session.kernel;
			const code = '%%\nc := nb.Context()\nfmt.Print("waiting ")\n<-c.Done()\nfmt.Print("stopped")';
			const run = kernel.requestExecute({code});
			let printed = "";
			run.onIOPub = m => {
				if (m.content.text === "waiting ") kernel.interrupt();
				printed += m.content.text ?? "";
			};
			await run.done;
			return printed;`)
		if !strings.Contains(printed, "stopped") {
			t.Errorf("got %q", printed)
		}
	})

	own, _ := filepath.Glob(filepath.Join(home, ".jupyter", "*"))
	data, _ := filepath.Glob(filepath.Join(home, ".local", "share", "jupyter", "*"))
	if len(own) != 1 || len(data) != 0 || contentOf(t, own[0]) != careless {
		t.Errorf("the user's Jupyter files are now %q and %q", own, data)
	}
}

func TestJupyterExecutesTheRegisteredKernel(t *testing.T) {
	dir := newCourse(t)
	succeed(t, dir, nil, binary, "setup")
	home, env := emptyHome(t)
	spec := filepath.Join(home, ".local", "share", "jupyter", "kernels", "gonb", "kernel.json")
	writeTo(t, spec, "the user's own")
	succeed(t, home, env, binary, "setup", "--register")
	if backups, _ := filepath.Glob(spec + ".*"); len(backups) != 1 || contentOf(t, backups[0]) != "the user's own" {
		t.Errorf("the earlier spec was not kept: %q", backups)
	}

	jupyterLab, err := tools.JupyterLab.Path(t.Context(), io.Discard)
	noError(t, err)
	loose := filepath.Join(home, "in no course.ipynb")
	writeTo(t, loose, contentOf(t, filepath.Join(dir, "notebooks", "my-lecture.ipynb")))
	for _, path := range []string{filepath.Join(dir, chapter), loose} {
		stored := clearOutputs(t, path)
		succeed(t, home, env, filepath.Join(filepath.Dir(jupyterLab), "jupyter"), "execute", "--inplace", path)
		wantOutputs(t, path, stored)
	}
}

// TestLabInstallsIntoAVenv has pip install a wheel that stands in for JupyterLab.
func TestLabInstallsIntoAVenv(t *testing.T) {
	dir, bin, wheels := newCourse(t), t.TempDir(), t.TempDir()
	goCmd, err := exec.LookPath("go")
	noError(t, err)
	noError(t, os.Symlink(goCmd, filepath.Join(bin, "go")))
	env := []string{"PATH=" + bin, "MAMBA_EXE=", "CONDA_EXE=", "PIP_NO_INDEX=1", "PIP_FIND_LINKS=" + wheels,
		"NNLAB_CACHE=" + filepath.Join(t.TempDir(), "my cache")}
	fails := func(want string) {
		t.Helper()
		out, err := command(t, dir, env, binary, "lab").CombinedOutput()
		if err == nil || !strings.Contains(string(out), want) {
			t.Fatalf("got %v, want %q in:\n%s", err, want, out)
		}
	}
	fails("install one of micromamba, mamba, conda, or Python 3")

	python := strings.TrimSpace(succeed(t, "", nil, "python3", "-c", "import sys; print(sys.executable)"))
	noError(t, os.Symlink(python, filepath.Join(bin, "python3")))
	fails("No matching distribution")

	name := "jupyterlab-" + tools.JupyterLab.Version
	wheel, err := os.Create(filepath.Join(wheels, name+"-py3-none-any.whl"))
	noError(t, err)
	metadata := "Metadata-Version: 2.1\nName: jupyterlab\nVersion: " + tools.JupyterLab.Version + "\n"
	const wheelInfo = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
	archive := zip.NewWriter(wheel)
	noError(t, archive.AddFS(fstest.MapFS{
		"standin.py": {Data: []byte("import os, sys\ndef main() -> None:\n" +
			"    print('stand-in', sys.argv[-1], os.listdir(os.environ['JUPYTER_PATH'] + '/kernels'))\n")},
		name + ".dist-info/METADATA":         {Data: []byte(metadata)},
		name + ".dist-info/WHEEL":            {Data: []byte(wheelInfo)},
		name + ".dist-info/entry_points.txt": {Data: []byte("[console_scripts]\njupyter-lab = standin:main\n")},
		name + ".dist-info/RECORD":           {},
	}))
	noError(t, archive.Close())
	noError(t, wheel.Close())
	for _, installs := range []bool{true, false} {
		out := succeed(t, dir, env, binary, "lab", "--", "--mine")
		if !strings.Contains(out, "stand-in --mine ['gonb']") || strings.Contains(out, "Installing") != installs {
			t.Errorf("got:\n%s", out)
		}
	}
}
