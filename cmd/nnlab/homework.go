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
			RunE: atDesk(openHomeworkLab),
		},
		&cobra.Command{
			Use: "release NAME", Short: "Write the students' version of homework/source/NAME",
			Args: cobra.ExactArgs(1), RunE: atDesk(releaseHomework),
		},
		&cobra.Command{
			Use: "mark NAME [STUDENT]", Short: "Mark homework/submitted/*/NAME, and write the feedback and the table of marks",
			Args: cobra.RangeArgs(1, 2), RunE: atDesk(markHomework),
		},
		&cobra.Command{
			Use: "nbgrader ARGS", Short: "Run any of nbgrader's own commands on the course",
			Args: cobra.MinimumNArgs(1), DisableFlagParsing: true,
			RunE: atDesk(func(cmd *cobra.Command, d *homework.Desk, args []string) error {
				return d.Nbgrader(cmd.Context(), args...)
			}),
		},
	)
	return cmd
}

func atDesk(run func(*cobra.Command, *homework.Desk, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		d, err := homework.Open(cmd.Context(), cmd.OutOrStdout())
		if err != nil {
			return err
		}
		return run(cmd, d, args)
	}
}

func setUpHomework(cmd *cobra.Command, _ []string) error {
	d, err := homework.SetUp(cmd.Context(), cmd.OutOrStdout())
	if err != nil {
		return err
	}
	fmt.Fprintln(cmd.OutOrStdout(), "The course is set up for nbgrader. Each assignment is a folder in homework/source.")
	if d.NoSandbox != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "You can write and release them, but", d.NoSandbox)
	}
	return nil
}

func openHomeworkLab(cmd *cobra.Command, d *homework.Desk, args []string) error {
	if err := os.Setenv("PATH", d.Programs()+string(filepath.ListSeparator)+os.Getenv("PATH")); err != nil {
		return err
	}
	return lab.Open(cmd.Context(), args, cmd.ErrOrStderr())
}

func releaseHomework(cmd *cobra.Command, d *homework.Desk, args []string) error {
	dir, err := d.Release(cmd.Context(), args[0])
	if err == nil {
		fmt.Fprintln(cmd.OutOrStdout(), "Hand out", dir)
	}
	return err
}

func markHomework(cmd *cobra.Command, d *homework.Desk, args []string) error {
	feedback, table, err := d.Mark(cmd.Context(), args[0], append(args, "")[1])
	if table != "" {
		fmt.Fprintf(cmd.OutOrStdout(), "The marks are in %s\nEach student's feedback is in %s\n", table, feedback)
	}
	return err
}
