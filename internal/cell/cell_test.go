package cell

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/cell/teach"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// ask returns the page of a request, as its cells' sources with the asking one in brackets.
func ask(c *Core, metadata, code string) string {
	run := c.Begin(jupyter.New("execute_request", jupyter.Object{"code": code}), func(string, jupyter.Object) {})
	run.Enter(ParseMetadata([]byte(metadata)))
	run.Finish(teach.Report{}, &Ending{})
	var sources []string
	for _, cell := range run.Page.Cells {
		if cell == run.Page.Here {
			sources = append(sources, "["+cell.Source+"]")
		} else {
			sources = append(sources, cell.Source)
		}
	}
	return strings.Join(sources, " ")
}

func TestThePageOfEachKindOfClient(t *testing.T) {
	const page = `"page": {"cells": [
		{"id": "1", "cell_type": "code", "source": "a"}, {"id": "2", "cell_type": "raw", "source": "raw"},
		{"id": "3", "cell_type": "code", "source": "b"}, {"id": "4", "cell_type": "code", "source": "c"}]}`
	var c Core
	for _, request := range []struct{ metadata, code, want string }{
		{`{}`, "x", "[x]"},
		{`{}`, "y", "x [y]"},
		{`{"cellId": "3", ` + page + `}`, "B", "a [B] c"},
		{`{"cellId": "1", ` + page + `}`, "a", "[a] b c"},
		{`{"cellId": "2", ` + page + `}`, "z", "a b c [z]"},
		{`{"cellId": "4"}`, "C", "a b [C] x y z"},
		{`{"cellId": "1", "deletedCells": ["3", "2"]}`, "A", "[A] C x y"},
		{`not JSON`, "w", "x y C A [w]"},
	} {
		if got := ask(&c, request.metadata, request.code); got != request.want {
			t.Errorf("%s in %s: got %q, want %q", request.code, request.metadata, got, request.want)
		}
	}
}

func TestAVariantKeepsItsDigits(t *testing.T) {
	var c Core
	ask(&c, `{"page": {"metadata": {"nnlab": {"variant": 20270102}}}}`, "")
	if c.Reader.Variant != "20270102" || c.ReaderErr != nil {
		t.Errorf("got %q and %v", c.Reader.Variant, c.ReaderErr)
	}
}

func TestOnlyAReaderGetsLimitedOutput(t *testing.T) {
	for attended, want := range map[bool]string{
		true:  fmt.Sprint(mostLines+1, mostDisplays, 2),
		false: fmt.Sprint(2*mostLines, 2*mostDisplays, 0),
	} {
		published, admitted := map[string]int{}, 0
		request := jupyter.New("execute_request", jupyter.Object{"allow_stdin": attended})
		run := new(Core).Begin(request, func(kind string, _ jupyter.Object) { published[kind]++ })
		for range 2 * mostLines {
			run.Write("stdout", "a line\n")
		}
		for range 2 * mostDisplays {
			if run.Admit("display_data") {
				admitted++
			}
		}
		if got := fmt.Sprint(published["stream"], admitted, published["display_data"]); got != want {
			t.Errorf("attended is %t: got %s lines, displays and notes, want %s", attended, got, want)
		}
	}
}

func TestLastWordsAreKeptForAdvice(t *testing.T) {
	var stderr Stderr
	shown := stderr.Pass("a warning\npanic: one") + stderr.Pass("\ntwo")
	end, _ := stderr.End("exit status 2")
	if _, left := stderr.End(""); shown != "a warning\n" || end.LastWords != "panic: one\ntwo" || left != end.LastWords {
		t.Errorf("got %q, %q and %q", shown, end.LastWords, left)
	}
}

func TestTheCoreStartsNoProcessAndOpensNoSocket(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}: {{.Imports}}{{end}}", ".")
	list.Env = append(list.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	forbidden := regexp.MustCompile(`(?m)^.*[\[ ](os/exec|net|\S*gonb\S*)[\] ].*`)
	if err != nil || !bytes.Contains(out, []byte("cell/teach:")) || forbidden.Match(out) {
		t.Errorf("got %v and %s", err, forbidden.FindAll(out, -1))
	}
}
