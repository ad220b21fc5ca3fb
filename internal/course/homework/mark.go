package homework

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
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
	args := []string{"autograde", "--force", "--log-level=WARN", "--assignment=" + name}
	if student != "" {
		args = append(args, "--student="+student)
	}
	stop := tools.Progress(c.log, "marking")
	failure := c.Nbgrader(ctx, args...)
	stop()
	if ctx.Err() != nil {
		return fmt.Errorf("marking was stopped, so %s has no score for this work: mark it again", c.path(tableFile))
	}
	unmarked, err := c.report(ctx, name, student)
	if unmarked != nil {
		failure = fmt.Errorf("these were not marked, for the reasons above, and have no score in the table: %s",
			strings.Join(unmarked, "; "))
	}
	return errors.Join(err, failure)
}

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
// It names everyone who has no score in the assignment.
func (c *Course) Report(ctx context.Context, name string) error {
	_, err := c.report(ctx, name, "")
	return err
}

// report is like [Course.Report], but with a student's name writes no other feedback.
// It returns those of the students that it was asked about whose tests have not run.
func (c *Course) report(ctx context.Context, name, student string) (unmarked []string, err error) {
	results, err := c.writeTable(ctx)
	if err != nil {
		return nil, err
	}
	fmt.Fprintln(c.log, "The marks are in", c.path(tableFile))
	if name == "" {
		return nil, nil
	}
	results = slices.DeleteFunc(results, func(r result) bool { return r.Assignment != name })
	if len(results) == 0 {
		return nil, fmt.Errorf("the gradebook has nothing on %q: run `nnlab homework mark`", name)
	}
	var errs []error
	for _, r := range results {
		if why := r.whyEmpty(); why != "" {
			fmt.Fprintf(c.log, "  %s has no score: %s\n", r.Student, why)
		}
		if student != "" && r.Student != student {
			continue
		}
		if r.wasNotRun() {
			unmarked = append(unmarked, r.Student)
		}
		errs = append(errs, c.writeFeedback(ctx, r))
	}
	fmt.Fprintln(c.log, "Each student's feedback is in", c.path("feedback"))
	return unmarked, cmp.Or(ctx.Err(), errors.Join(errs...))
}
