//go:build !nnlab_light

package nb

import (
	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"
)

// display sends an output to GoNB, and waits until it is shown, or what is printed next may overtake it.
func display(b bundle, id string) {
	data := make(map[protocol.MIMEType]any, len(b))
	for mime, form := range b {
		data[protocol.MIMEType(mime)] = form
	}
	gonbui.SendData(&protocol.DisplayData{Data: data, DisplayID: id})
	gonbui.Sync()
}

// awaitDisplays waits for those that the cell itself has sent through gonbui.
func awaitDisplays() {
	if inNotebook {
		gonbui.Sync()
	}
}
