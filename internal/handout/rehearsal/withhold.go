package rehearsal

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/nnlab-go/nnlab/internal/base/markup"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/edition"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// Why a file is withheld. Each goes on from "it".
const (
	isWritten       = "is written by a notebook whose code this edition leaves out in part"
	isOnlyInLeftOut = "is named only by code that this edition leaves out" + howToList
	isUnproven      = "may be written by left-out code that is not run" + howToList
	isAnothers      = "may be written by a solution in %s" + howToList
	howToList       = `; if it holds no answer, list it under "files" in the notebook's "nnlab" metadata`
)

// readNames finds all that the notebook and its edition name.
func (r *rehearsal) readNames() {
	e := r.edition
	r.keptReader, r.wholeReader = readers(e)
	r.listed = listedNames(e.Files)
	for i, c := range e.Cells {
		switch {
		case c.Type == notebook.Markdown && !c.HidesSource():
			r.linked = append(r.linked, linkedNames(c.Source)...)
		case c.Type == notebook.Code:
			r.named = append(r.named, r.keptReader.read(c.Source)...)
			r.wholeNames = append(r.wholeNames, r.wholeReader.read(e.WholeSource(i))...)
		}
	}
	r.named = slices.Concat(r.named, r.listed, r.linked)
	r.wholeNames = append(r.wholeNames, r.named...)
}

// linkedNames returns the files that Markdown shows or links to.
func linkedNames(source string) (all names) {
	for _, address := range markup.Addresses(source) {
		if strings.Contains(address, "://") || strings.HasPrefix(address, "data:") {
			continue
		}
		all = append(all, exactName(address))
		if end := strings.IndexAny(address, "#?"); end > 0 { // as in notes.pdf#page=2
			all = append(all, exactName(address[:end]))
		}
	}
	return all
}

func (r *rehearsal) isAllowed(file string) bool { return r.withheld[file] == "" }

// ownFiles returns those that the edition names and may have.
func (r *rehearsal) ownFiles() []string {
	return r.folder.where(func(file string) bool { return r.named.match(file) && r.isAllowed(file) })
}

// withholdUnproven withholds the files that left-out code names, where no run will show whether it writes them.
// The metadata can vouch for these. notRun reports whether a cell of this notebook is not going to run.
func (r *rehearsal) withholdUnproven(notRun func(i int) bool) {
	withhold := func(reason string, isSuspect func(file string) bool) {
		for _, file := range r.folder.where(isSuspect) {
			if !r.listed.match(file) && r.isAllowed(file) {
				r.withheld[file] = reason
			}
		}
	}
	for i := range r.edition.Cells {
		if r.edition.LostCode(i) && notRun(i) {
			withhold(isUnproven, r.wholeReader.read(r.edition.WholeSource(i)).match)
		}
	}
	withhold(isOnlyInLeftOut, func(file string) bool { return r.wholeNames.match(file) && !r.named.match(file) })
	if r.edition.Name == edition.Lecturer || r.edition.OwnWork {
		return
	}
	own, _ := os.Stat(r.Path)
	for _, path := range r.folder.notebooks {
		if info, err := os.Stat(path); err != nil || os.SameFile(info, own) {
			continue
		}
		other := r.namesOfOther(path, r.edition.Name)
		if len(other.leftOut) == 0 {
			continue
		}
		withhold(fmt.Sprintf(isAnothers, r.folder.name(path)), func(file string) bool {
			fromOther, _ := filepath.Rel(filepath.Dir(path), r.folder.full(file))
			return other.isSolutions(filepath.ToSlash(fromOther)) || other.isSolutions(r.folder.full(file))
		})
	}
}

// otherNames is what another notebook of the course names. That notebook is never run, as nobody has asked for it.
type otherNames struct {
	leftOut, kept names
	targets       names // of the cells that have or use left-out code
}

func (o otherNames) isSolutions(file string) bool {
	return o.leftOut.match(file) && !o.kept.match(file) || o.targets.match(file)
}

// namesOfOther reads the notebook at path once for each edition. One that cannot be read names nothing.
func (rr *Rehearser) namesOfOther(path, editionName string) otherNames {
	read, _ := rr.others.LoadOrStore([2]string{path, editionName}, sync.OnceValue(func() (o otherNames) {
		nb, err := notebook.Read(path)
		if err != nil {
			return o
		}
		files := edition.Settings(nb)["files"]
		settings, _ := notebook.ParseSettings(map[string]any{"nnlab": map[string]any{"files": files}})
		o.kept = listedNames(settings.Files)
		// A slip in its other settings or in a tag must not let its answers through.
		nb.Metadata = map[string]any{
			"kernelspec": nb.Metadata["kernelspec"],
			"nnlab":      map[string]any{"edition": edition.Settings(nb)["edition"]},
		}
		e, _ := edition.Cut(nb, path, editionName)
		if !e.LeavesOutCode() {
			return o
		}
		kept, whole := readers(e)
		for i, c := range e.Cells {
			if c.Type == notebook.Code {
				o.kept = append(o.kept, kept.read(c.Source)...)
			}
			if e.LostCode(i) {
				o.leftOut = append(o.leftOut, whole.read(e.WholeSource(i))...)
			}
			if e.TouchesLostCode(i) {
				o.targets = append(o.targets, whole.read(e.WholeCodeUsedBy(i)...).targets()...)
			}
		}
		return o
	}))
	return read.(func() otherNames)()
}

// withholdWritten withholds what the whole notebook writes, as the lecturer's copy of it may hold an answer.
// A file that is there already is tried by a run without it: if it comes back, the notebook makes it.
func (r *rehearsal) withholdWritten(ctx context.Context, whole result) error {
	e := r.edition
	if !e.LeavesOutCode() {
		return nil
	}
	touching := map[int]names{} // the cells that have or use left-out code, and what each names
	for i := range e.Cells {
		if e.TouchesLostCode(i) {
			touching[i] = r.wholeReader.read(e.WholeCodeUsedBy(i)...)
		}
	}
	cellsNaming := func(file string) (cells []int) {
		for i, all := range touching {
			if slices.ContainsFunc(all, func(n name) bool { return n.text != "*" && n.matches(file) }) {
				cells = append(cells, i)
			}
		}
		return cells
	}
	var doubtful []string
	for _, file := range r.ownFiles() {
		_, written := whole.Written[file]
		// Public code may add to a file of data, and a solution may write a file only if it is missing.
		if written != (len(cellsNaming(file)) > 0) {
			doubtful = append(doubtful, file)
		}
	}
	for file := range whole.Written {
		if !slices.Contains(doubtful, file) {
			r.withheld[file] = isWritten
		}
	}
	for _, group := range trials(doubtful) {
		j := job{cells: r.page(r.whole), purpose: "without " + strings.Join(group, ", ") + ", to see if it writes that"}
		j.files = r.folder.where(func(file string) bool { return !slices.Contains(group, file) })
		if len(whole.Written) == 0 { // so no other cell prepares anything for those that name the files
			j.cells = onlyRunning(j.cells, func(i int) bool {
				namesOne := func(file string) bool { return slices.Contains(cellsNaming(file), i) }
				return slices.ContainsFunc(group, namesOne) || edition.ActsOnLaterCells(gocell.Parse(j.cells[i].Source))
			})
		}
		without, err := r.run(ctx, j)
		if err != nil {
			return err
		}
		for _, file := range group {
			if _, cameBack := without.Written[file]; cameBack {
				r.withheld[file] = isWritten
			}
		}
	}
	return nil
}

// mostTrials is how many files are tried one at a time. A cell that misses its data may stop before it writes.
const mostTrials = 12

// trials groups the files that one run is to do without: each alone or, if they are many, by folder and extension.
func trials(files []string) [][]string {
	if len(files) <= mostTrials {
		return slices.Collect(slices.Chunk(files, 1))
	}
	alike := map[string][]string{}
	for _, file := range files {
		kind := filepath.Dir(file) + "/*" + filepath.Ext(file)
		alike[kind] = append(alike[kind], file)
	}
	var groups [][]string
	for _, kind := range slices.Sorted(maps.Keys(alike)) {
		groups = append(groups, alike[kind])
	}
	return groups
}

// checkFullPaths refuses left-out code that writes where no copy can hide the file from the edition's code.
func (r *rehearsal) checkFullPaths(whole, own result) error {
	var targets names
	for i := range r.edition.Cells {
		if r.edition.LostCode(i) {
			targets = append(targets, r.wholeReader.read(r.edition.WholeSource(i)).targets()...)
		}
	}
	for _, full := range r.folder.absolute {
		_, written := whole.Written[full]
		_, writtenByEdition := own.Written[full]
		mayBeWritten := written || targets.match(full) && !modified(full).IsZero()
		if mayBeWritten && !writtenByEdition && r.named.match(full) {
			return fmt.Errorf("%s: code that the %s edition leaves out writes %s, where other cells would find it: "+
				"give the file a name beside the notebook, such as %q", r.Path, r.edition.Name, full, filepath.Base(full))
		}
	}
	return nil
}
