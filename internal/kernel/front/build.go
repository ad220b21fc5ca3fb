//go:build unix

package main

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/tools/imports"

	"github.com/nnlab-go/nnlab/internal/cell/prebuild"
	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
)

// builtSuffix marks the cell's real program, beside the launcher that has taken its name.
const builtSuffix = ".cell"

// searchImports ends a program that uses a package of which the front does not know the path.
const searchImports = "\n// search for imports\n"

// standInForGo is the go command as GoNB sees it. It differs only for GoNB's own calls.
func standInForGo(args []string) error {
	goCmd, dir := toolchain.Go(os.Getenv(goVariable)), os.Getenv("GONB_TMP_DIR")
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
	if strings.HasSuffix(string(source), searchImports) {
		source = withImports(file, source)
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
	if prebuild.Take(os.Getenv(programVariable)+prebuiltSuffix, string(source), binary+builtSuffix) == nil {
		return nil
	}
	cmd := goCmd.Command(context.Background(), "", slices.Concat(verb, toolchain.Flags, []string{"-o", binary + builtSuffix}, flags)...)
	return syscall.Exec(cmd.Path, cmd.Args, cmd.Environ())
}

// withImports gives source the imports that goimports chooses. It leaves the rest
// unformatted, so that the compiler's columns stay those of the cell.
func withImports(file string, source []byte) []byte {
	_ = os.Setenv("GOPROXY", "off") // a search for an unknown name must not wait for the network
	fixed, err := imports.Process(file, source, nil)
	if err != nil {
		return source // the compiler will say what is wrong
	}
	had, wanted := importsOf(source), importsOf(fixed)
	var added []byte
	for text := range wanted {
		if had[text] == nil {
			added = append(added, "import "+text+"\n"...)
		}
	}
	for text, decl := range had {
		if wanted[text] == nil {
			copy(source[decl.Pos()-1:], strings.Repeat(" ", int(decl.End()-decl.Pos())))
		}
	}
	return slices.Insert(source, len("package main\n"), added...)
}

// importsOf returns each import's declaration, by its name and path.
func importsOf(source []byte) map[string]*ast.GenDecl {
	found := map[string]*ast.GenDecl{}
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly)
	for _, decl := range file.Decls {
		for _, spec := range decl.(*ast.GenDecl).Specs {
			found[string(source[spec.Pos()-1:spec.End()-1])] = decl.(*ast.GenDecl)
		}
	}
	return found
}
