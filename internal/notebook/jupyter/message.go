// Package jupyter speaks Jupyter's messaging protocol, as a kernel and as a client.
package jupyter

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// A Message is a request, a reply, or something that a kernel publishes.
type Message struct {
	Header
	Parent            Header // of the request that caused it
	Metadata, Content json.RawMessage

	route, buffers [][]byte
}

// A Header names a message.
type Header struct {
	ID       string `json:"msg_id"`
	Kind     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Version  string `json:"version"`
	Date     string `json:"date"`
}

// An Object is a message's content or metadata.
type Object = map[string]any

// New returns a message that nothing caused.
func New(kind string, content Object) Message {
	header := Header{
		ID: rand.Text(), Kind: kind, Session: "nnlab", Username: "nnlab", Version: "5.3",
		Date: time.Now().UTC().Format(time.RFC3339),
	}
	return Message{Header: header, Metadata: Encode(Object{}), Content: Encode(content)}
}

// Answer returns a message that m caused, addressed to m's sender.
func (m Message) Answer(kind string, content Object) Message {
	answer := New(kind, content)
	answer.Session = m.Session
	answer.Parent = m.Header
	answer.route = m.route
	return answer
}

// Reply returns the reply to m, which is a request.
func (m Message) Reply(content Object) Message {
	return m.Answer(strings.TrimSuffix(m.Kind, "request")+"reply", content)
}

// Encode returns the JSON of a value that holds only plain data.
func Encode(value any) json.RawMessage {
	text, _ := json.Marshal(value)
	return text
}

// Decode returns as much of a message's content or metadata as fits into a T.
func Decode[T any](raw json.RawMessage) (value T) {
	_ = json.Unmarshal(raw, &value)
	return value
}

// Idle reports whether the kernel says with m that it has done with m's parent.
func (m Message) Idle() bool {
	return m.Kind == "status" && Decode[Object](m.Content)["execution_state"] == "idle"
}

// delimiter parts a message's route from its signature, header, parent header, metadata and content.
const delimiter = "<IDS|MSG>"

func (m Message) frames(key string) [][]byte {
	header, _ := json.Marshal(m.Header)
	parent := []byte("{}")
	if m.Parent.ID != "" {
		parent, _ = json.Marshal(m.Parent)
	}
	parts := [][]byte{header, parent, m.Metadata, m.Content}
	return slices.Concat(m.route, [][]byte{[]byte(delimiter), sign(key, parts)}, parts, m.buffers)
}

// parse refuses a message that was not signed with key.
func parse(frames [][]byte, key string) (m Message, ok bool) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return string(frame) == delimiter })
	if at < 0 || len(frames) < at+6 {
		return m, false
	}
	signature, parts := frames[at+1], frames[at+2:at+6]
	return Message{
		Header: Decode[Header](parts[0]), Parent: Decode[Header](parts[1]), Metadata: parts[2], Content: parts[3],
		route: frames[:at], buffers: frames[at+6:],
	}, hmac.Equal(signature, sign(key, parts))
}

func sign(key string, parts [][]byte) []byte {
	if key == "" { // the protocol's way to turn signing off
		return nil
	}
	mac := hmac.New(sha256.New, []byte(key))
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}
