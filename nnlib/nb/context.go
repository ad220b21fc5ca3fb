package nb

import (
	"context"
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"os/signal"
	"sync"
	"time"

	"github.com/nnlab-go/nnlab/nnlib"
	"github.com/nnlab-go/nnlab/nnlib/internal/keep"
	"github.com/nnlab-go/nnlab/nnlib/sheet"
)

// Context returns a context that ends when the cell is interrupted. Under it,
// training that lasts over a second shows a progress bar until it is done.
// One that lasts over half a second is kept, and the same call in any cell gets it back at once.
func Context() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // a second interrupt ends the program
	if !inNotebook {
		return ctx
	}
	bar := &progressBar{send: send, now: time.Now}
	return nnlib.WithProgress(keep.With(ctx, store()), bar.report)
}

const (
	barDelay    = time.Second
	barInterval = 200 * time.Millisecond
)

type progressBar struct {
	send func(b bundle, id string)
	now  func() time.Time

	mu  sync.Mutex
	due time.Time // of the next update; zero while nothing trains
	id  string    // of the display; empty while there is none
}

func (p *progressBar) report(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch now := p.now(); {
	case done >= total:
		if p.id != "" {
			p.send(text(""), p.id)
		}
		p.due, p.id = time.Time{}, ""
	case p.due.IsZero():
		p.due = now.Add(barDelay)
	case now.After(p.due):
		if p.id == "" {
			p.id = fmt.Sprintf("%x", rand.Uint64())
		}
		label := sheet.Say("Training: step %d of at most %d", done, total)
		bar := fmt.Sprintf(`<progress value="%d" max="%d"></progress> %s`, done, total, html.EscapeString(label))
		p.send(bundle{"text/plain": label, "text/html": bar}, p.id)
		p.due = now.Add(barInterval)
	}
}
