package edition

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/nnlab-go/nnlab/internal/base/markup"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// headingFolded is the key by which JupyterLab notes that a heading hides its section.
const headingFolded = "jp-MarkdownHeadingCollapsed"

// foldSections marks the cells that JupyterLab hides under a folded heading, and takes their text away.
func (e *Edition) foldSections() {
	foldedLevel := 0
	for i := range e.Cells {
		c := &e.Cells[i]
		level := 0
		if c.Type == notebook.Markdown {
			level = markup.HeadingLevel(e.WholeSource(i))
		}
		if foldedLevel == 0 || level > 0 && level <= foldedLevel {
			foldedLevel = 0
			if c.Metadata[headingFolded] == true && c.Role == "" {
				foldedLevel = level
			}
			continue
		}
		c.Folded = true
		c.Marks = 0
		if c.Type != notebook.Code {
			c.Source = markup.Definitions(c.Source)
			c.Attachments = nil
		}
	}
}

// FoldedHeadings names the headings whose sections the edition leaves out.
func (e *Edition) FoldedHeadings() (names []string) {
	for i := 1; i < len(e.Cells); i++ {
		if e.Cells[i].Folded && !e.Cells[i-1].Folded {
			names = append(names, e.Of.CellName(i-1))
		}
	}
	return names
}

// isHiddenCode reports whether a reader of the notebook sees neither the cell's code nor anything that it shows.
func (e *Edition) isHiddenCode(c Cell) bool {
	switch {
	case c.Type != notebook.Code || c.Withheld || e.Graded && isNbgraders(c.Cell):
		return false
	case c.Folded || HasTag(c.Cell, "hide-cell"):
		return true
	case c.Open || !c.folds("source_hidden") || HasTag(c.Cell, "show-code"):
		return false
	}
	code := gocell.Parse(c.Source)
	return c.HidesOutputs() || IsGo(e.Of) && code.Main == nil && len(code.Commands) == 0
}

// withholdHiddenCode takes out each hidden code cell that the rest of the notebook can do without.
func (e *Edition) withholdHiddenCode() {
	unneeded := map[int]bool{}
	for i, c := range e.Cells {
		if e.isHiddenCode(c) {
			unneeded[i] = true
		}
	}
	// A hidden cell that turns out to be needed may need others.
	for before := -1; before != len(unneeded); {
		before = len(unneeded)
		for i := range unneeded {
			for user := range e.Cells {
				if user != i && !unneeded[user] && e.needs(user, i) {
					delete(unneeded, i)
					break
				}
			}
		}
	}
	for i := range e.Cells {
		switch c := &e.Cells[i]; {
		case unneeded[i]:
			c.withhold()
			c.Open = false
		case c.Folded && c.Type == notebook.Code && !c.Withheld:
			c.unfit = errors.New("it lies under a folded heading, which keeps it from students, but other cells " +
				"need it: unfold the heading, and tag the cell solution if it is one")
		}
	}
}

// fileName matches what looks like the name of a file.
var fileName = regexp.MustCompile(`[\pL\pN_-]+\.\pL\w{1,4}["'` + "`" + `]`)

// needs reports whether the cell user needs the hidden code cell i.
func (e *Edition) needs(user, i int) bool {
	u, hidden := e.Cells[user], e.Cells[i]
	// What a solution uses, a student's answer will need, unless it too is among the folded answers.
	if u.Role == Note || u.Folded && (u.Withheld || u.Type != notebook.Code) || hidden.Folded && u.Withheld {
		return false
	}
	code := gocell.Parse(hidden.Source)
	if u.Type != notebook.Code { // a text may offer a helper to the student
		return !hidden.Folded && slices.ContainsFunc(code.Decls, func(d *gocell.Decl) bool {
			return strings.Contains(u.Source, "`"+d.Name+"`") || strings.Contains(u.Source, "`"+d.Name+"(")
		})
	}
	if !IsGo(e.Of) { // whose names cannot be followed
		return user > i && !u.Withheld
	}
	if slices.Contains(e.cellsUsedBy(user), i) || user > i && ActsOnLaterCells(code) {
		return true
	}
	// It may write a file for the other cell to read.
	return user > i && slices.ContainsFunc(filesIn(code), func(name string) bool {
		return strings.Contains(e.WholeSource(user), name)
	})
}

// ActsOnLaterCells reports whether a cell has an init function, a var _, or a magic such as %env.
func ActsOnLaterCells(code *gocell.Cell) bool {
	return slices.ContainsFunc(code.Decls, func(d *gocell.Decl) bool { return d.Name == "init" || d.Name == "_" }) ||
		slices.ContainsFunc(code.Commands, func(c gocell.Command) bool {
			return slices.Contains([]string{"%env", "%goflags", "%cd"}, c.Name())
		})
}

// filesIn returns what looks like a file's name in a cell's strings and commands.
func filesIn(code *gocell.Cell) (names []string) {
	text := code.Code()
	for _, command := range code.Commands {
		text += strings.Join(command.Fields(), `"`) + `"`
	}
	for _, quoted := range fileName.FindAllString(text, -1) {
		names = append(names, strings.TrimRightFunc(quoted, func(r rune) bool { return !unicode.IsLetter(r) }))
	}
	return names
}
