//go:build unix

package main

import (
	"context"
	"regexp"
	"slices"

	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// prebuiltSuffix marks the folder, beside the program's source, of the programs that the front has built.
const prebuiltSuffix = ".built"

// A listedCompiler takes its archives from the builder's listing, and asks the go command only if that fails.
type listedCompiler struct {
	page.Compiler
	list   func(importPaths []string) (map[string]string, bool)
	failed bool
}

func (f *front) compiler(ctx context.Context) page.Compiler {
	dir := f.gonb.buildDir()
	list := func(importPaths []string) (map[string]string, bool) { return f.builder.List(ctx, dir, importPaths) }
	return &listedCompiler{Compiler: realGo().Compiler(ctx, dir), list: list}
}

func (c *listedCompiler) Compile(importPaths []string) map[string]string {
	if !c.failed {
		if archives, ok := c.list(importPaths); ok {
			return archives
		}
	}
	c.failed = true
	return c.Compiler.Compile(importPaths)
}

// An idleCompiler compiles and searches for nothing, so that no cell waits for the packages of the one below it.
type idleCompiler struct {
	page.Compiler
	listed func(importPaths []string) (map[string]string, bool)
}

func (c idleCompiler) Compile(importPaths []string) map[string]string {
	archives, _ := c.listed(importPaths)
	return archives
}

func (idleCompiler) Search(string, bool) []string { return nil }

var changesSettings = regexp.MustCompile(`%(goflags|env\s+"?C?GO)`)

// buildAhead starts on the cell's program while GoNB reads the cell, and on that of the cell below.
// So Run All keeps two cores busy, and a lecturer who steps through a notebook hardly waits.
func (f *front) buildAhead(ctx context.Context, program *page.Program) {
	for _, command := range program.Here.Commands {
		f.ownSettings = f.ownSettings || changesSettings.MatchString(command.Text)
	}
	now, next := f.plainSource(program), ""
	compiler := f.importer.Compiler
	if now != "" {
		compiler.Compile(program.Imports) // once, for the build and for the notes
	}
	if below, ok := program.Next(); ok {
		f.importer.Compiler = idleCompiler{compiler, f.builder.Listed}
		next = f.plainSource(below.Program(f.importer))
		f.importer.Compiler = compiler
	}
	f.builder.Want(ctx, f.gonb.buildDir(), now, next)
}

// plainSource returns "" for a program that only go build can be trusted with, after the cell's commands have acted.
func (f *front) plainSource(p *page.Program) string {
	mayAct := func(c gocell.Command) bool {
		return !slices.Contains([]string{"%%", "%main", "%exec", "%args"}, c.Name())
	}
	if f.ownSettings || !p.Here.HasProgram() || p.Broken() != nil || slices.ContainsFunc(p.Here.Commands, mayAct) {
		return ""
	}
	return p.Source
}
