//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/nnlab-go/nnlab/internal/cell/prebuild"
	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
)

// builtSuffix marks the cell's real program, beside the launcher that has taken its name.
const builtSuffix = ".cell"

// librarySuffix marks the file, beside that program, that names the build of the library in it.
const librarySuffix = ".library"

// standInForGo is the go command as GoNB sees it. It differs only for GoNB's own calls.
func standInForGo(args []string) error {
	goCmd, dir := realGo(), os.Getenv("GONB_TMP_DIR")
	line, binary := strings.Join(args, " "), filepath.Join(dir, filepath.Base(dir))
	here, _ := os.Stat(".")
	there, _ := os.Stat(dir)
	switch {
	case !os.SameFile(here, there):
	case line == "mod init "+filepath.Base(dir):
		return goCmd.Workspace(context.Background(), dir, os.Getenv(courseVariable))
	case line == "get" || line == "get -t": // it is slow, and upgrades what the course has pinned
		return nil
	case strings.HasPrefix(line, "build -o "+binary):
		return build(goCmd, "main.go", binary, args[:1], args[3:])
	case strings.HasPrefix(line, "test -c -o "+binary):
		return build(goCmd, "main_test.go", binary, args[:2], args[4:])
	}
	return syscall.Exec(string(goCmd), append([]string{string(goCmd)}, args...), os.Environ())
}

// build compiles the front's program in place of GoNB's. It runs after the cell's
// commands, and so heeds their %env, %goflags and !go get.
func build(goCmd toolchain.Go, file, binary string, verb, flags []string) error {
	source, err := os.ReadFile(os.Getenv(programVariable))
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.Symlink(self, binary); err != nil && !errors.Is(err, os.ErrExist) {
		return err
	}
	if err := os.WriteFile(file, source, 0o600); err != nil {
		return err
	}
	program := binary + builtSuffix
	library, missing := prebuild.Take(os.Getenv(programVariable)+prebuiltSuffix, string(source), program)
	if missing != nil && bytes.Contains(source, []byte(toolchain.Library)) {
		library = goCmd.LibraryBuild(context.Background(), "", flags)
	}
	if err := os.WriteFile(program+librarySuffix, []byte(library), 0o600); err != nil || missing == nil {
		return err
	}
	cmd := goCmd.Command(context.Background(), "", slices.Concat(verb, toolchain.Flags, []string{"-o", program}, flags)...)
	return syscall.Exec(cmd.Path, cmd.Args, cmd.Environ())
}
