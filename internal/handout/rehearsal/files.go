package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// Files gives out those of a notebook's files that its edition may have.
// Each is known by its slashed path from the notebook's folder.
type Files struct{ r *rehearsal }

// A WithheldError says why a file may hold an answer. Its text goes on from "it".
type WithheldError string

func (e WithheldError) Error() string { return string(e) }

// Read returns a file as the edition's code wrote it, or else as it is. The error is [fs.ErrNotExist], a
// [WithheldError], or says why the file is not the notebook's to give. Its text goes on from "it".
func (f *Files) Read(file string) ([]byte, error) {
	r := f.r
	file = path.Clean(filepath.ToSlash(file))
	if content := r.written[file]; content != nil {
		return content, nil
	}
	return r.readFromDisk(file)
}

func (r *rehearsal) readFromDisk(file string) ([]byte, error) {
	full := file
	if !filepath.IsAbs(file) {
		full = r.folder.full(file)
	}
	target, err := filepath.EvalSymlinks(full)
	for _, known := range []string{file, r.folder.name(full), r.folder.name(target)} {
		if reason := r.withheld[known]; reason != "" {
			return nil, WithheldError(reason)
		}
	}
	if err != nil || modified(target).IsZero() {
		return nil, fs.ErrNotExist
	}
	root := r.folder.root
	if allowed, err := filepath.Abs(r.Root); err == nil && r.Root != "" && !isBelow(root, target) {
		root, _ = filepath.EvalSymlinks(allowed)
	}
	if !isBelow(root, target) {
		return nil, fmt.Errorf("lies outside the course: put a copy beside the notebook or, if you trust the notebook, "+
			"give --root %q", filepath.Dir(target))
	}
	if inside, _ := filepath.Rel(root, target); strings.Contains("/"+filepath.ToSlash(inside), "/.") {
		return nil, errors.New("is hidden: put a copy beside the notebook, under a name with no dot in front")
	}
	if isNotebook(target) {
		return nil, errors.New("is a notebook, which may have answers of its own: export that too")
	}
	return os.ReadFile(target)
}

// Withheld returns the files that may hold an answer.
func (f *Files) Withheld() []string { return slices.Collect(maps.Keys(f.r.withheld)) }

// Along returns the files that go with the edition as a notebook. It logs their list, and each that stays behind.
func (f *Files) Along() map[string][]byte {
	r := f.r
	candidates := slices.Concat(r.folder.all(), slices.Collect(maps.Keys(r.written)))
	slices.Sort(candidates)
	files := map[string][]byte{}
	for _, file := range slices.Compact(candidates) {
		if !r.named.match(file) {
			if r.withheld[file] == isOnlyInLeftOut && !r.edition.Graded { // in a homework, it is for the hidden tests
				Warn(r.Log, "%s: %s is not copied, as it %s", r.Path, file, isOnlyInLeftOut)
			}
			continue
		}
		// What the text shows is as the code leaves it. What the code reads is as the code finds it.
		read := r.readFromDisk
		if _, written := r.written[file]; written && (r.linked.match(file) || !r.isAllowed(file) && r.listed.match(file)) {
			read = f.Read
		} else if written && !r.isAllowed(file) {
			continue // the student's code makes it
		}
		switch content, err := read(file); {
		case errors.Is(err, fs.ErrNotExist), isNotebook(file), file == "go.mod": // a go.mod would pass for a course
		case err != nil:
			Warn(r.Log, "%s: %s is not copied, as it %v", r.Path, file, err)
		case !filepath.IsLocal(file):
			Warn(r.Log, "%s: %s is not copied, as it lies outside the notebook's folder: students need it in the same "+
				"place, or move it beside the notebook", r.Path, file)
		default:
			files[file] = content
		}
	}
	r.logList(r.Path, files)
	return files
}

func (r *rehearsal) logList(owner string, files map[string][]byte) {
	if len(files) > 0 {
		fmt.Fprintf(r.Log, "%s takes along: %s\n", owner, strings.Join(slices.Sorted(maps.Keys(files)), ", "))
	}
}

// checkListed refuses an entry of the metadata's list that stands for no file, where files are to go along.
func (r *rehearsal) checkListed() error {
	if !r.TakesFiles || r.edition.OwnWork {
		return nil
	}
	known := slices.Concat(r.folder.all(), slices.Collect(maps.Keys(r.written)), slices.Collect(maps.Keys(r.withheld)))
	for _, entry := range r.edition.Files {
		if !slices.ContainsFunc(known, listedNames([]string{entry}).match) {
			return fmt.Errorf(`%s: "files" in its metadata lists %q, but there is no such file: `+
				"give a path or a pattern from the notebook's folder", r.Path, entry)
		}
	}
	return nil
}

// OfCell returns the files that cell i takes along to run by itself, as a live figure does: those that its own code
// names or the metadata lists, and no other cell's. It proves them enough by a run, and logs their list.
func (f *Files) OfCell(ctx context.Context, i int) (map[string][]byte, error) {
	r := f.r
	cell := r.edition.Cells[i]
	named := append(r.keptReader.read(r.edition.CodeUsedBy(i)...), r.listed...)
	page := r.page(r.edition)

	// A file that the notebook writes is wanted as the cells above leave it.
	var above result
	if len(r.written) > 0 {
		var err error
		above, err = r.run(ctx, job{
			cells:   onlyRunning(page, func(j int) bool { return j < i }),
			files:   r.folder.where(r.isAllowed),
			purpose: "down to a live figure, for the files that it finds",
		})
		if err != nil {
			return nil, err
		}
	}
	maps.DeleteFunc(above.Written, func(_ string, content []byte) bool { return content == nil })
	files := map[string][]byte{}
	for _, file := range slices.Concat(r.folder.all(), r.folder.absolute, slices.Collect(maps.Keys(above.Written))) {
		if !named.match(file) {
			continue
		}
		if content, ok := above.Written[file]; ok {
			files[file] = content
			continue
		}
		content, err := r.readFromDisk(file)
		_, isWithheld := errors.AsType[WithheldError](err)
		switch {
		case err == nil:
			files[file] = content
		case isWithheld:
			Warn(r.Log, "%s: its live figure lacks %s, as it %v", cell.Name, file, err)
		case !errors.Is(err, fs.ErrNotExist) && !isNotebook(file):
			return nil, fmt.Errorf("%s: its live figure would lack %s, which %w", cell.Name, file, err)
		}
	}
	// A run tries only a menu's first choice.
	for _, file := range named.spelt() {
		if _, taken := files[file]; !taken && r.folder.files[file] != nil && r.isAllowed(file) {
			return nil, r.missedFile(i, "at some setting its live figure", file)
		}
	}
	r.logList(cell.Name, files)
	if r.usesNoFile {
		return files, nil
	}
	return files, r.checkRunsAlone(ctx, i, files, above.Written)
}

// checkRunsAlone refuses cell i if it shows something else beside the given files than beside all that it may have.
func (r *rehearsal) checkRunsAlone(ctx context.Context, i int, files, writtenAbove map[string][]byte) error {
	page := r.page(r.edition)
	page = onlyRunning(page, func(j int) bool {
		return j == i || j < i && edition.ActsOnLaterCells(gocell.Parse(page[j].Source))
	})
	id := r.ids[i]
	shown := result{Outputs: map[string][]notebook.Output{id: r.edition.Cells[i].Outputs}}
	alone, err := r.run(ctx, job{cells: page, extra: files, purpose: "with a live figure beside its own files alone"})
	if err != nil || agree(shown, alone, id) {
		return err
	}
	wider, err := r.run(ctx, job{
		cells:   page,
		files:   r.folder.where(r.isAllowed),
		extra:   writtenAbove,
		purpose: "with a live figure beside more files",
	})
	if err == nil && (agree(shown, wider, id) || failsOnlyIn(alone, wider, id) != "") {
		return r.missedFile(i, "its live figure", r.fileSpokenOf(alone.Outputs[id]))
	}
	return err
}
