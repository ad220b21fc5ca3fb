package fig

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nnlab-go/nnlab/internal/atomicfile"
	"github.com/nnlab-go/nnlab/nnlib/fig/internal/canvas"
)

// String returns "Figure: " and the caption.
func (f *Figure) String() string {
	if err := f.Err(); err != nil {
		return err.Error()
	}
	return "Figure: " + f.description()
}

func (f *Figure) description() string { return cmp.Or(f.caption, f.title, f.about) }

// SVG returns the figure as a vector image that needs no fonts.
func (f *Figure) SVG() ([]byte, error) {
	pages, err := render(f)
	if err != nil {
		return nil, err
	}
	return pages[0].SVG(f.description())
}

// PNG returns the figure at 144 dots an inch.
func (f *Figure) PNG() ([]byte, error) {
	pages, err := render(f)
	if err != nil {
		return nil, err
	}
	return pages[0].PNG()
}

// MIMEBundle gives the forms in which a notebook shows the figure.
func (f *Figure) MIMEBundle() (map[string]any, error) {
	pages, err := render(f)
	if err != nil {
		return nil, err
	}
	return bundle(f, pages[0].PNG, "image/svg+xml", func() (string, error) {
		svg, err := pages[0].SVG(f.description())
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

// render draws figures on pages of one size, with their data in the same place on each.
func render(figures ...*Figure) ([]*canvas.Canvas, error) {
	for _, f := range figures {
		if err := f.Err(); err != nil {
			return nil, err
		}
	}
	pages := make([]*canvas.Canvas, len(figures))
	err := guard(func() error {
		blocks, err := layOutPages(figures)
		if err != nil {
			return err
		}
		var page block
		for _, b := range blocks {
			page.hold(b)
		}
		const border, longest = 5, 10_000
		if page.height() > longest || page.width() > longest {
			return fmt.Errorf("the figure would be %.0f by %.0f points, and the limit is %d", page.width(), page.height(), longest)
		}
		for i, b := range blocks {
			pages[i] = canvas.New(page.width()+2*border, page.height()+2*border)
			b.draw(draw.New(pages[i]), vg.Point{X: page.left + border, Y: page.bottom + border})
			if err := pages[i].Err(); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("fig: %w", err)
	}
	return pages, nil
}
