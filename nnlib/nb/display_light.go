//go:build nnlab_light

package nb

// Package gonbui brings some 35 others, which make a cell slower to link. So the kernel
// sets this file's tag for a program that has no other use for gonbui. The two cannot share a pipe.

import (
	"encoding/gob"
	"fmt"
	"os"
	"sync"
)

// These stand for the types of the same names in gonbui/protocol.
type (
	displayData struct {
		Data      bundle
		DisplayID string
	}
	commValue struct {
		Address string
		Value   any
	}
)

var (
	displaying sync.Mutex
	pipes      = sync.OnceValues(func() (*gob.Encoder, *gob.Decoder) {
		gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.CommValue", commValue{})
		to := Must(os.OpenFile(os.Getenv("GONB_PIPE"), os.O_WRONLY, 0))
		return gob.NewEncoder(to), gob.NewDecoder(Must(os.Open(os.Getenv("GONB_PIPE_BACK"))))
	})
)

func display(b bundle, id string) {
	const ask, answer = "#gonbui/sync", "#gonbui/sync_ack"
	displaying.Lock()
	defer displaying.Unlock()
	to, from := pipes()
	err := to.Encode(displayData{Data: b, DisplayID: id})
	if err == nil {
		err = to.Encode(displayData{Data: bundle{"gonb/comm_value": commValue{Address: ask, Value: 0}}})
	}
	for got := (commValue{}); err == nil && got.Address != answer; {
		err = from.Decode(&got)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "an output could not be shown:", err)
	}
}

// awaitDisplays has none to wait for: display returns only when its output is shown.
func awaitDisplays() {}
