//go:build e2e

// Package e2e tries the built command with the real JupyterLab, JupyterHub,
// browser and handout tools. It needs chromium, micromamba and python3 with venv.
package e2e

import (
	"context"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// chapter is the notebook that these tests run, where one will do.
const chapter = "notebooks/09-lateral-feedback.ipynb"

// patience bounds each wait. It allows for a first start on a busy machine.
const patience = 10 * time.Minute

// binary is the nnlab command, built once.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "nnlab-e2e-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "nnlab")
	if out, err := exec.Command("go", "build", "-o", binary, "../cmd/nnlab").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	m.Run()
}

// command prepares a program to run in dir, with the variables in env added.
func command(t *testing.T, dir string, env []string, program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = dir, 30*time.Second
	cmd.Env = append(cmd.Environ(), env...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	return cmd
}

// succeed runs a program to its end, and returns what it printed.
func succeed(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	out, err := command(t, dir, env, program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, args, err, out)
	}
	return string(out)
}

// serve starts a server that lasts as long as the test, waits until its log
// matches ready, and returns the match.
func serve(t *testing.T, cmd *exec.Cmd, ready string) []string {
	t.Helper()
	logFile, err := os.Create(filepath.Join(t.TempDir(), "log"))
	noError(t, err)
	defer logFile.Close()
	cmd.Stdout, cmd.Stderr = logFile, logFile
	noError(t, cmd.Start())
	exited := make(chan struct{})
	go func() { _ = cmd.Wait(); close(exited) }()
	t.Cleanup(func() {
		<-exited
		if t.Failed() {
			t.Log(contentOf(t, logFile.Name()))
		}
	})
	for pattern := regexp.MustCompile(ready); ; {
		if match := pattern.FindStringSubmatch(contentOf(t, logFile.Name())); match != nil {
			return match
		}
		select {
		case <-exited:
			t.Fatalf("%s ended before it was ready", cmd)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// statusOf asks a server that has just started. Jupyter prints its address a moment before it listens.
func statusOf(t *testing.T, address string) int {
	t.Helper()
	response, err := http.Get(address)
	for try := 0; err != nil && try < 300; try++ {
		time.Sleep(100 * time.Millisecond)
		response, err = http.Get(address)
	}
	noError(t, err)
	defer response.Body.Close()
	return response.StatusCode
}

// newCourse makes a course in a folder with an awkward name.
func newCourse(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "類神經網路, week 1")
	succeed(t, "", nil, binary, "new", dir)
	return dir
}

// emptyHome returns a new home folder, and variables that lead there but keep the caches.
func emptyHome(t *testing.T) (home string, env []string) {
	home = t.TempDir()
	cache, err := os.UserCacheDir()
	noError(t, err)
	env = []string{"HOME=" + home, "XDG_CACHE_HOME=" + cache, "XDG_DATA_HOME=", "JUPYTER_DATA_DIR="}
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOENV"} {
		env = append(env, name+"="+strings.TrimSpace(succeed(t, "", nil, "go", "env", name)))
	}
	return home, env
}

// clearOutputs strips the notebook at path, and returns it as it was.
func clearOutputs(t *testing.T, path string) *notebook.Notebook {
	bare := readNotebook(t, path)
	for i := range bare.Cells {
		bare.Cells[i].Outputs, bare.Cells[i].ExecutionCount = nil, 0
	}
	stored := readNotebook(t, path)
	noError(t, bare.Write(path))
	return stored
}

// wantOutputs compares the notebook at path with the stored one.
func wantOutputs(t *testing.T, path string, stored *notebook.Notebook) {
	t.Helper()
	ran := readNotebook(t, path)
	for i, cell := range stored.Cells {
		if err := notebook.Compare(cell.Outputs, ran.Cells[i].Outputs); err != nil {
			t.Errorf("%s: %s: %v", path, stored.CellName(i), err)
		}
	}
}

func readNotebook(t *testing.T, path string) *notebook.Notebook {
	t.Helper()
	nb, err := notebook.Read(path)
	noError(t, err)
	return nb
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	noError(t, err)
	return string(content)
}

func writeTo(t *testing.T, path, content string) {
	t.Helper()
	noError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	noError(t, os.WriteFile(path, []byte(content), 0o644))
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
