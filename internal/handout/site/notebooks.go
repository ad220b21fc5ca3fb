package site

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/handout"
)

// A choice is the notebooks of a site. Each has the same path in the lab as in its course, whichever others are chosen,
// so a student's copy keeps its place from one publication to the next.
type choice struct {
	root  string // the course's, or the folder of the first notebook if that is in none
	paths []string
	names map[string]string // each path from the root, slashed
}

// chooseNotebooks names the notebooks at paths, and refuses those that cannot go on a site in the folder out.
func chooseNotebooks(paths []string, out string) (choice, error) {
	c := choice{paths: slices.DeleteFunc(slices.Clone(paths), handout.IsOfSite), names: map[string]string{}}
	if len(c.paths) == 0 {
		return c, errors.New("there is no notebook but a site's own copies: give those of the course")
	}
	if info, err := os.Stat(out); err == nil && !info.IsDir() {
		return c, fmt.Errorf("%s is a file: choose a folder with --out", out)
	}
	c.root = realPath(filepath.Dir(c.paths[0]))
	if course, err := coursedir.Find(c.root); err == nil {
		c.root = course.Root
	}
	var errs []error
	for _, path := range c.paths {
		full := filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
		if _, inside := below(realPath(out), full); inside {
			return c, fmt.Errorf("%s holds %s, and all in it is to be published: choose a folder of its own with --out",
				out, path)
		}
		name, inside := below(c.root, full)
		c.names[path] = name
		if !inside {
			errs = append(errs, fmt.Errorf("%s lies outside %s, and a site is made of one course: copy it there", path, c.root))
		} else if err := checkName(name); err != nil {
			errs = append(errs, fmt.Errorf("%s %w", path, err))
		}
	}
	return c, errors.Join(errs...)
}

// checkName refuses a notebook by its path in the course. The error goes on from that path.
func checkName(name string) error {
	folders := strings.Split(name, "/")
	switch {
	case len(folders) > 3 && folders[0] == "homework" && folders[1] == "source":
		return fmt.Errorf("is a homework's source, and only its release can be marked: "+
			"run `nnlab homework release %s`, and give homework/release/%[1]s", folders[2])
	case len(folders) > 2 && folders[0] == "homework" && slices.Contains(studentsWork, folders[1]):
		return errors.New("is a student's work, which a site must not publish: give only the notebooks for the class")
	case strings.Contains("/"+name, "/."):
		return errors.New("would be hidden in the lab: take the dot from the front of its name, or its folder's")
	case slices.Contains([]string{frontPage, searchPage, licencesPage}, strings.ToLower(withExtension(name, ".html"))),
		len(folders) > 1 && slices.Contains([]string{assetsFolder, labFolder}, strings.ToLower(folders[0])+"/"):
		return errors.New("has a name that the site needs for itself: move it into notebooks/")
	}
	return nil
}

// studentsWork are the folders below homework/ in which nbgrader keeps what students handed in.
var studentsWork = []string{"submitted", "autograded", "feedback"}

// isRelease reports whether the notebook at path is a released homework. That has been cut, and has no outputs.
func (c choice) isRelease(path string) bool {
	return strings.HasPrefix(c.names[path], "homework/release/")
}

// realPath returns the absolute path of dir, through no link if it exists.
func realPath(dir string) string {
	full, _ := filepath.Abs(dir)
	if target, err := filepath.EvalSymlinks(full); err == nil {
		return target
	}
	return full
}

// below returns the slashed path from dir to file, and whether dir holds the file.
func below(dir, file string) (name string, ok bool) {
	name, err := filepath.Rel(dir, file)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

func withExtension(name, extension string) string {
	return strings.TrimSuffix(name, filepath.Ext(name)) + extension
}
