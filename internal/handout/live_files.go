package handout

import (
	"context"
	"errors"
	"slices"

	"github.com/nnlab-go/nnlab/internal/cell/live"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// addLiveFiles finds the files that each printed live figure of s takes into a page.
func (e Exporter) addLiveFiles(ctx context.Context, s *source) error {
	s.liveFiles = map[int]map[string][]byte{}
	var errs []error
	for i, c := range s.Cells {
		isLive := slices.ContainsFunc(c.VisibleOutputs(), func(o notebook.Output) bool { return o.Data[live.Form] != nil })
		if isLive && e.prints(s.Edition, c.Cell) {
			files, err := s.files.OfCell(ctx, i)
			s.liveFiles[i] = files
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// files returns what the cell takes along, by their paths from its notebook's folder.
func (c *liveCell) files() map[string][]byte { return c.source.liveFiles[c.at] }
