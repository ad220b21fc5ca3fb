package homework

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/tools"
)

// Mark runs the submissions of an assignment, or with a student's name that one's, and then does as [Course.Report].
func (c *Course) Mark(ctx context.Context, name, student string) error {
	if c.NoSandbox != nil {
		return c.NoSandbox
	}
	if _, err := c.prepare(ctx, name, io.Discard); err != nil {
		return err
	}
	students, err := c.students(name, student)
	if err != nil {
		return err
	}
	// A test that the lecturer's own solution fails in the sandbox would cost every student its points.
	if _, err := c.script(ctx, "try", name); err != nil {
		return err
	}
	// If marking is killed from here on, the table already says whose marks are missing.
	if _, err := c.script(ctx, append([]string{"forget", name}, students...)...); err != nil {
		return err
	}
	if _, err := c.writeTable(ctx); err != nil {
		return err
	}

	fmt.Fprintf(c.log, "Marking %s (submissions: %d)\n", name, len(students))
	args := []string{"autograde", "--force", "--log-level=WARN", "--assignment=" + literalPattern.Replace(name)}
	if student != "" {
		args = append(args, "--student="+literalPattern.Replace(student))
	}
	stop := tools.Progress(c.log, "marking")
	failure := c.Nbgrader(ctx, args...)
	stop()
	if ctx.Err() != nil {
		return fmt.Errorf("marking was stopped, so %s has no score for this work: mark it again", c.path(tableFile))
	}
	if err := c.Report(ctx, name); err != nil {
		return err
	}
	return failure
}

// literalPattern escapes a name for nbgrader, which takes it as a pattern of file names.
var literalPattern = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// students returns those who have handed the assignment in, of all or of the one that is named.
func (c *Course) students(name, only string) (students []string, err error) {
	entries, _ := os.ReadDir(c.path("submitted"))
	for _, entry := range entries {
		_, err := os.Stat(c.path("submitted", entry.Name(), name))
		if err == nil && (only == "" || only == entry.Name()) {
			students = append(students, entry.Name())
		}
	}
	if students == nil {
		where := c.path("submitted", "STUDENT", name)
		return nil, fmt.Errorf("there is no submission: put each student's notebook in %s", where)
	}
	return students, nil
}

// Report writes the table of marks from the gradebook and, unless name is "", the feedback on that assignment.
// It names everyone who has no score in the assignment, and fails if that is for want of a run.
func (c *Course) Report(ctx context.Context, name string) error {
	results, err := c.writeTable(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintln(c.log, "The marks are in", c.path(tableFile))
	if name == "" {
		return nil
	}
	var errs []error
	var unmarked []string
	found := false
	for _, r := range results {
		if r.Assignment != name {
			continue
		}
		found = true
		if r.wasNotRun() {
			unmarked = append(unmarked, r.Student)
		} else if why := r.whyEmpty(); why != "" {
			fmt.Fprintf(c.log, "  %s has no score: %s\n", r.Student, why)
		}
		errs = append(errs, c.writeFeedback(ctx, r))
	}
	if !found {
		return fmt.Errorf("the gradebook has nothing on %q: run `nnlab homework mark`", name)
	}
	fmt.Fprintln(c.log, "Each student's feedback is in", c.path("feedback"))
	if unmarked != nil {
		errs = append(errs, fmt.Errorf("these are not marked, and have no score in the table: %s",
			strings.Join(unmarked, "; ")))
	}
	return errors.Join(errs...)
}
