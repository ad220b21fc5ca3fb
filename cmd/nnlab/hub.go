package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nnlab-go/nnlab/internal/course/hub"
	"github.com/nnlab-go/nnlab/internal/notebook"
)

// hubCommand holds what the scripts in classroom/ call.
func hubCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "hub", Short: "Serve the scripts of a JupyterHub", Hidden: true}
	cmd.AddCommand(&cobra.Command{
		Use:   "merge BASE STUDENT LECTURER",
		Short: "Bring the lecturer's changes into a student's notebook, as git's merge driver",
		Args:  cobra.ExactArgs(3),
		RunE:  mergeNotebooks,
	}, &cobra.Command{
		Use:   "check DIR",
		Short: "Fail if a notebook in or below DIR holds anything that the student edition leaves out",
		Args:  cobra.ExactArgs(1),
		RunE:  func(_ *cobra.Command, args []string) error { return hub.CheckPublic(args[0]) },
	})
	return cmd
}

func mergeNotebooks(cmd *cobra.Command, paths []string) error {
	var versions []*notebook.Notebook
	for _, path := range paths {
		nb, err := notebook.Read(path)
		if err != nil {
			// To fail would leave git in the middle of a merge, and keep every later week from the student.
			fmt.Fprintln(cmd.ErrOrStderr(), "A notebook is left as it is, for it cannot be merged:", err)
			return nil
		}
		versions = append(versions, nb)
	}
	merged, err := hub.Merge(cmd.Context(), versions[0], versions[1], versions[2])
	if err != nil {
		return err
	}
	return merged.Write(paths[1])
}
