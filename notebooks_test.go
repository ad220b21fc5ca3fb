package nnlab_test

import (
	"testing"

	"github.com/nnlab-go/nnlab/internal/course"
	"github.com/nnlab-go/nnlab/internal/runner"
)

// TestNotebooks runs every chapter and the blank lecture in the real kernel, and
// compares what they show with what is stored.
func TestNotebooks(t *testing.T) {
	paths, err := course.Notebooks([]string{"notebooks", "internal/course/starter"})
	if err != nil {
		t.Fatal(err)
	}
	r := runner.Runner{Log: t.Output()}
	if err := r.Check(t.Context(), paths); err != nil {
		t.Errorf("%v; if the change is meant, store it with `go run ./cmd/nnlab run NOTEBOOK`", err)
	}
}
