//go:build unix

// Front is the kernel that Jupyter talks to: front CONNECTION_FILE.
//
// Behind it is an unchanged GoNB, to which it passes each message that it does not know. Of a
// cell, GoNB gets the magics and the shell lines. The Go code takes another way: the front makes
// a whole program of it, and has that built in place of the one that GoNB composes.
//
// For that, GoNB finds this same executable on its PATH as go, and starts it as the cell's program.
// All that the front knows of GoNB's inner workings is in gonb.go, gonb_build.go, gonb_cell.go and gonb_launch.go.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
)

// The variables that the front reads.
const (
	goVariable       = "NNLAB_GO"      // the real go command
	fallbackVariable = "NNLAB_COURSE"  // the course of a notebook that is in none
	courseVariable   = "NNLAB_LIBRARY" // the course to use, wherever the notebook is
	programVariable  = "NNLAB_CELL"    // set by the front: the file that holds the cell's program
)

func realGo() toolchain.Go { return toolchain.Go(os.Getenv(goVariable)) }

func main() {
	var err error
	switch name := filepath.Base(os.Args[0]); {
	case name == "go":
		err = standInForGo(os.Args[1:])
	case name == "goimports" || name == "gopls": // GoNB would run them, and the front does their jobs
	case strings.HasPrefix(name, "gonb_"):
		err = launch(os.Args[0]+builtSuffix, os.Args[1:])
	case len(os.Args) == 2:
		err = serve(os.Args[1])
	default:
		err = fmt.Errorf("usage: %s CONNECTION_FILE", name)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
