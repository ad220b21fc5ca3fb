//go:build unix

package main

import (
	"context"
	"regexp"
	"slices"

	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// prebuiltSuffix marks the folder, beside the program's source, of the programs that the front has built.
const prebuiltSuffix = ".built"

var changesSettings = regexp.MustCompile(`%\s*(goflags|env\s+"?C?GO)`)

// buildAhead starts on the cell's program while GoNB reads the cell, and on that of the cell below.
// So Run All keeps two cores busy, and a lecturer who steps through a notebook hardly waits.
func (e *execution) buildAhead(ctx context.Context, program *page.Program) {
	for _, command := range e.cell.Commands {
		e.ownSettings = e.ownSettings || changesSettings.MatchString(command.Text)
	}
	e.builder.Want(ctx, e.gonb.buildDir(), e.plainSource(program), e.plainSource(e.foresee()))
}

// foresee returns the program of the cell below or, with no saved notebook, of the one that the client says will follow.
func (e *execution) foresee() *page.Program {
	if below := e.page.Below(e.cell); below != nil {
		return e.page.Foresee(below.ID, below.Source)
	}
	return e.page.Foresee("", jupyter.Decode[struct{ NextCell string }](e.request.Metadata).NextCell)
}

// plainSource returns "" for a program that only go build can be trusted with, after the cell's commands have acted.
func (f *front) plainSource(p *page.Program) string {
	mayAct := func(c gocell.Command) bool {
		return !slices.Contains([]string{"%%", "%main", "%exec", "%args"}, c.Name())
	}
	if f.ownSettings || p.Unknown || !hasGo(p.Cells[0]) || slices.ContainsFunc(p.Cells[0].Commands, mayAct) {
		return ""
	}
	return p.Source
}
