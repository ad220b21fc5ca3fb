//go:build unix

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// forceSignal ends what an interrupt did not. GoNB ignores it, as any Go program does, and
// the launcher answers it by killing the cell's program. So it can go to the whole group.
const forceSignal = syscall.SIGUSR1

// cleanUpScript waits until its input closes, which happens however the front ends, even by
// kill -9. Then it kills a process group and removes folders.
const cleanUpScript = `read -r _; kill -9 "-$1"; shift; rm -rf "$@" || { sleep 1; rm -rf "$@"; }`

// A gonb is a running GoNB. It leads a process group, which holds all that it starts.
type gonb struct {
	*jupyter.Sockets
	group int
	tmp   string
	info  json.RawMessage // its answer to a kernel_info_request
	stop  func()          // returns when nothing is left
}

// startGoNB starts GoNB on a course. It takes the kernel's ID, which widgets need, from
// the name of Jupyter's connection file. If it dies, cancel is called.
func startGoNB(ctx context.Context, connectionName, course string, cancel context.CancelCauseFunc) (*gonb, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	bin := filepath.Dir(self)
	tmp, err := os.MkdirTemp("", "nnlab-")
	if err != nil {
		return nil, err
	}
	g := &gonb{tmp: tmp}
	connection, file, err := jupyter.Private(connectionName)
	if err != nil {
		return nil, errors.Join(err, os.Remove(tmp))
	}

	// GoNB logs every cell, and a stack trace for every typing mistake: keep only what ends it.
	cmd := exec.Command(filepath.Join(bin, "gonb"),
		"-raw_error", "-logtostderr=false", "-log_file=/dev/null", "-stderrthreshold=FATAL", "-kernel", file)
	cmd.Env = append(cmd.Environ(), toolchain.Native...)
	cmd.Env = append(cmd.Env, "TMPDIR="+tmp, courseVariable+"="+course, programVariable+"="+g.programFile(),
		"PATH="+bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, os.Remove(tmp), os.RemoveAll(filepath.Dir(file)))
	}
	g.group = cmd.Process.Pid
	go func() { cancel(fmt.Errorf("GoNB stopped: %w", cmp.Or(cmd.Wait(), os.ErrProcessDone))) }()

	cleaner := exec.Command("/bin/sh", "-c", cleanUpScript, "sh", fmt.Sprint(g.group), tmp, filepath.Dir(file))
	cleaner.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // since Jupyter kills the front's group
	input, err := cleaner.StdinPipe()
	if err == nil {
		err = cleaner.Start()
	}
	if err != nil {
		return nil, errors.Join(err, cmd.Process.Kill())
	}
	g.stop = func() {
		_ = input.Close()
		_ = cleaner.Wait()
	}
	g.Sockets, err = connection.Dial(ctx)
	if err != nil {
		g.stop()
		return nil, err
	}
	select {
	case reply := <-g.Shell.In: // Dial has asked for it
		g.info = reply.Content
	case <-ctx.Done():
	}
	return g, nil
}

func (g *gonb) programFile() string { return filepath.Join(g.tmp, "program") }

// buildDir returns the folder where cells are built, which GoNB names.
func (g *gonb) buildDir() string {
	entries, _ := os.ReadDir(g.tmp)
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), "gonb_") {
			return filepath.Join(g.tmp, entry.Name())
		}
	}
	return g.tmp
}

func (g *gonb) signal(s syscall.Signal) { _ = syscall.Kill(-g.group, s) }

// chdir has the cells work in dir. It goes through a link, because %cd garbles a name that is not ASCII.
func (g *gonb) chdir(dir string) error {
	link := filepath.Join(g.tmp, "folder")
	_ = os.Remove(link)
	if err := os.Symlink(dir, link); err != nil {
		return err
	}
	g.Shell.Send(quietly(jupyter.New("execute_request", nil), fmt.Sprintf("%%cd %q", link)))
	return nil
}

// quietly returns the request with other code, which GoNB is neither to count nor to announce.
func quietly(request jupyter.Message, code string) jupyter.Message {
	request.Metadata = jupyter.Encode(jupyter.Object{})
	request.Content = jupyter.Encode(jupyter.Object{
		"code": code, "silent": true, "store_history": false, "allow_stdin": true,
	})
	return request
}
