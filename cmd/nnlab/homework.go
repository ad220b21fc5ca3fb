package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/nnlab-go/nnlab/internal/course/homework"
	"github.com/nnlab-go/nnlab/internal/course/lab"
)

func homeworkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "homework",
		Short: "Set and mark homework, with nbgrader",
		Long: `Set and mark homework with nbgrader, in the course's folder homework.
Students' code runs in a sandbox, which needs Linux. See docs/exams.md.`,
		Example: "  nnlab homework setup\n  nnlab homework release week1\n  nnlab homework mark week1",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		&cobra.Command{
			Use: "setup", Short: "Install nbgrader, and add its settings and a model assignment to the course",
			Args: cobra.NoArgs, RunE: setUpHomework,
		},
		&cobra.Command{
			Use: "lab [-- JUPYTER_ARGS]", Short: "Open the course in a JupyterLab that has nbgrader's tools",
			RunE: inCourse(openHomeworkLab),
		},
		&cobra.Command{
			Use: "release NAME", Short: "Write the students' version of homework/source/NAME",
			Args: cobra.ExactArgs(1), RunE: inCourse(releaseHomework),
		},
		&cobra.Command{
			Use: "mark NAME [STUDENT]", Short: "Mark homework/submitted/*/NAME, and write the marks and the feedback",
			Args: cobra.RangeArgs(1, 2), RunE: inCourse(markHomework),
		},
		&cobra.Command{
			Use: "report [NAME]", Short: "Write the marks and the feedback on NAME anew, as after marking by hand",
			Args: cobra.MaximumNArgs(1), RunE: inCourse(reportHomework),
		},
		&cobra.Command{
			Use: "nbgrader ARGS", Short: "Run any of nbgrader's own commands on the course",
			Args: cobra.MinimumNArgs(1), DisableFlagParsing: true,
			RunE: inCourse(func(cmd *cobra.Command, c *homework.Course, args []string) error {
				return c.Nbgrader(cmd.Context(), args...)
			}),
		},
	)
	return cmd
}

// inCourse opens the current course for a command.
func inCourse(run func(*cobra.Command, *homework.Course, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		c, err := homework.Open(cmd.Context(), cmd.OutOrStdout())
		if err != nil {
			return err
		}
		return run(cmd, c, args)
	}
}

func setUpHomework(cmd *cobra.Command, _ []string) error {
	c, err := homework.SetUp(cmd.Context(), cmd.OutOrStdout())
	if err != nil {
		return err
	}
	fmt.Fprintln(cmd.OutOrStdout(), "The course is set up for nbgrader. Each assignment is a folder in homework/source.")
	if c.NoSandbox != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "You can write and release them, but", c.NoSandbox)
	}
	return nil
}

func openHomeworkLab(cmd *cobra.Command, c *homework.Course, args []string) error {
	if err := os.Setenv("PATH", c.Programs()+string(filepath.ListSeparator)+os.Getenv("PATH")); err != nil {
		return err
	}
	return lab.Open(cmd.Context(), args, cmd.ErrOrStderr())
}

func releaseHomework(cmd *cobra.Command, c *homework.Course, args []string) error {
	dir, err := c.Release(cmd.Context(), args[0])
	if err == nil {
		fmt.Fprintln(cmd.OutOrStdout(), "Hand out", dir)
	}
	return err
}

func markHomework(cmd *cobra.Command, c *homework.Course, args []string) error {
	student := ""
	if len(args) > 1 {
		student = args[1]
	}
	return c.Mark(cmd.Context(), args[0], student)
}

func reportHomework(cmd *cobra.Command, c *homework.Course, args []string) error {
	name := ""
	if len(args) > 0 {
		name = args[0]
	}
	return c.Report(cmd.Context(), name)
}
