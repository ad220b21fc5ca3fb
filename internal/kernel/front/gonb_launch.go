//go:build unix

package main

import (
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/nnlab-go/nnlab/internal/cell"
)

// The forms of display in which the launcher writes to the front.
const (
	stdoutForm = "nnlab/stdout"
	stderrForm = "nnlab/stderr"
	endForm    = "nnlab/end" // an ending
)

// variablesSuffix marks the file, beside the program's source, that has the variables for the notebook's reader.
const variablesSuffix = ".env"

// An ending says how a cell's program ended.
type ending struct {
	cell.Ending
	Launcher string // its process ID
}

// launch runs a cell's program, and sends all that it writes and shows down GoNB's pipe for displays.
// On their own way to GoNB, its streams would overtake its displays, and be cut inside a character.
func launch(program string, args []string) error {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // the program gets its own
	forced, released := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(forced, forceSignal)
	signal.Notify(released, syscall.SIGTERM)

	toGoNB, err := os.OpenFile(os.Getenv(protocol.GONB_PIPE_ENV), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	encoder := gob.NewEncoder(toGoNB)
	send := func(form protocol.MIMEType, value any) {
		_ = encoder.Encode(protocol.DisplayData{Data: map[protocol.MIMEType]any{form: value}})
	}
	fifo := program + ".displays"
	displays, lastWriter, err := receiveDisplays(fifo)
	stdout, errOut := newStream()
	stderr, errErr := newStream()
	if err := errors.Join(err, errOut, errErr); err != nil {
		return err
	}
	variables, err := os.ReadFile(os.Getenv(programVariable) + variablesSuffix)
	if err != nil {
		return err
	}
	library, err := os.ReadFile(program + librarySuffix)
	if err != nil {
		return err
	}
	cmd := exec.Command(program, args...)
	cmd.Env = append(strings.Fields(string(variables)), cmd.Environ()...) // a cell's own %env has the last word
	cmd.Env = append(cmd.Env, protocol.GONB_PIPE_ENV+"="+fifo)
	cmd.Env = append(cmd.Env, cell.ProgramVariables(string(library))...)
	cmd.Stdin = os.Stdin
	cmd.Stdout = stdout.input
	cmd.Stderr = stderr.input
	if err := cmd.Start(); err != nil {
		return err
	}
	var status string
	go func() {
		if err := cmd.Wait(); err != nil {
			status = err.Error()
		}
		_ = lastWriter.Close()
	}()

	var words cell.Stderr
	flush := func() {
		if text := stdout.take(); text != "" {
			send(stdoutForm, text)
		}
		if text := words.Pass(stderr.take()); text != "" {
			send(stderrForm, text)
		}
	}
	// Text goes in batches, because Jupyter drops the output of a cell that sends too many messages.
	for tick, open := time.Tick(10*time.Millisecond), true; open; {
		var display *protocol.DisplayData
		select {
		case <-forced:
			_ = cmd.Process.Kill()
		case <-tick:
		case display, open = <-displays:
		}
		flush()
		if display != nil {
			_ = encoder.Encode(display)
		}
	}
	end, left := words.End(status)
	if left != "" {
		send(stderrForm, left)
	}
	self := strconv.Itoa(os.Getpid())
	send(endForm, map[string]string{"Launcher": self, "Status": end.Status, "LastWords": end.LastWords})
	<-released // GoNB stops reading the pipe when its program ends, so the front says when all has arrived
	return nil
}

// receiveDisplays makes a pipe for the program's displays. The channel closes
// once the program and lastWriter have both closed the pipe.
func receiveDisplays(fifo string) (_ <-chan *protocol.DisplayData, lastWriter *os.File, err error) {
	_ = os.Remove(fifo)
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		return nil, nil, err
	}
	lastWriter, err = os.OpenFile(fifo, os.O_RDWR, 0)
	if err != nil {
		return nil, nil, err
	}
	pipe, err := os.Open(fifo)
	if err != nil {
		return nil, nil, err
	}
	gob.Register(map[string]any{}) // as GoNB does
	gob.Register([]any{})
	displays := make(chan *protocol.DisplayData)
	go func() {
		defer close(displays)
		for decoder := gob.NewDecoder(pipe); ; {
			display := new(protocol.DisplayData)
			if decoder.Decode(display) != nil {
				_, _ = io.Copy(io.Discard, pipe)
				return
			}
			displays <- display
		}
	}()
	return displays, lastWriter, nil
}

// A stream is a pipe that the program writes text to.
type stream struct {
	input, output *os.File
	buffer        []byte // begins with the part of a character that take left
}

func newStream() (s *stream, err error) {
	s = &stream{buffer: make([]byte, 0, 1<<17)} // more than a pipe holds
	s.output, s.input, err = os.Pipe()
	return s, err
}

// take returns the whole characters that have been written, and does not wait for more.
func (s *stream) take() string {
	raw, _ := s.output.SyscallConn()
	_ = raw.Read(func(fd uintptr) bool {
		n, _ := syscall.Read(int(fd), s.buffer[len(s.buffer):cap(s.buffer)])
		s.buffer = s.buffer[:len(s.buffer)+max(n, 0)]
		return true
	})
	whole := len(s.buffer)
	for start := max(0, whole-utf8.UTFMax); start < whole; start++ {
		if !utf8.FullRune(s.buffer[start:]) {
			whole = start
		}
	}
	text := string(s.buffer[:whole])
	s.buffer = append(s.buffer[:0], s.buffer[whole:]...)
	return text
}
