// Package hub serves the scripts in classroom/, which hand new weeks to the students of a JupyterHub.
package hub

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// Merge returns a student's notebook with the changes that the lecturer has made since base was handed out.
//
// It goes cell by cell. Merged as lines of JSON, a cell that the student has merely run would
// clash with any change beside it. Where both changed the same lines of a cell, the student's stay.
func Merge(ctx context.Context, base, student, lecturer *notebook.Notebook) (*notebook.Notebook, error) {
	inStudent := match(base.Cells, student.Cells, savedID)
	inLecturer := match(base.Cells, lecturer.Cells, lastingID)

	// Each cell of the result gets a number: its place in base, or a later one if it is new.
	studentOrder := numbers(inStudent, len(student.Cells), len(base.Cells))
	lecturerOrder := numbers(inLecturer, len(lecturer.Cells), len(base.Cells)+len(student.Cells))
	order := weave(lecturerOrder, studentOrder)
	if hasMovedCells(inStudent) {
		order = weave(studentOrder, lecturerOrder)
	}

	merged := &notebook.Notebook{
		Metadata: mergeMetadata(base.Metadata, student.Metadata, lecturer.Metadata),
		Minor:    max(student.Minor, lecturer.Minor),
	}
	for _, number := range order {
		s, l := slices.Index(studentOrder, number), slices.Index(lecturerOrder, number)
		unchanged := func(c notebook.Cell) bool { return number < len(base.Cells) && sameText(c, base.Cells[number]) }
		switch {
		case s >= 0 && l >= 0:
			cell, err := mergeCell(ctx, base.Cells[number], student.Cells[s], lecturer.Cells[l])
			if err != nil {
				return nil, err
			}
			merged.Cells = append(merged.Cells, cell)
		case l >= 0 && !unchanged(lecturer.Cells[l]):
			merged.Cells = append(merged.Cells, lecturer.Cells[l])
		case s >= 0 && !unchanged(student.Cells[s]):
			cell := student.Cells[s]
			// The next merge finds the lecturer's cells by their ids, so those must not be the ones to change.
			if cell.ID != "" && slices.ContainsFunc(lecturer.Cells, func(c notebook.Cell) bool { return c.ID == cell.ID }) {
				cell.ID += "-kept"
			}
			merged.Cells = append(merged.Cells, cell)
		}
	}
	return merged, nil
}

// numbers gives each of count cells the place in base that it matches, or else a number from firstNew on.
func numbers(matches []int, count, firstNew int) []int {
	list := make([]int, count)
	for i := range list {
		list[i] = firstNew + i
		if place := slices.Index(matches, i); place >= 0 {
			list[i] = place
		}
	}
	return list
}

// weave returns first, with each number that only second has put after the one that it follows there.
func weave(first, second []int) []int {
	order, at := slices.Clone(first), 0
	for _, number := range second {
		if !slices.Contains(order, number) {
			order = slices.Insert(order, at, number)
		}
		at = slices.Index(order, number) + 1
	}
	return order
}

func hasMovedCells(matches []int) bool {
	return !slices.IsSorted(slices.DeleteFunc(slices.Clone(matches), func(place int) bool { return place == noMatch }))
}

func mergeCell(ctx context.Context, base, student, lecturer notebook.Cell) (notebook.Cell, error) {
	cell := student
	var err error
	switch {
	case sameText(lecturer, base):
	case sameText(student, base):
		cell = lecturer // with its outputs, as the student's came from other code
	default:
		cell.Source, err = mergeLines(ctx, base.Source, student.Source, lecturer.Source)
	}
	cell.ID = cmp.Or(lecturer.ID, student.ID)
	cell.Metadata = mergeMetadata(base.Metadata, student.Metadata, lecturer.Metadata)
	if student.Attachments != nil || lecturer.Attachments != nil {
		cell.Attachments = mergeMetadata(base.Attachments, student.Attachments, lecturer.Attachments)
	}
	return cell, err
}

// mergeMetadata returns the student's entries, but for those that the lecturer has changed.
func mergeMetadata[V any](base, student, lecturer map[string]V) map[string]V {
	merged := map[string]V{}
	maps.Copy(merged, student)
	for key := range base {
		if _, kept := lecturer[key]; !kept {
			delete(merged, key)
		}
	}
	for key, value := range lecturer {
		if !reflect.DeepEqual(value, base[key]) {
			merged[key] = value
		}
	}
	return merged
}

// mergeLines has git merge the text of a cell that both have changed.
func mergeLines(ctx context.Context, base, student, lecturer string) (string, error) {
	dir, err := os.MkdirTemp("", "nnlab-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	for name, text := range map[string]string{"base": base, "student": student, "lecturer": lecturer} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	cmd := exec.CommandContext(ctx, "git", "merge-file", "--stdout", "--ours", "student", "base", "lecturer")
	cmd.Dir = dir
	merged, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git merge-file: %w", err)
	}
	return string(merged), nil
}
