package live

import (
	"fmt"
	"go/importer"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/cell/toolchain"
)

// everyKindOfVariable prints as it starts, in an order that only the dependencies of its variables give.
const everyKindOfVariable = `package main

import (
	"runtime"
	"strconv"
)

func note[T any](name string, value T) T {
	println("computing", name)
	return value
}

type pair[T any] struct{ a, b T }

func readLate() string { return late }

var early = note("early", readLate())
var late = note("late", "z")
var one, two = note("one", 1), note("two", one+1)
var number, failure = strconv.Atoi(note("text", "12"))
var table = map[string]pair[float64]{"a": {1, 2}}
var entry, found = table["a"]
var small, none uint8 = 1 << two, 0
var anything any = note("anything", 2.5)
var nothing *int = nil
var unset []string
var _ = note("blank", 0)
var os, _package = "a name of a package", struct{ n int }{3} // a comment
var frames = runtime.CallersFrames(nil)
var (
	line = func() int {
		_, _, line, _ := runtime.Caller(0)
		return line
	}
)

func init() { println("first init", early) }

func init() { // the second
	unset = append(unset, "set")
}

func main() {
	println(early, one, two, number, failure == nil, entry.b, found, small, none, anything.(float64), nothing == nil)
	println(unset[0], os, _package.n, frames != nil, line())
}
`

const crashesAtStart = `package main

var none []int
var first = none[0]

func init() { panic("another cell's init has run") }

func main() { println(first) }
`

func TestAGuardedCellRunsAsPlainGoAndLeavesOthersAlone(t *testing.T) {
	m := module{dir: t.TempDir()}
	files := map[string]string{
		"go.mod":        "module live\ngo 1.26\n",
		"plain/main.go": everyKindOfVariable,
		"main.go":       mainOf([]int{0, 1, 2}),
	}
	imported := importer.ForCompiler(token.NewFileSet(), "gc", nil)
	for i, source := range []string{crashesAtStart, everyKindOfVariable, everyKindOfVariable} {
		guarded, err := guard(source, i, imported)
		noError(t, err)
		files[packageOf(i)+"/cell.go"] = guarded
	}
	for name, content := range files {
		noError(t, m.write(name, content))
	}
	_, err := toolchain.Go("go").Run(t.Context(), m.dir, []string{"GOWORK=off"}, "build", "-o", "bin/", ".", "./plain")
	noError(t, err)
	run := func(program string, cell int) string {
		cmd := exec.Command(filepath.Join(m.dir, "bin", program))
		cmd.Env = append(os.Environ(), fmt.Sprint(cellVariable, "=", cell))
		out, _ := cmd.CombinedOutput() // a crash shows in it
		return string(out)
	}

	want := run("plain", 0)
	if !strings.HasPrefix(want, "computing late\ncomputing early\n") {
		t.Fatalf("plain Go prints\n%s", want)
	}
	for _, cell := range []int{1, 2} {
		if got := run("live", cell); got != want {
			t.Errorf("cell %d prints\n%s\nand plain Go\n%s", cell, got, want)
		}
	}
	if got := run("live", 0); !strings.Contains(got, "index out of range") {
		t.Errorf("the cell that crashes prints %q", got)
	}
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
