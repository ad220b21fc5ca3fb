package handout

import (
	"context"
	"fmt"
	"strconv"
)

// variantVariable is read by nnlib/exercise, which mixes it into every seed.
const variantVariable = "NNLAB_VARIANT"

// makeVariants runs the notebooks once for each variant, and returns a sheet and a key for each.
func (e Exporter) makeVariants(ctx context.Context, p press, job []string, sources []source) ([]file, error) {
	sheet, key := e, e
	sheet.Edition = Student
	if key.Edition == Student {
		key.Edition = Solutions
	}

	var files []file
	seen := map[string]int{}
	for variant := 1; variant <= e.Variants; variant++ {
		ran := make([]source, len(sources))
		for i, s := range sources {
			nb, err := e.Run(ctx, s.path, s.Notebook, variantVariable+"="+strconv.Itoa(variant))
			if err != nil {
				return nil, fmt.Errorf("variant %d: %w", variant, err)
			}
			ran[i] = source{s.path, nb}
		}
		shown := questions(ran)
		if twin, ok := seen[shown]; ok {
			return nil, fmt.Errorf("%s: variants %d and %d are the same sheet: only what comes from nnlib/exercise varies, so add a problem from there",
				job[0], twin, variant)
		}
		seen[shown] = variant

		suffix := fmt.Sprintf("-%0*d", len(strconv.Itoa(e.Variants)), variant)
		for _, edition := range []Exporter{sheet, key} {
			content, err := edition.render(ctx, p, ran, variant)
			if err != nil {
				return nil, err
			}
			files = append(files, file{e.path(job, suffix), content})
			suffix += "-key"
		}
	}
	return files, nil
}

// questions returns the outputs that a student sees, as one text to compare.
func questions(sources []source) string {
	var shown []any
	for _, s := range sources {
		for _, cell := range cut(s, Student) {
			if !cell.withheld {
				shown = append(shown, cell.Outputs)
			}
		}
	}
	return fmt.Sprint(shown...)
}
