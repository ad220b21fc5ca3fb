//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// hubOverrides loads the shipped configuration and replaces only what needs
// accounts on the machine: the password check, and the change of user.
const hubOverrides = `
load_subconfig(%[1]q)
c.JupyterHub.authenticator_class = "dummy"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = %[2]q + "/{username}"
c.Spawner.environment = {"TMPDIR": %[2]q}
c.Spawner.args = ["--allow-root", %[3]q]
c.JupyterHub.bind_url = "http://%[4]s"
c.JupyterHub.hub_bind_url = "http://%[5]s"
c.ConfigurableHTTPProxy.api_url = "http://%[6]s"
`

func TestHub(t *testing.T) {
	root, err := os.MkdirTemp("", "hub") // short, for the kernels' sockets
	noError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	prefix, homes := filepath.Join(root, "opt"), filepath.Join(root, "home")
	// Installing over an empty environment that borrows Go's caches saves minutes of compiling.
	writeTo(t, filepath.Join(prefix, "conda-meta", "history"), "")
	noError(t, os.Mkdir(filepath.Join(prefix, "var"), 0o755))
	for name, variable := range map[string]string{"mod": "GOMODCACHE", "build": "GOCACHE"} {
		cache := strings.TrimSpace(succeed(t, "", nil, "go", "env", variable))
		noError(t, os.Symlink(cache, filepath.Join(prefix, "var", name)))
	}
	succeed(t, "..", nil, "classroom/install.sh", prefix)
	wantNoAnswers(t, filepath.Join(prefix, "bin", "nnlab"))
	wantNoAnswers(t, filepath.Join(prefix, "var", "nnlab"))
	wantNoSecrets(t, filepath.Join(prefix, "bin", "nnlab"))
	etc := filepath.Join(prefix, "etc", "jupyterhub")
	writeTo(t, filepath.Join(etc, "users.txt"), "\ufeff# the class\r\nStudent1\r\n\r\n student2 \r\n")
	address := freeAddress(t)
	writeTo(t, filepath.Join(root, "jupyterhub_config.py"), fmt.Sprintf(hubOverrides,
		filepath.Join(etc, "jupyterhub_config.py"), homes, exposeApp, address, freeAddress(t), freeAddress(t)))
	var hub *exec.Cmd
	restart := func() {
		if hub != nil {
			noError(t, hub.Process.Signal(syscall.SIGTERM))
			for hub.Process.Signal(syscall.Signal(0)) == nil {
				time.Sleep(50 * time.Millisecond)
			}
		}
		hub = command(t, root, nil, filepath.Join(prefix, "bin", "jupyterhub"))
		serve(t, hub, "JupyterHub is now running")
	}
	restart()

	logIn := func(browser context.Context, user string) {
		noError(t, chromedp.Do(browser, chromedp.Navigate("http://"+address+"/hub/login"),
			chromedp.SendKeys(chromedp.CSS("#username_input"), user),
			chromedp.SendKeys(chromedp.CSS("#password_input"), "any"), chromedp.Click(chromedp.CSS("#login_submit"))))
	}
	outsider := newBrowser(t)
	logIn(outsider, "outsider")
	noError(t, chromedp.Do(outsider, chromedp.WaitVisible(chromedp.CSS(".login_error"))))

	browsers := map[string]context.Context{"student1": outsider, "student2": newBrowser(t)}
	for user, browser := range browsers {
		logIn(browser, user)
		noError(t, chromedp.Do(browser, chromedp.WaitVisible(chromedp.CSS(".jp-DirListing-item"))))
		wantNoAnswers(t, filepath.Join(homes, user, "course"))
		runChapter(t, browser, filepath.Join(homes, user, "course"))
		if sockets, _ := filepath.Glob(filepath.Join(homes, "jupyter.*", "*-ipc-1")); len(sockets) == 0 {
			t.Errorf("%s's kernel listens on ports that other accounts can reach", user)
		}
	}
	t.Run("a new week", func(t *testing.T) {
		handOutWeeks(t, browsers["student2"], prefix, filepath.Join(homes, "student2"), address)
	})
	t.Run("terminal", func(t *testing.T) {
		printed := script[string](t, browsers["student1"], `
			const terminal = await jupyterapp.serviceManager.terminals.startNew();
			let printed = "";
			terminal.messageReceived.connect((_, message) => { printed += message.content.join(""); });
			terminal.send({type: "stdin", content: ["command -v nnlab go; echo $((6*7000))\r"]});
			while (!printed.includes("42000")) await new Promise(resolve => setTimeout(resolve, 100));
			return printed;`)
		if !strings.Contains(printed, prefix+"/bin/nnlab") || !strings.Contains(printed, "/bin/go") {
			t.Errorf("got %q", printed)
		}
	})
	t.Run("live figure", func(t *testing.T) {
		redrawn := script[bool](t, browsers["student1"], liveHelpers+`
			const isLive = cell => cell.model.sharedModel.source.includes("nb.Live");
			await panel.content.scrollToItem(panel.content.widgets.findIndex(isLive));
			await settled();
			const first = root().querySelector("img").src;
			slide(1.2);
			await settled();
			return root().querySelector("img").src !== first;`)
		if !redrawn {
			t.Error("the slider did not change the picture")
		}
	})
	t.Run("export", func(t *testing.T) {
		text := handoutText(t, exportFromMenu(t, browsers["student1"], "PDF for students"))
		if !strings.Contains(text, "Mexican hat") {
			t.Errorf("the PDF reads:\n%s", text)
		}
	})
	t.Run("the page goes with a cell", func(t *testing.T) {
		// The kernel can know of a cell that is neither saved nor run only through nnlab's extension.
		outputs := script[string](t, browsers["student2"], `
			panel.model.sharedModel.insertCells(0, [
				{cell_type: "code", source: "const unsaved = 6 * 7000"},
				{cell_type: "code", source: "%%\nfmt.Println(unsaved)"},
			]);
			await jupyterapp.commands.execute("docmanager:open", {path: panel.context.path});
			panel.content.activeCellIndex = 1;
			await jupyterapp.commands.execute("notebook:run-cell");
			return JSON.stringify(panel.model.cells.get(1).outputs.toJSON());`)
		if !strings.Contains(outputs, "42000") {
			t.Errorf("got %s", outputs)
		}
	})
	t.Run("as Binder starts it", func(t *testing.T) {
		notebookApp := command(t, "", []string{"HOME=" + filepath.Join(homes, "binder"), "TMPDIR=" + homes},
			filepath.Join(prefix, "bin", "nnlab-student"), "jupyter", "notebook", "--no-browser", "--allow-root", "--port=0")
		started := serve(t, notebookApp, `(http://127\.0\.0\.1:\d+)/\S*(\?token=\w+)\n`)
		if status := statusOf(t, started[1]+"/api/kernelspecs/gonb"+started[2]); status != http.StatusOK {
			t.Errorf("asking for the kernel: %d", status)
		}
	})
	wantStatus := func(user, path string, want int64) {
		t.Helper()
		response, err := chromedp.RunResponse(newTab(t, browsers[user]), chromedp.Navigate("http://"+address+path))
		noError(t, err)
		if response.Status != want {
			t.Errorf("%s opening %s got %d, want %d", user, path, response.Status, want)
		}
	}
	wantStatus("student1", "/user/student2/lab", http.StatusForbidden)
	wantStatus("student2", "/user/student1/lab", http.StatusForbidden)

	// Both browsers are still logged in when a name leaves the list, and when it comes back.
	writeTo(t, filepath.Join(etc, "users.txt"), "student1\n")
	restart()
	wantStatus("student2", "/hub/spawn", http.StatusForbidden)
	wantStatus("student1", "/hub/home", http.StatusOK)
	writeTo(t, filepath.Join(etc, "users.txt"), "student1\nstudent2\n")
	restart()
	wantStatus("student2", "/hub/spawn", http.StatusOK)
}

// TestHubCacheStaysWarm starts a student's session on a stand-in for the hub, and has Go trim its cache a week later.
func TestHubCacheStaysWarm(t *testing.T) {
	prefix, home := t.TempDir(), t.TempDir()
	start, cache := filepath.Join(prefix, "bin", "nnlab-student"), filepath.Join(prefix, "var", "build")
	for path, text := range map[string]string{
		start:                                 contentOf(t, "../classroom/nnlab-student"),
		filepath.Join(prefix, "bin", "nnlab"): "#!/bin/sh\n",
	} {
		writeTo(t, path, text)
		noError(t, os.Chmod(path, 0o755))
	}
	build := []string{"go", "build", "-v", "unicode/utf8"}
	if compiled := succeed(t, home, []string{"GOCACHE=" + cache}, build[0], build[1:]...); compiled == "" {
		t.Fatal("an empty cache should compile the package")
	}
	env := []string{"HOME=" + home, "TMPDIR=" + home}
	succeed(t, home, env, start, "true")

	entries, err := filepath.Glob(filepath.Join(cache, "*", "*"))
	noError(t, err)
	for _, entry := range entries {
		info, err := os.Stat(entry)
		noError(t, err)
		noError(t, os.Chtimes(entry, time.Time{}, info.ModTime().AddDate(0, 0, -7)))
	}
	noError(t, os.Remove(filepath.Join(cache, "trim.txt")))
	succeed(t, home, []string{"GOCACHE=" + cache}, "go", "build", "unicode/utf16")
	if compiled := succeed(t, home, []string{"GOCACHE=" + cache}, build[0], build[1:]...); compiled != "" {
		t.Errorf("compiled again: %s", compiled)
	}
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	noError(t, err)
	defer listener.Close()
	return listener.Addr().String()
}
