package hub

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// CheckPublic returns an error that names all that students must not get in the notebooks in and below dir.
// A notebook under another name, such as an editor's backup, counts too.
func CheckPublic(dir string) error {
	var errs []error
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		switch nb, err := notebook.Parse(content); {
		case err == nil:
			errs = append(errs, edition.CheckPublic(nb, name))
		case strings.Contains(strings.ToLower(entry.Name()), ".ipynb"):
			errs = append(errs, fmt.Errorf("%s: %w", name, err))
		}
		return nil
	})
	return errors.Join(append(errs, err)...)
}
