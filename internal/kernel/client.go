package kernel

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"log"
	"os"
	"slices"
	"time"

	"github.com/go-zeromq/zmq4"
)

// delimiter parts a message's routing frames from its signature, header, parent header, metadata and content.
const delimiter = "<IDS|MSG>"

// A client speaks as much of Jupyter's messaging protocol as running cells takes.
type client struct {
	key          string
	shell, iopub zmq4.Socket
	published    chan message
}

// A message is something that the kernel published.
type message struct {
	kind    string
	parent  string // the ID of the request that caused it
	content json.RawMessage
}

type header struct {
	ID       string `json:"msg_id"`
	Kind     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Version  string `json:"version"`
}

// connect returns once the kernel is ready. The client lasts as long as ctx.
func connect(ctx context.Context, p *process) (*client, error) {
	quiet := zmq4.WithLogger(log.New(io.Discard, "", 0))
	c := &client{key: p.key, shell: zmq4.NewDealer(ctx, quiet), iopub: zmq4.NewSub(ctx, quiet), published: make(chan message)}
	context.AfterFunc(ctx, func() { _, _ = c.shell.Close(), c.iopub.Close() })

	tick := time.Tick(10 * time.Millisecond)
	for { // the heartbeat is the last socket that GoNB opens
		if _, err := os.Stat(p.socketFile(heartbeatPort)); err == nil {
			break
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-tick:
		}
	}
	if err := c.shell.Dial("ipc://" + p.socketFile(shellPort)); err != nil {
		return nil, err
	}
	if err := c.iopub.Dial("ipc://" + p.socketFile(iopubPort)); err != nil {
		return nil, err
	}
	if err := c.iopub.SetOption(zmq4.OptionSubscribe, ""); err != nil {
		return nil, err
	}
	go c.discardReplies()
	go c.listen(ctx)

	// What is published before the subscription takes hold is lost, so ask until something arrives.
	for {
		if _, err := c.send("kernel_info_request", map[string]any{}); err != nil {
			return nil, err
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-c.published:
			return c, nil
		case <-time.After(200 * time.Millisecond):
		}
	}
}

// discardReplies keeps the shell socket from filling. All that a reply says is also published.
func (c *client) discardReplies() {
	for {
		if _, err := c.shell.Recv(); err != nil {
			return
		}
	}
}

func (c *client) listen(ctx context.Context) {
	for {
		wire, err := c.iopub.Recv()
		if err != nil {
			return
		}
		frames := wire.Frames[1+slices.IndexFunc(wire.Frames, func(f []byte) bool { return string(f) == delimiter }):]
		var own, parent header
		if len(frames) < 5 || json.Unmarshal(frames[1], &own) != nil || json.Unmarshal(frames[2], &parent) != nil {
			continue
		}
		select {
		case c.published <- message{kind: own.Kind, parent: parent.ID, content: frames[4]}:
		case <-ctx.Done():
			return
		}
	}
}

func (c *client) send(kind string, content map[string]any) (id string, err error) {
	id = rand.Text()
	head, _ := json.Marshal(header{ID: id, Kind: kind, Session: "nnlab", Username: "nnlab", Version: "5.3"})
	body, _ := json.Marshal(content)
	parts := [][]byte{head, []byte("{}"), []byte("{}"), body}
	mac := hmac.New(sha256.New, []byte(c.key))
	mac.Write(slices.Concat(parts...))
	frames := append([][]byte{[]byte(delimiter), hex.AppendEncode(nil, mac.Sum(nil))}, parts...)
	return id, c.shell.SendMulti(zmq4.NewMsgFrom(frames...))
}

// execute runs code, and passes each message that it causes to handle.
func (c *client) execute(ctx context.Context, code string, handle func(message) error) error {
	id, err := c.send("execute_request", map[string]any{
		"code": code, "silent": false, "store_history": true, "allow_stdin": false, "stop_on_error": true,
	})
	if err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case m := <-c.published:
			if m.parent != id {
				continue
			}
			var status struct {
				State string `json:"execution_state"`
			}
			if m.kind == "status" && json.Unmarshal(m.content, &status) == nil && status.State == "idle" {
				return nil
			}
			if err := handle(m); err != nil {
				return err
			}
		}
	}
}
