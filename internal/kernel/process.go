package kernel

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The kernel's sockets. Over ipc, each is a file whose name ends in its number.
const (
	shellPort = iota + 1
	iopubPort
	controlPort
	stdinPort
	heartbeatPort
)

// watchdog runs its arguments, and kills their whole process group when the pipe
// on descriptor 3 closes. That happens however nnlab ends, even by kill -9.
const watchdog = `{ read -r _ <&3; kill -9 0; } & exec "$@" 3<&-`

// A process is a running kernel.
type process struct {
	tmp      string // private: the sockets, the log and the kernel's temporary files
	key      string // signs messages
	lifeline *os.File
	exited   chan struct{}
}

// start starts the kernel in dir. If it dies, cancel is called with the reason.
func (k *Kernel) start(dir string, env []string, cancel context.CancelCauseFunc) (_ *process, err error) {
	p := &process{key: rand.Text(), exited: make(chan struct{})}
	if p.tmp, err = os.MkdirTemp("", "nnlab-"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(p.tmp)
		}
	}()
	// Unix sockets leave no race for a free port, and no other user can listen in.
	connection, _ := json.Marshal(map[string]any{
		"transport": "ipc", "ip": filepath.Join(p.tmp, "s"), "key": p.key, "signature_scheme": "hmac-sha256",
		"shell_port": shellPort, "iopub_port": iopubPort, "control_port": controlPort,
		"stdin_port": stdinPort, "hb_port": heartbeatPort,
	})
	connectionFile := filepath.Join(p.tmp, "kernel-0.json")
	if err := os.WriteFile(connectionFile, connection, 0o600); err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(p.tmp, "log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	watched, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer watched.Close()
	p.lifeline = lifeline

	cmd := exec.Command("/bin/sh", append([]string{"-c", watchdog, "sh"}, k.Argv(connectionFile)...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = dir, log, log, []*os.File{watched}
	cmd.Env = append(append(cmd.Environ(), env...), "TMPDIR="+p.tmp)
	cmd.SysProcAttr = ownProcessGroup()
	if err := cmd.Start(); err != nil {
		_ = lifeline.Close()
		return nil, err
	}
	go func() {
		defer close(p.exited)
		err := cmd.Wait()
		cancel(fmt.Errorf("the kernel stopped (%w); its log ends:\n%s", err, p.logTail()))
	}()
	return p, nil
}

func (p *process) socketFile(port int) string {
	return filepath.Join(p.tmp, fmt.Sprint("s-", port))
}

func (p *process) logTail() string {
	log, _ := os.ReadFile(filepath.Join(p.tmp, "log"))
	return strings.TrimSpace(string(log[max(0, len(log)-1500):]))
}

// stop kills the kernel with all that it started, and removes its files.
func (p *process) stop() {
	_ = p.lifeline.Close()
	<-p.exited
	_ = os.RemoveAll(p.tmp)
}
