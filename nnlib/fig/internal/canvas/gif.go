package canvas

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/gif"
	"runtime"
	"sync"
	"time"
)

// GIF writes drawings of one size as an animation that loops, resting on the last.
// Each frame after the first holds only what changed.
func GIF(frames []*Canvas, delay, rest time.Duration) ([]byte, error) {
	n := len(frames)
	film := gif.GIF{Image: make([]*image.Paletted, n), Delay: make([]int, n),
		Disposal: bytes.Repeat([]byte{gif.DisposalNone}, n)}
	workers := min(runtime.GOMAXPROCS(0), (n+3)/4)
	var group sync.WaitGroup
	for w := range workers {
		group.Go(func() {
			from, to := w*n/workers, (w+1)*n/workers
			var before *image.RGBA
			if from > 0 {
				before = frames[from-1].Image(ScreenDPI)
			}
			for i := from; i < to; i++ {
				now := frames[i].Image(ScreenDPI)
				film.Image[i] = changes(before, now)
				film.Delay[i] = int(delay.Milliseconds() / 10)
				before = now
			}
		})
	}
	group.Wait()
	film.Delay[n-1] = int(rest.Milliseconds() / 10)
	var b bytes.Buffer
	err := gif.EncodeAll(&b, &film)
	return b.Bytes(), err
}

// changes returns now, transparent where it is the same as before, which it overwrites.
func changes(before, now *image.RGBA) *image.Paletted {
	if before == nil {
		return reduce(now)
	}
	for y := range now.Rect.Dy() {
		old, row := before.Pix[y*now.Stride:][:now.Stride], now.Pix[y*now.Stride:][:now.Stride]
		if bytes.Equal(old, row) {
			clear(old)
			continue
		}
		for x := 0; x < len(row); x += 4 {
			pixel := binary.LittleEndian.Uint32(row[x:])
			if pixel == binary.LittleEndian.Uint32(old[x:]) {
				pixel = 0
			}
			binary.LittleEndian.PutUint32(old[x:], pixel)
		}
	}
	changed := inkedBounds(before)
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1)
	}
	return reduce(before.SubImage(changed).(*image.RGBA))
}
