package handout

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/handout/rehearsal"
)

const (
	// siteKind is the kind of each file of a site. Its name in the record is its slashed path.
	siteKind = "site"
	// draftName is the folder in which a site's new files wait until all of them are written.
	draftName = ".nnlab-draft"
)

// WriteSite makes files, by their slashed paths, the site in dir, and removes those of the last site that are no longer
// among them. It touches no file that it did not write, or that has changed since. If one of those is in the way, or
// the disk is full, the last site stays as it was.
func WriteSite(ctx context.Context, dir string, files map[string][]byte, log io.Writer) error {
	unlock, err := lockFolder(ctx, dir)
	if err != nil {
		return err
	}
	defer unlock()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	f := siteFolder{root: root, last: recordOf(dir)}

	changed, err := f.changed(files)
	if err != nil {
		return err
	}
	defer func() { _ = root.RemoveAll(draftName) }()
	if err := f.draft(ctx, changed, files); err != nil {
		return fmt.Errorf("writing into %s, whose last site is unchanged: %w", dir, err)
	}

	next := slices.DeleteFunc(slices.Clone(f.last), func(e entry) bool { return e.Kind == siteKind })
	var written record
	for _, name := range slices.Sorted(maps.Keys(files)) {
		written = append(written, entry{Name: name, Kind: siteKind, SHA256: hashOf(files[name])})
	}
	// Until the end the record has both sites, so that the next build can finish what a kill leaves.
	if err := slices.Concat(f.last, written).save(dir); err != nil {
		return err
	}
	for i, name := range changed {
		if err := root.Rename(draftPath(i), name); err != nil {
			return err
		}
	}
	kept, err := f.removeStale(files, log)
	if err != nil {
		return err
	}
	return slices.Concat(next, kept, written).save(dir)
}

// A siteFolder is where a site is written. No link leads out of it.
type siteFolder struct {
	root *os.Root
	last record
}

func (f siteFolder) path(name string) string { return filepath.Join(f.root.Name(), name) }

// changed returns the files that must be written, the pages last. The error names those that must not be replaced.
func (f siteFolder) changed(files map[string][]byte) (names []string, err error) {
	var pages []string
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(files)) {
		const remedy = "so nothing was written: move or delete it, or choose another folder with --out"
		there, err := f.root.ReadFile(name)
		switch {
		case err == nil && string(there) == string(files[name]):
		case errors.Is(err, fs.ErrNotExist), err == nil && f.last.has(name, siteKind, there):
			if path.Ext(name) == ".html" {
				pages = append(pages, name)
			} else {
				names = append(names, name)
			}
		case err != nil:
			errs = append(errs, fmt.Errorf("%s cannot be replaced (%w), %s", f.path(name), errors.Unwrap(err), remedy))
		case f.last.last(name).Kind == siteKind:
			errs = append(errs, fmt.Errorf("%s has been changed since the last site was written, %s", f.path(name), remedy))
		default:
			errs = append(errs, fmt.Errorf("%s is not from an earlier site, %s", f.path(name), remedy))
		}
	}
	const mostNamed = 5 // of a site's thousand files
	if len(errs) > mostNamed {
		errs = append(errs[:mostNamed], fmt.Errorf("and so for %d more files", len(errs)-mostNamed))
	}
	return append(names, pages...), errors.Join(errs...)
}

func draftPath(index int) string { return fmt.Sprint(draftName, "/", index) }

// draft does all that takes room on the disk.
func (f siteFolder) draft(ctx context.Context, names []string, files map[string][]byte) error {
	if err := f.root.MkdirAll(draftName, 0o777); err != nil {
		return err
	}
	for i, name := range names {
		err := errors.Join(ctx.Err(), f.root.MkdirAll(path.Dir(name), 0o777))
		if err == nil {
			err = f.root.WriteFile(draftPath(i), files[name], 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// removeStale removes the last site's files that are not among files. It returns the entries of those that it keeps.
func (f siteFolder) removeStale(files map[string][]byte, log io.Writer) (kept record, err error) {
	wanted := map[string]string{}
	for name := range files {
		wanted[strings.ToLower(name)] = name
	}
	for _, e := range f.last {
		if _, stays := files[e.Name]; stays || e.Kind != siteKind {
			continue
		}
		there, err := f.root.ReadFile(e.Name)
		switch {
		case err != nil, f.isSameFile(e.Name, wanted[strings.ToLower(e.Name)]): // as on macOS, after a change of case
		case !f.last.has(e.Name, siteKind, there):
			rehearsal.Warn(log, "%s is no longer part of the site, but it has been changed, so it is kept", f.path(e.Name))
			kept = append(kept, e)
		default:
			if err := f.root.Remove(e.Name); err != nil {
				return nil, err
			}
			f.removeEmptyFolders(path.Dir(e.Name))
		}
	}
	return kept, nil
}

func (f siteFolder) isSameFile(a, b string) bool {
	first, _ := f.root.Stat(a)
	second, _ := f.root.Stat(b)
	return os.SameFile(first, second)
}

// removeEmptyFolders removes dir and those above it, as long as they are empty.
func (f siteFolder) removeEmptyFolders(dir string) {
	for ; dir != "."; dir = path.Dir(dir) {
		if info, err := f.root.Lstat(dir); err != nil || !info.IsDir() || f.root.Remove(dir) != nil {
			return
		}
	}
}

// IsOfSite reports whether the file at path was written as part of a site.
func IsOfSite(file string) bool {
	full, _ := filepath.Abs(file)
	for dir := filepath.Dir(full); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if name, _ := filepath.Rel(dir, full); recordOf(dir).last(filepath.ToSlash(name)).Kind == siteKind {
			return true
		}
	}
	return false
}
