package rehearsal

import (
	"crypto/sha256"
	_ "embed" // for the record
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nnlab-go/nnlab/internal/course"
	"github.com/nnlab-go/nnlab/internal/edition"
)

// record lists the files and the editions of chapters whose stored outputs the tests have checked.
// That nnlab carries a chapter is not enough: `go run` carries whatever was last saved in the clone.
//
//go:embed checked.txt
var record string

// IsShipped reports whether a file, named by its path in a course, came with nnlab.
func IsShipped(name string) bool { return strings.Contains(record, "  "+name+"\n") }

// isChecked reports whether e's stored outputs are known to be those of its code.
func isChecked(notebookPath string, e *edition.Edition) bool {
	c, err := course.Find(filepath.Dir(notebookPath))
	if err != nil || os.Getenv("NNLAB_VARIANT")+os.Getenv("NNLAB_LANG") != "" || !strings.Contains(record, digest(e)) {
		return false
	}
	here, err := os.Stat(filepath.Dir(notebookPath))
	chapters, err2 := os.Stat(filepath.Join(c.Root, "notebooks"))
	if err != nil || err2 != nil || !os.SameFile(here, chapters) {
		return false
	}
	var names []string
	for line := range strings.Lines(record) {
		if _, name, _ := strings.Cut(strings.TrimSpace(line), "  "); !strings.Contains(name, ".ipynb") {
			names = append(names, name)
		}
	}
	return strings.HasPrefix(record, listFiles(c.Root, names))
}

// digest returns a hash of an edition's code and its outputs.
func digest(e *edition.Edition) string {
	nb := program(e)
	nb.Cells = nil
	for _, c := range e.Cells {
		if Runs(c) || len(c.Outputs) > 0 {
			c.ID, c.Metadata, c.ExecutionCount = "", nil, 0
			nb.Cells = append(nb.Cells, c.Cell)
		}
	}
	content, _ := nb.Bytes() // it was read from JSON
	return short(content)
}

func short(content []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(content)) }

// listFiles returns a line for each named file of a course, and for any other source file in their packages.
func listFiles(root string, names []string) string {
	all, seen := slices.Clone(names), map[string]bool{}
	for _, name := range names {
		if dir := path.Dir(name); path.Ext(name) == ".go" && !seen[dir] {
			seen[dir] = true
			entries, _ := os.ReadDir(filepath.Join(root, dir))
			for _, entry := range entries {
				if path.Ext(entry.Name()) == ".go" && !strings.HasSuffix(entry.Name(), "_test.go") {
					all = append(all, path.Join(dir, entry.Name()))
				}
			}
		}
	}
	slices.Sort(all)
	var list strings.Builder
	for _, name := range slices.Compact(all) {
		content, _ := os.ReadFile(filepath.Join(root, name))
		fmt.Fprintf(&list, "%s  %s\n", short(content), name)
	}
	return list.String()
}

// Record returns what checked.txt must say of the course at root, given the editions that were checked in it, by name.
func Record(root string, editions map[string]*edition.Edition) string {
	names := slices.DeleteFunc(course.Names(), func(name string) bool {
		return strings.HasPrefix(name, "docs/") || slices.Contains([]string{".ipynb", ".md", ""}, path.Ext(name))
	})
	var lines []string
	for name, e := range editions {
		lines = append(lines, digest(e)+"  "+name+"\n")
	}
	slices.SortFunc(lines, func(a, b string) int { return strings.Compare(a[strings.Index(a, " "):], b[strings.Index(b, " "):]) })
	return listFiles(root, names) + strings.Join(lines, "")
}
