//go:build !js

package jupyter

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

// A Connection is the content of a connection file: where a kernel listens, and the key that signs messages.
type Connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Key       string `json:"key"`
	Scheme    string `json:"signature_scheme"`
	Shell     int    `json:"shell_port"`
	IOPub     int    `json:"iopub_port"`
	Control   int    `json:"control_port"`
	Stdin     int    `json:"stdin_port"`
	Heartbeat int    `json:"hb_port"`
}

// Private writes a connection file with the given name into a new folder, which the
// caller removes. Its Unix sockets leave no race for a free port, and no other user can listen in.
func Private(name string) (c Connection, file string, err error) {
	parent := os.TempDir()
	if len(parent) > 70 { // a socket's path has at most 103 bytes
		parent = "/tmp"
	}
	dir, err := os.MkdirTemp(parent, "nnlab-")
	if err != nil {
		return c, "", err
	}
	c = Connection{
		Transport: "ipc", IP: filepath.Join(dir, "s"), Key: rand.Text(), Scheme: "hmac-sha256",
		Shell: 1, IOPub: 2, Control: 3, Stdin: 4, Heartbeat: 5,
	}
	content, _ := json.Marshal(c)
	file = filepath.Join(dir, name)
	return c, file, os.WriteFile(file, content, 0o600)
}

func (c Connection) address(port int) string {
	if c.Transport == "ipc" {
		return "ipc://" + c.socketFile(port)
	}
	return fmt.Sprintf("%s://%s:%d", c.Transport, c.IP, port)
}

func (c Connection) socketFile(port int) string { return fmt.Sprint(c.IP, "-", port) }

// Sockets are one end of a connection.
type Sockets struct{ Shell, IOPub, Control, Stdin *Socket }

// A Socket sends and receives signed messages. It is safe for concurrent use.
type Socket struct {
	In <-chan Message

	mu  sync.Mutex
	zmq zmq4.Socket
	key string
}

// Send drops a message that nobody is left to receive. The end of a peer shows as the end of its process.
func (s *Socket) Send(m Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.zmq.SendMulti(zmq4.NewMsgFrom(m.frames(s.key)...))
}

func (c Connection) receiver(ctx context.Context, socket zmq4.Socket) *Socket {
	in := make(chan Message, 64)
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	go func() {
		for ctx.Err() == nil {
			wire, err := socket.Recv() // fails once for each peer that leaves
			if m, ok := parse(wire.Frames, c.Key); ok && err == nil {
				select {
				case in <- m:
				case <-ctx.Done():
				}
			}
		}
	}()
	return &Socket{In: in, zmq: socket, key: c.Key}
}

var quiet = zmq4.WithLogger(log.New(io.Discard, "", 0))

// Listen opens the kernel's end, which lasts as long as ctx, and answers heartbeats.
func (c Connection) Listen(ctx context.Context) (*Sockets, error) {
	shell, control, stdin := zmq4.NewRouter(ctx, quiet), zmq4.NewRouter(ctx, quiet), zmq4.NewRouter(ctx, quiet)
	iopub, heartbeat := zmq4.NewPub(ctx, quiet), zmq4.NewRep(ctx, quiet)
	if err := errors.Join(
		shell.Listen(c.address(c.Shell)), control.Listen(c.address(c.Control)), stdin.Listen(c.address(c.Stdin)),
		iopub.Listen(c.address(c.IOPub)), heartbeat.Listen(c.address(c.Heartbeat)),
	); err != nil {
		return nil, err
	}
	go func() {
		for ctx.Err() == nil {
			if ping, err := heartbeat.Recv(); err == nil {
				_ = heartbeat.Send(ping)
			}
		}
	}()
	return &Sockets{
		Shell: c.receiver(ctx, shell), Control: c.receiver(ctx, control), Stdin: c.receiver(ctx, stdin),
		IOPub: &Socket{zmq: iopub, key: c.Key},
	}, nil
}

// Dial opens the client's end of a [Private] connection, which lasts as long as ctx.
// It returns once the kernel is ready.
func (c Connection) Dial(ctx context.Context) (*Sockets, error) {
	for { // the heartbeat is the last socket that a kernel opens
		if _, err := os.Stat(c.socketFile(c.Heartbeat)); err == nil {
			break
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(5 * time.Millisecond):
		}
	}
	id := zmq4.WithID(zmq4.SocketIdentity(rand.Text())) // a kernel asks for input under the name that sent the cell
	shell, control, stdin := zmq4.NewDealer(ctx, quiet, id), zmq4.NewDealer(ctx, quiet, id), zmq4.NewDealer(ctx, quiet, id)
	iopub := zmq4.NewSub(ctx, quiet)
	if err := errors.Join(
		iopub.Dial(c.address(c.IOPub)), iopub.SetOption(zmq4.OptionSubscribe, ""),
		shell.Dial(c.address(c.Shell)), control.Dial(c.address(c.Control)), stdin.Dial(c.address(c.Stdin)),
	); err != nil {
		return nil, err
	}
	s := &Sockets{
		Shell: c.receiver(ctx, shell), Control: c.receiver(ctx, control), Stdin: c.receiver(ctx, stdin),
		IOPub: c.receiver(ctx, iopub),
	}
	// What is published before the subscription takes hold is lost, so ask until something arrives.
	for {
		s.Shell.Send(New("kernel_info_request", Object{}))
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-s.IOPub.In:
			return s, nil
		case <-time.After(200 * time.Millisecond):
		}
	}
}
