package kernel

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// A Session is a running kernel, and the client's end of the connection to it.
type Session struct {
	*jupyter.Sockets
	ctx     context.Context // ends with the kernel, and says why
	process *os.Process
	Stop    func() // returns when the kernel, and all that it started, is gone
}

// Start starts a kernel in dir, with the variables in env added.
func (k *Kernel) Start(ctx context.Context, dir string, env []string) (*Session, error) {
	connection, file, err := jupyter.Private("kernel-0.json")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(filepath.Dir(file)) // connected sockets need no names
	var log strings.Builder
	ctx, cancel := context.WithCancelCause(ctx)
	argv := k.Argv(file)
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, &log, &log, 5*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	// The kernel ends with its parent, even if that is killed.
	// It must not take the notebook of a lab that nnlab was started from.
	cmd.Env = append(cmd.Environ(), fmt.Sprint("JPY_PARENT_PID=", os.Getpid()), "JPY_SESSION_NAME=")
	cmd.Env = append(cmd.Env, env...)
	if err := cmd.Start(); err != nil {
		cancel(nil)
		return nil, err
	}
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_ = cmd.Wait()
		text := strings.TrimSpace(log.String())
		cancel(fmt.Errorf("the kernel stopped (%s); its log ends:\n%s", cmd.ProcessState, text[max(0, len(text)-1500):]))
	}()
	s := &Session{ctx: ctx, process: cmd.Process, Stop: func() { cancel(nil); <-exited }}

	late := time.AfterFunc(5*time.Minute, func() { cancel(errors.New("the kernel did not start")) })
	defer late.Stop()
	s.Sockets, err = connection.Dial(ctx)
	if err != nil {
		s.Stop()
		return nil, err
	}
	return s, nil
}

// Request returns the message that runs code with nobody there to answer a prompt.
func Request(code string) jupyter.Message {
	return jupyter.New("execute_request", jupyter.Object{
		"code": code, "silent": false, "store_history": true, "allow_stdin": false, "stop_on_error": false,
	})
}

// Await passes each message that a request causes to handle, until the kernel has done with it.
func (s *Session) Await(request jupyter.Message, limit time.Duration, handle func(jupyter.Message) error) error {
	ctx, cancel := context.WithTimeoutCause(s.ctx, limit, fmt.Errorf("took longer than the limit of %s", limit))
	defer cancel()
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-s.Shell.In: // all that a reply says is also published
		case m := <-s.IOPub.In:
			if m.Parent.ID != request.ID {
				continue
			}
			if m.Idle() {
				return nil
			}
			if err := handle(m); err != nil {
				return err
			}
		}
	}
}
