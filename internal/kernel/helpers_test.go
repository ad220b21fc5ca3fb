package kernel

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/cell"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// patience allows for a first build on a busy machine.
const patience = 5 * time.Minute

// A lab plays the part of a client for one notebook. Until it has a page, it sends only a cell's id.
type lab struct {
	*Session
	t       testing.TB
	path    string
	deleted []string
	page    *cell.Page
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// open saves a notebook whose cells have the IDs a, b, c and so on, and starts its kernel.
func open(t testing.TB, sources ...string) *lab {
	l := &lab{t: t, path: filepath.Join(must(filepath.EvalSymlinks(t.TempDir())), "lecture.ipynb")}
	l.save(sources...)
	l.restart()
	return l
}

func (l *lab) restart() {
	k := must(Install(l.t.Context(), io.Discard))
	kept := filepath.Join(filepath.Dir(l.path), "kept")
	env := append(k.Env(must(coursedir.Find("."))), "JPY_SESSION_NAME="+l.path, "NNLAB_TRAININGS="+kept)
	l.Session = must(k.Start(l.t.Context(), filepath.Dir(l.path), env))
	l.t.Cleanup(l.Stop)
}

// save leaves out the cells whose source is "".
func (l *lab) save(sources ...string) {
	nb := &notebook.Notebook{Minor: 5}
	for i, source := range sources {
		if source != "" {
			nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, ID: string(rune('a' + i)), Source: source})
		}
	}
	if err := os.WriteFile(l.path, must(nb.Bytes()), 0o600); err != nil {
		l.t.Fatal(err)
	}
}

// show puts cells on the screen, with IDs as for save.
func (l *lab) show(sources ...string) {
	l.page = &cell.Page{Folder: filepath.Dir(l.path)}
	for i, source := range sources {
		l.page.Cells = append(l.page.Cells, cell.PageCell{ID: string(rune('a' + i)), Type: notebook.Code, Source: source})
	}
}

func (l *lab) send(id, code string) jupyter.Message {
	request := jupyter.New("execute_request", jupyter.Object{"code": code, "allow_stdin": true, "stop_on_error": true})
	request.Metadata = jupyter.Encode(cell.Metadata{CellID: id, DeletedCells: l.deleted, Page: l.page})
	l.deleted = nil
	l.Shell.Send(request)
	return request
}

var colors = regexp.MustCompile("\x1b\\[[0-9;]*m")

// shown returns the text of a request's outputs, with errors and stderr marked.
// It calls each of watchers with the text so far.
func (l *lab) shown(request jupyter.Message, watchers ...func(text string)) string {
	l.t.Helper()
	var text strings.Builder
	err := l.Await(request, patience, func(m jupyter.Message) error {
		switch output, _ := notebook.ParseOutput(m.Kind, m.Content); {
		case output.Type == notebook.Error:
			fmt.Fprintln(&text, "ERROR", colors.ReplaceAllString(strings.Join(output.Traceback, "\n"), ""))
		case output.Type == notebook.Display:
			fmt.Fprintln(&text, output.Data.Text("text/plain")+output.Data.Text("text/markdown"))
		case output.Name == "stderr":
			fmt.Fprint(&text, "STDERR ", output.Text)
		default:
			text.WriteString(output.Text)
		}
		for _, watch := range watchers {
			watch(text.String())
		}
		return nil
	})
	if err != nil {
		l.t.Fatal(err)
	}
	return strings.TrimSpace(text.String())
}

func (l *lab) run(id, code string) string {
	l.t.Helper()
	return l.shown(l.send(id, code))
}

// want runs a cell, which must show just this.
func (l *lab) want(id, code, want string) {
	l.t.Helper()
	if got := l.run(id, code); got != want {
		l.t.Errorf("%s\ngot:\n%s\nwant:\n%s", code, got, want)
	}
}

// wantInOrder checks that the parts are in got, one after another.
func wantInOrder(t testing.TB, got string, parts ...string) {
	t.Helper()
	rest, found := got, false
	for _, part := range parts {
		_, rest, found = strings.Cut(rest, part)
		if !found {
			t.Errorf("no %q in its place in:\n%s", part, got)
			return
		}
	}
}
