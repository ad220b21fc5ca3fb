package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nnlab-go/nnlab/internal/course"
	"github.com/nnlab-go/nnlab/internal/edition"
	"github.com/nnlab-go/nnlab/internal/handout"
	"github.com/nnlab-go/nnlab/internal/runner"
)

func newCommand() *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Make a course folder of your own",
		Long: `Make a course folder with the notebooks, the data, the library and a blank
lecture. It can be moved or handed on. No file is ever overwritten.`,
		Example: "  nnlab new my-course\n  nnlab new --edition student for-the-class",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) != 1 || args[0] == "" {
				return fmt.Errorf("name one folder, as in `%s my-course`", cmd.CommandPath())
			}
			files, next := course.Files(), "Start your own lecture from "+course.BlankLecture+"."
			switch strings.ToLower(name) {
			case edition.Lecturer:
			case edition.Student:
				log := cmd.ErrOrStderr()
				if files, err = handout.Worksheets(cmd.Context(), files, (&runner.Runner{Log: log}).Rehearse, log); err != nil {
					return err
				}
				next = "Its notebooks are worksheets, with no solutions in them."
			default:
				return fmt.Errorf("there is no edition %q of a course: choose lecturer or student", name)
			}
			if err := course.Write(args[0], files); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Made a course in %s. Change to that folder and run `nnlab lab`.\n%s\n", args[0], next)
			return nil
		},
	}
	cmd.Flags().StringVar(&name, "edition", edition.Lecturer, "lecturer, or student for worksheets without the solutions")
	return cmd
}
