package browser

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// A fakeMachine builds anything, and each of its programs does the same.
type fakeMachine struct {
	Machine
	sent     chan jupyter.Message
	buildErr error
	events   []Event // with none, a program runs until it is stopped
	env      []string
	args     []string
}

func (m *fakeMachine) Send(_ string, message jupyter.Message)     { m.sent <- message }
func (m *fakeMachine) Build(context.Context, Job) (string, error) { return "", m.buildErr }
func (m *fakeMachine) BuildAhead(Job)                             {}

func (m *fakeMachine) Download(context.Context, string) ([]byte, error) { return nil, nil }

func (m *fakeMachine) Start(ctx context.Context, _ Job, _ string, args, env []string) (Process, error) {
	m.args = args
	m.env = env
	return &fakeProcess{ctx: ctx, events: m.events}, nil
}

type fakeProcess struct {
	bytes.Buffer
	ctx    context.Context
	events []Event
}

func (p *fakeProcess) Next() []Event {
	if p.events == nil {
		<-p.ctx.Done()
		return []Event{{Kind: "exit", Text: "signal: interrupt"}}
	}
	return p.events
}

var testIndex = Index{Packages: map[string]Package{
	"runtime":       {Code: "r"},
	"flag":          {Types: "ft", Code: "f", Imports: []string{"internal/deep", "unsafe"}},
	"internal/deep": {Code: "d"},
	"math/rand":     {Types: "1"},
	"crypto/rand":   {Types: "2"},
	"a.org/rand":    {Types: "3"},
}}

// run sends cells to a new kernel all at once, and returns a line for each output and each reply.
func (m *fakeMachine) run(t *testing.T, cells ...string) string {
	m.sent = make(chan jupyter.Message, 100)
	k := Start(t.Context(), m, testIndex)
	now := time.Now().Format(time.RFC3339Nano)
	for _, code := range cells {
		request := jupyter.New("execute_request", jupyter.Object{"code": code})
		request.Date = now
		k.Receive(t.Context(), request)
	}
	var lines []string
	for replies := 0; replies < len(cells); {
		message := <-m.sent
		content := jupyter.Decode[struct {
			Status, Text, Evalue string
			Data                 map[string]string
		}](message.Content)
		switch message.Kind {
		case "status":
		case "execute_input":
			if m.events == nil {
				k.Receive(t.Context(), jupyter.New("interrupt_request", nil))
			}
		case "execute_reply":
			lines = append(lines, content.Status)
			replies++
		default:
			lines = append(lines, message.Kind+": "+content.Text+content.Evalue+content.Data["text/plain"])
		}
	}
	return strings.Join(lines, "|")
}

var success = []Event{{Kind: "exit"}}

func TestTextAndDisplaysKeepTheirOrder(t *testing.T) {
	var pipe bytes.Buffer
	encoder := gob.NewEncoder(&pipe)
	display := func(text, id string) Event {
		if err := encoder.Encode(displayData{Data: map[string]any{"text/plain": text}, DisplayID: id}); err != nil {
			t.Fatal(err)
		}
		return Event{Kind: "displays", Bytes: bytes.Clone(pipe.Next(pipe.Len()))}
	}
	m := fakeMachine{events: []Event{
		{Kind: "stdout", Text: "a"}, display("b", "bar"), {Kind: "stderr", Text: "c"}, display("d", "bar"),
		{Kind: "stderr", Text: "panic: "}, {Kind: "stderr", Text: "no good\n"}, {Kind: "exit", Text: "exit status 2"},
	}}
	want := "stream: a|display_data: b|stream: c|update_display_data: d|error: panic: no good|error"
	if got := m.run(t, "%%"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWhatNeedsTheInstalledLabIsRefusedBeforeAnyOfItActs(t *testing.T) {
	for code, want := range map[string]string{
		"%env A b\n!ls -l":              "error: “!ls -l” needs the installed lab",
		"%%bash\nls":                    "error: “%%bash” needs the installed lab",
		"%goflags -race":                "error: “%goflags -race” needs the installed lab",
		"%%\nvar x int\nfmt.Scan(&x)":   "error: Reading the keyboard needs the installed lab",
		`import _ "example.com/absent"`: "error: This site does not have the package example.com/absent",
		`import _ "internal/deep"`:      "error: This site does not have the package internal/deep",
	} {
		if got := (&fakeMachine{events: success}).run(t, code); !strings.HasPrefix(got, want) {
			t.Errorf("%s\ngot %s", code, got)
		}
	}
}

func TestAProgramGetsItsVariablesAndArguments(t *testing.T) {
	m := fakeMachine{events: success}
	m.run(t, `%env WHO "a b"`, `%% one "and two"`)
	if !slices.Contains(m.env, "WHO=a b") || !slices.Equal(m.args, []string{"one", "and two"}) {
		t.Errorf("got %q and %q", m.env, m.args)
	}
}

func TestAFailureOrAStopTurnsDownTheCellsThatWait(t *testing.T) {
	if got := new(fakeMachine).run(t, "%%", "%%"); got != "error: Interrupted.|error|aborted" {
		t.Errorf("stopped: %s", got)
	}
	offline := fakeMachine{events: success, buildErr: errors.New("offline")}
	if got := offline.run(t, "%%", "%%"); !strings.HasSuffix(got, "ready: offline|error|aborted") {
		t.Errorf("offline: %s", got)
	}
}

func TestACellThatIsSentRightAfterAFailureRuns(t *testing.T) {
	m := fakeMachine{events: success, sent: make(chan jupyter.Message, 100)}
	k := Start(t.Context(), &m, testIndex)
	var statuses []any
	for _, code := range []string{"!ls", "%%"} {
		request := jupyter.New("execute_request", jupyter.Object{"code": code})
		request.Date = time.Now().Format(time.RFC3339Nano)
		k.Receive(t.Context(), request)
		reply := <-m.sent
		for reply.Kind != "execute_reply" {
			reply = <-m.sent
		}
		statuses = append(statuses, jupyter.Decode[jupyter.Object](reply.Content)["status"])
	}
	if got := fmt.Sprint(statuses); got != "[error ok]" {
		t.Errorf("got %s", got)
	}
}

func TestAJobHasTypesOnlyOfWhatItImports(t *testing.T) {
	job, missing := testIndex.job("", []string{"flag", "unsafe"})
	got := fmt.Sprint(job.Types, slices.Sorted(maps.Keys(job.Code)), missing)
	if got != "map[flag:ft] [flag internal/deep runtime]" {
		t.Error(got)
	}
}

func TestSearchPutsTheStandardLibraryFirst(t *testing.T) {
	c := compiler{Index: testIndex}
	got := fmt.Sprint(c.Search("rand", false), c.Search("rand", true), c.Search("deep", false))
	if got != "[math/rand crypto/rand a.org/rand] [math/rand crypto/rand] []" {
		t.Error(got)
	}
}
