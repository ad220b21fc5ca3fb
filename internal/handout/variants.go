package handout

import (
	"context"
	"fmt"
	"strconv"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// makeVariants returns a sheet and a key for each variant.
func (e Exporter) makeVariants(ctx context.Context, p printer, job []string) ([]export, error) {
	sheet, key := e, e
	sheet.Edition = edition.Student
	if key.Edition == edition.Student {
		key.Edition = edition.Solutions
	}

	var exports []export
	seen := map[string]int{}
	for variant := 1; variant <= e.Variants; variant++ {
		suffix := fmt.Sprintf("-%0*d", len(strconv.Itoa(e.Variants)), variant)
		for _, paper := range []Exporter{sheet, key} {
			sources, err := paper.sources(ctx, job, lang.VariantVariable+"="+strconv.Itoa(variant))
			if err != nil {
				return nil, fmt.Errorf("variant %d: %w", variant, err)
			}
			if paper.Edition == edition.Student {
				shown := questions(sources)
				if twin, ok := seen[shown]; ok {
					return nil, fmt.Errorf("%s: variants %d and %d are the same sheet: "+
						"only what comes from nnlib/exercise varies, so add a problem from there", job[0], twin, variant)
				}
				seen[shown] = variant
			}
			made, err := paper.render(ctx, p, sources, e.path(job, suffix), variant)
			if err != nil {
				return nil, err
			}
			if paper.Edition != edition.Student {
				made.copies = nil // what only a key needs must not lie beside the sheets
			}
			exports = append(exports, made)
			suffix += "-key"
		}
	}
	return exports, nil
}

// questions returns the outputs that a student sees, as one text to compare.
func questions(sources []source) string {
	var shown []any
	for _, s := range sources {
		for _, cell := range s.Cells {
			shown = append(shown, cell.VisibleOutputs())
		}
	}
	return fmt.Sprint(shown...)
}
