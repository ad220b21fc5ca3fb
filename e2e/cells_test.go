//go:build e2e

package e2e

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	core "github.com/nnlab-go/nnlab/internal/cell"

	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/kernel"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// TestEveryCellRunsFirst gives each cell of each chapter a kernel of its own, as JupyterLab would start it.
// They go from the top down, so a cell finds any file that an earlier one writes.
func TestEveryCellRunsFirst(t *testing.T) {
	k, err := kernel.Install(t.Context(), io.Discard)
	noError(t, err)
	c, err := coursedir.Find(".")
	noError(t, err)
	paths, err := coursedir.Notebooks(nil)
	noError(t, err)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "notebooks")
			noError(t, os.CopyFS(dir, os.DirFS(filepath.Dir(path))))
			env := append(k.Env(c), "NNLAB_TRAININGS="+t.TempDir())
			stored := readNotebook(t, path)
			for i, cell := range stored.Cells {
				if !cell.Runs() {
					continue
				}
				session, err := k.Start(t.Context(), dir, env)
				noError(t, err)
				shown := runAlone(t, session, stored, i)
				session.Stop()
				if err := notebook.Compare(cell.Outputs, shown); err != nil {
					t.Errorf("%s: %v", stored.CellName(i), err)
				}
			}
		})
	}
}

func runAlone(t *testing.T, session *kernel.Session, nb *notebook.Notebook, index int) (shown []notebook.Output) {
	request := kernel.Request(nb.Cells[index].Source)
	request.Metadata = jupyter.Encode(core.MetadataOf(nb, index))
	session.Shell.Send(request)
	noError(t, session.Await(request, patience, func(m jupyter.Message) error {
		output, err := notebook.ParseOutput(m.Kind, m.Content)
		if err == nil && !strings.HasPrefix(output.Data.Text("text/html"), "<progress") {
			shown = append(shown, output)
		}
		return nil
	}))
	return notebook.Tidy(shown)
}
