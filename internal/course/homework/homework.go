// Package homework sets a course up for nbgrader, which hands out and marks its assignments.
//
// What Go notebooks need of nbgrader is in nnlab_marking.py. Students' code runs only in the sandbox.
package homework

import (
	"bytes"
	"context"
	"embed"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/nnlab/internal/base/atomicfile"
	"github.com/nnlab-go/nnlab/internal/base/coursedir"
	"github.com/nnlab-go/nnlab/internal/base/shipped"
	"github.com/nnlab-go/nnlab/internal/base/tools"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

// starter holds the files that SetUp adds to a course. For a hub, classroom/student-source.sh takes the model assignment out.
//
//go:embed all:starter
var starter embed.FS

//go:embed nnlab_marking.py
var marking []byte

const (
	folder     = "homework"
	configFile = "nbgrader_config.py"
	marksFile  = "marks.csv"
)

// A Desk is a course with nbgrader ready to work on it.
type Desk struct {
	course   coursedir.Course
	nbgrader string
	log      io.Writer
	// NoSandbox says why students' code cannot be run on this machine, if it cannot.
	NoSandbox error
}

// SetUp adds nbgrader's settings and the model assignment to the current course, and opens it. It replaces no file.
func SetUp(ctx context.Context, log io.Writer) (*Desk, error) {
	c, err := coursedir.Find(".")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	own, _ := fs.Sub(starter, "starter")
	// Reading what is embedded cannot fail.
	_ = fs.WalkDir(own, ".", func(name string, entry fs.DirEntry, _ error) error {
		if _, err := os.Lstat(filepath.Join(c.Root, name)); err != nil && !entry.IsDir() {
			files[name], _ = fs.ReadFile(own, name)
		}
		return nil
	})
	if err := shipped.Write(c.Root, files); err != nil {
		return nil, err
	}
	return Open(ctx, log)
}

// Open installs what is missing, and brings the current course's link to nbgrader up to date.
func Open(ctx context.Context, log io.Writer) (*Desk, error) {
	c, err := coursedir.Find(".")
	if err != nil {
		return nil, err
	}
	d := &Desk{course: c, log: log}
	switch config, err := os.ReadFile(filepath.Join(c.Root, configFile)); {
	case err != nil:
		return nil, fmt.Errorf("this course has no %s: run `nnlab homework setup`", configFile)
	case !strings.Contains(string(config), "\nconfigure(c, "):
		return nil, fmt.Errorf("%s would run students' code outside the sandbox: move it away and run `nnlab homework setup`", configFile)
	}
	if d.nbgrader, err = tools.Nbgrader.Path(ctx, log); err != nil {
		return nil, err
	}
	own := d.path(".nnlab")
	if err := os.MkdirAll(own, 0o777); err != nil {
		return nil, err
	}
	d.NoSandbox = writeSandbox(ctx, filepath.Join(own, "sandbox.json"), log)
	return d, errors.Join(ctx.Err(), atomicfile.Write(filepath.Join(own, "nnlab_marking.py"), marking))
}

func (d *Desk) path(names ...string) string {
	return filepath.Join(d.course.Root, folder, filepath.Join(names...))
}

// Programs returns the folder of nbgrader, and of a JupyterLab that has its extensions.
func (d *Desk) Programs() string { return filepath.Dir(d.nbgrader) }

// Nbgrader runs one of nbgrader's own commands on the course.
func (d *Desk) Nbgrader(ctx context.Context, args ...string) error {
	cmd := exec.CommandContext(ctx, d.nbgrader, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = d.course.Root, d.log, d.log, 10*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	// Without the first, Jupyter passes over a mistake in the settings, and goes on with none of them.
	cmd.Env = append(cmd.Environ(), "TRAITLETS_APPLICATION_RAISE_CONFIG_FILE_ERROR=1",
		"PATH="+d.Programs()+string(filepath.ListSeparator)+os.Getenv("PATH"))
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("nbgrader %s failed, for the reason above: %w", args[0], err)
	}
	return nil
}

// Release writes the students' version of an assignment, and returns its folder.
func (d *Desk) Release(ctx context.Context, name string) (string, error) {
	if !filepath.IsLocal(name) || filepath.Base(name) != name || name == "." {
		return "", fmt.Errorf("%q is no assignment: give the name of a folder in %s", name, d.path("source"))
	}
	paths, err := coursedir.Notebooks([]string{d.path("source", name)})
	if err != nil {
		return "", err
	}
	for _, path := range paths {
		if err := checkHidden(path); err != nil {
			return "", err
		}
	}
	return d.path("release", name), d.Nbgrader(ctx, "generate_assignment", "--force", quiet, "--assignment="+name)
}

const quiet = "--log-level=WARN"

// checkHidden refuses a notebook with cells that a handout would hide from students, and nbgrader would not.
func checkHidden(path string) error {
	nb, err := notebook.Read(path)
	if err != nil {
		return err
	}
	e, err := edition.Cut(nb, path, edition.Student)
	errs := []error{err}
	for _, c := range e.Cells {
		if c.Role == edition.Note || c.Role == edition.Solution && edition.Setting(c.Cell, "nbgrader", "solution") != true {
			errs = append(errs, fmt.Errorf("%s: nbgrader would hand out this %s cell: remove it, or make it an answer cell in `nnlab homework lab`",
				c.Name, c.Role))
		}
	}
	return errors.Join(errs...)
}

// Mark runs the submissions of an assignment, or that of one student, and writes their feedback and the table of marks.
// It returns the paths of those two, even if a submission could not be marked.
func (d *Desk) Mark(ctx context.Context, name, student string) (feedback, table string, err error) {
	if d.NoSandbox != nil {
		return "", "", d.NoSandbox
	}
	// The tests are taken from the release, so one that was mended since must get there.
	if _, err := d.Release(ctx, name); err != nil {
		return "", "", err
	}
	students, err := d.students(name, student)
	if err != nil {
		return "", "", err
	}
	which := []string{"--force", quiet, "--assignment=" + name}
	if student != "" {
		which = append(which, "--student="+student)
	}
	fmt.Fprintf(d.log, "Marking %s (submissions: %d)\n", name, len(students))
	stop := tools.Progress(d.log, "marking")
	failure := d.Nbgrader(ctx, append([]string{"autograde"}, which...)...)
	stop()

	var unmarked []string
	for _, s := range students {
		if d.awaitsMarking(s, name) {
			unmarked = append(unmarked, s)
		}
	}
	if len(unmarked) > 0 {
		failure = fmt.Errorf("these were not marked, for the reasons above, and have no score in the table: %s", strings.Join(unmarked, ", "))
	}
	if len(unmarked) == len(students) {
		return "", "", failure
	}
	if err := d.Nbgrader(ctx, append([]string{"generate_feedback"}, which...)...); err != nil {
		return "", "", errors.Join(failure, err)
	}
	if err := d.Nbgrader(ctx, "export", quiet, "--to="+d.path(marksFile)); err != nil {
		return "", "", errors.Join(failure, err)
	}
	return d.path("feedback"), d.path(marksFile), errors.Join(d.clearUnmarked(), failure)
}

func (d *Desk) awaitsMarking(student, name string) bool {
	_, err := os.Stat(d.path("submitted", student, name))
	ran, _ := os.ReadDir(d.path("autograded", student, name))
	return err == nil && len(ran) == 0
}

// clearUnmarked empties the scores that nbgrader exports, as zeros or from an earlier run, for work that is not marked.
func (d *Desk) clearUnmarked() error {
	content, err := os.ReadFile(d.path(marksFile))
	if err != nil {
		return err
	}
	rows, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
	if err != nil || len(rows) == 0 {
		return err
	}
	column := func(name string) int { return slices.Index(rows[0], name) }
	for _, row := range rows[1:] {
		if d.awaitsMarking(row[column("student_id")], row[column("assignment")]) {
			row[column("raw_score")], row[column("score")] = "", ""
		}
	}
	var table bytes.Buffer
	if err := csv.NewWriter(&table).WriteAll(rows); err != nil {
		return err
	}
	return atomicfile.Write(d.path(marksFile), table.Bytes())
}

// students returns those who have handed the assignment in, of all or of the one that is named.
func (d *Desk) students(name, only string) (students []string, err error) {
	entries, _ := os.ReadDir(d.path("submitted"))
	for _, entry := range entries {
		if _, err := os.Stat(d.path("submitted", entry.Name(), name)); err == nil && (only == "" || only == entry.Name()) {
			students = append(students, entry.Name())
		} else if only == "" && !strings.HasPrefix(entry.Name(), ".") {
			fmt.Fprintf(d.log, "There is no folder %s, so nothing of %s is marked\n", d.path("submitted", entry.Name(), name), entry.Name())
		}
	}
	if students == nil {
		return nil, fmt.Errorf("there is no submission: put each student's notebook in %s", d.path("submitted", "STUDENT", name))
	}
	return students, nil
}
