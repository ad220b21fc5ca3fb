package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nnlab-go/nnlab/internal/course"
)

func newCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "new DIR",
		Short: "Make a course folder of your own",
		Long: `Make a course folder with the notebooks, the data, the library and a blank
lecture. It can be moved or handed on. No file is ever overwritten.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return fmt.Errorf("name one folder, as in `%s my-course`", cmd.CommandPath())
			}
			if err := course.New(args[0]); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Made a course in %s. Change to that folder and run `nnlab lab`.\n"+
				"Start your own lecture from notebooks/my-lecture.ipynb.\n", args[0])
			return nil
		},
	}
}
