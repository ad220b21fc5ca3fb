package nnlib

import (
	"gonum.org/v1/gonum/mat"

	"github.com/nnlab-go/nnlab/nnlib/internal/rows"
)

// savedForm is the [keep.Forms] of a training. A model, a Schedule and an Init are kept with what a model file
// holds of them. A Dataset's matrices are only hashed, so they need no restoring.
func savedForm(pointer any) (saved any, restore func() error) {
	switch v := pointer.(type) {
	case stored:
		saved := savedModelOf(v)
		return &saved, func() error { return saved.restore(v) }
	case *Schedule:
		saved := v.saved()
		return &saved, func() error {
			*v = saved.schedule()
			return nil
		}
	case *Init:
		if v.err != nil {
			return nil, nil
		}
		saved := v.saved()
		return &saved, func() error {
			*v = saved.init()
			return nil
		}
	case *mat.Dense:
		return new(rows.View(v)), nil
	}
	return nil, nil
}
