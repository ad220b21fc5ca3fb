package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/base/shipped"
	"github.com/nnlab-go/nnlab/internal/course/translation"
	"github.com/nnlab-go/nnlab/internal/handout"
	"github.com/nnlab-go/nnlab/internal/kernel/runner"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
)

func newCommand() *cobra.Command {
	var name, tag string
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Make a course folder of your own",
		Long: `Make a course folder with the notebooks, the data, the library and a blank
lecture. It can be moved or handed on. No file is ever overwritten.`,
		Example: "  nnlab new my-course\n  nnlab new --edition student for-the-class\n  nnlab new --lang zh-TW 類神經網路",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return fmt.Errorf("name one folder, as in `%s my-course`", cmd.CommandPath())
			}
			language, err := lang.Parse(tag)
			if err != nil {
				return err
			}
			name = strings.ToLower(name)
			files, err := courseFiles(cmd.Context(), name, language, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			next := "Start your own lecture from " + shipped.BlankLecture + "."
			if name == edition.Student {
				next = "Its notebooks are worksheets, with no solutions in them."
			}
			if err := shipped.Write(args[0], files); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Made a course in %s. Change to that folder and run `nnlab lab`.\n%s\n",
				args[0], next)
			return nil
		},
	}
	cmd.Flags().StringVar(&name, "edition", edition.Lecturer,
		"lecturer, or student for worksheets without the solutions, which are run for their outputs")
	cmd.Flags().StringVar(&tag, "lang", string(lang.English),
		"en, zh-TW or zh-CN; Chinese chapters are run for their outputs")
	return cmd
}

func courseFiles(ctx context.Context, name string, language lang.Language, log io.Writer) (map[string][]byte, error) {
	if name != edition.Lecturer && name != edition.Student {
		return nil, fmt.Errorf("there is no edition %q of a course: choose lecturer or student", name)
	}
	files := shipped.Files()
	if language == lang.English && name == edition.Lecturer {
		return files, nil
	}
	if language != lang.English {
		translated, err := translation.Course(files, language, log)
		if err != nil {
			return nil, err
		}
		files = translated
	}
	return handout.Cutter{Run: (&runner.Runner{Log: log}).Rehearse, Log: log}.Course(ctx, files, name)
}
