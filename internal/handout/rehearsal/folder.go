package rehearsal

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/nnlab/internal/base/coursedir"
)

// A file that is larger is known by its date and size. Unless the code names it, a copy of the folder only links to it.
const large = 16 << 20

// A folder is what a notebook can read: the files of its course, and others that its code names.
type folder struct {
	home     string                 // the notebook's own folder
	entries  map[string]fs.FileInfo // files and folders, by their full paths
	named    []string               // full paths
	absolute []string               // names that lead past any copy
}

// survey lists the folder of the notebook at path, whose code has the given names in it.
func (d Director) survey(path string, names []string) (folder, error) {
	home, err := filepath.Abs(filepath.Dir(path))
	if err == nil {
		home, err = filepath.EvalSymlinks(home)
	}
	if err != nil {
		return folder{}, err
	}
	f := folder{home: home, entries: map[string]fs.FileInfo{}}
	var add func(dir string, deep bool, above []fs.FileInfo)
	add = func(dir string, deep bool, above []fs.FileInfo) {
		entries, _ := os.ReadDir(dir) // what cannot be read here, a cell cannot read either
		exports := d.Exports(dir)
		for _, entry := range entries {
			name := entry.Name()
			info, err := os.Stat(filepath.Join(dir, name))
			if err != nil || name[0] == '.' || filepath.Ext(name) == ".ipynb" || slices.Contains(exports, name) {
				continue
			}
			f.entries[filepath.Join(dir, name)] = info
			loops := slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
			if info.IsDir() && deep && !loops {
				add(filepath.Join(dir, name), true, append(above, info))
			}
		}
	}
	// A notebook that is in no course may lie above all of someone's files.
	if c, err := coursedir.Find(home); err == nil {
		add(c.Root, true, nil)
	} else {
		add(home, false, nil)
	}
	for _, name := range names {
		if filepath.IsAbs(name) {
			f.absolute = append(f.absolute, name)
			continue
		}
		full := filepath.Join(home, name)
		if info, err := os.Stat(full); err == nil && !strings.HasPrefix(home+"/", strings.TrimSuffix(full, "/")+"/") {
			f.entries[full], f.named = info, append(f.named, full)
			add(full, true, nil)
		} else if info, err := os.Stat(filepath.Dir(full)); err == nil && info.IsDir() {
			f.entries[filepath.Dir(full)] = info
		}
	}
	return f, nil
}

// without returns the folder less the files that have the given names.
func (f folder) without(names []string) folder {
	f.entries = maps.Clone(f.entries)
	for _, name := range names {
		if full := filepath.Join(f.home, name); f.entries[full] != nil && !f.entries[full].IsDir() {
			delete(f.entries, full)
		}
	}
	return f
}

// longAgo is when each copy was last read. Even a file system that spares itself most updates changes such a date.
var longAgo = time.Unix(1, 0)

// copyTo copies the folder into stage, with each file under its full path.
// It returns when each file that a run could write was last changed.
func (f folder) copyTo(stage string) (map[string]time.Time, error) {
	changed := map[string]time.Time{}
	err := os.MkdirAll(filepath.Join(stage, f.home), 0o700)
	for path, info := range f.entries {
		to := filepath.Join(stage, path)
		switch {
		case err != nil:
			return nil, err
		case info.IsDir():
			err = os.MkdirAll(to, 0o700)
		case !info.Mode().IsRegular():
		case info.Size() > large && !slices.Contains(f.named, path):
			err = errors.Join(os.MkdirAll(filepath.Dir(to), 0o700), os.Symlink(path, to))
		default:
			err = copyFile(path, to, info)
		}
		changed[to] = modified(to)
	}
	for _, path := range f.absolute {
		changed[path] = modified(path)
	}
	return changed, err
}

func copyFile(from, to string, info fs.FileInfo) error {
	source, err := os.Open(from)
	if err != nil {
		return nil // a cell that needs it will say so
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close(), os.Chtimes(to, longAgo, info.ModTime()))
}

// modified returns when a file was last changed, or the zero time if path is no file.
func modified(path string) time.Time {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return info.ModTime()
	}
	return time.Time{}
}

var pictureTypes = []string{".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp"}

// changes returns which files a run in stage has written and read.
func (f folder) changes(stage string, before map[string]time.Time) (result, error) {
	r := result{Pictures: map[string][]byte{}}
	for _, path := range f.absolute {
		if !modified(path).Equal(before[path]) {
			r.Written = append(r.Written, path)
		}
	}
	err := filepath.WalkDir(stage, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name, _ := filepath.Rel(filepath.Join(stage, f.home), path)
		if modified(path).Equal(before[path]) {
			if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && wasRead(info) {
				r.Read = append(r.Read, name)
			}
			return nil
		}
		r.Written = append(r.Written, name)
		if slices.Contains(pictureTypes, strings.ToLower(filepath.Ext(name))) {
			r.Pictures[name], err = os.ReadFile(path)
		}
		return err
	})
	return r, err
}
