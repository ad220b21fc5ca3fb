package fig

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/nnlab-go/nnlab/internal/atomicfile"
	"github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"
	"github.com/nnlab-go/nnlab/nnlib/fig/internal/chart"
)

// String returns "Figure: " and the caption.
func (f *Figure) String() string {
	if err := f.Err(); err != nil {
		return err.Error()
	}
	return "Figure: " + f.inner.Description()
}

func (f *Figure) render() (*canvas.Canvas, error) {
	if err := f.Err(); err != nil {
		return nil, err
	}
	pages, err := chart.Render(&f.inner)
	if err != nil {
		return nil, err
	}
	return pages[0], nil
}

// SVG returns the figure as a vector image that needs no fonts.
func (f *Figure) SVG() ([]byte, error) {
	page, err := f.render()
	if err != nil {
		return nil, err
	}
	return page.SVG(f.inner.Description())
}

// PNG returns the figure at 144 dots an inch.
func (f *Figure) PNG() ([]byte, error) {
	page, err := f.render()
	if err != nil {
		return nil, err
	}
	return page.PNG()
}

// MIMEBundle gives the forms in which a notebook shows the figure.
func (f *Figure) MIMEBundle() (map[string]any, error) {
	page, err := f.render()
	if err != nil {
		return nil, err
	}
	return bundle(f, page.PNG, "image/svg+xml", func() (string, error) {
		svg, err := page.SVG(f.inner.Description())
		return string(svg), err
	})
}

// bundle makes the PNG and a richer form side by side.
func bundle(caption fmt.Stringer, makePNG func() ([]byte, error), mime string, makeRich func() (string, error)) (map[string]any, error) {
	var (
		png    []byte
		pngErr error
		group  sync.WaitGroup
	)
	group.Go(func() { png, pngErr = makePNG() })
	rich, err := makeRich()
	group.Wait()
	if err := cmp.Or(err, pngErr); err != nil {
		return nil, err
	}
	return map[string]any{mime: rich, "image/png": png, "text/plain": caption.String()}, nil
}

// Save writes the figure to a file whose name ends in .svg or .png. A failure leaves an
// older file of that name whole.
func (f *Figure) Save(path string) error {
	return save(path, ".svg or .png", map[string]func() ([]byte, error){".svg": f.SVG, ".png": f.PNG})
}

func save(path, choices string, formats map[string]func() ([]byte, error)) error {
	encode, ok := formats[strings.ToLower(filepath.Ext(path))]
	if !ok {
		return fmt.Errorf("fig: cannot save %q: the name must end in %s", path, choices)
	}
	data, err := encode()
	if err != nil {
		return err
	}
	if err := atomicfile.Write(path, data); err != nil {
		return fmt.Errorf("fig: cannot save %q: %w", path, err)
	}
	return nil
}
