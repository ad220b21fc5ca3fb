// Package teach words a cell's failure for a student who knows Python and not Go:
// the cause, then the student's own line, then what to write.
package teach

import (
	"cmp"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/cell/page"
	"github.com/nnlab-go/nnlab/internal/notebook/gocell"
)

// A Report tells of one mistake. Only its Cause is always there.
type Report struct {
	Cause  string
	Places []string // the line at fault, and then the lines that called it
	Advice string
	Go     string // a line with Go's own words, where Cause is ours
}

// Lines returns the report as text, with the cause in bold red if colored is set.
func (r Report) Lines(colored bool) []string {
	lines := []string{r.Cause}
	if colored {
		lines[0] = "\x1b[1;31m" + r.Cause + "\x1b[0m"
	}
	lines = append(lines, r.Places...)
	if r.Advice != "" {
		lines = append(lines, r.Advice)
	}
	if r.Go != "" {
		lines = append(lines, r.Go)
	}
	return lines
}

// A Teacher explains what became of a program.
type Teacher struct {
	Page     *page.Page
	Program  *page.Program
	Language lang.Language
}

// A place is a position in a cell. Its column counts bytes from 1, and is 0 if unknown.
type place struct {
	cell         *page.Cell
	line, column int
}

// place reads a match of [page.Place].
func (t Teacher) place(match []string) (at place, ok bool) {
	index, _ := strconv.Atoi(match[1])
	if index >= len(t.Program.Cells) {
		return at, false
	}
	at.cell = t.Program.Cells[index]
	at.line, _ = strconv.Atoi(match[2])
	at.column, _ = strconv.Atoi(match[3])
	return at, true
}

// name says where a line is, as the student can find it.
func (t Teacher) name(at place) string {
	switch {
	case at.cell == t.Program.Cells[0]:
		return t.Language.Say("line %d", at.line)
	case at.cell.Count > 0:
		return t.Language.Say("line %d of the cell marked [%d]", at.line, at.cell.Count)
	}
	return t.Language.Say("line %d of the notebook's cell %d", at.line, at.cell.Number)
}

// quote shows a line, with a mark under its column.
func (t Teacher) quote(at place) string {
	for at.line > 1 && strings.TrimSpace(at.cell.Line(at.line)) == "" { // an error at the end of the cell
		at.line, at.column = at.line-1, 0
	}
	line := at.cell.Line(at.line)
	text := "  " + t.Language.Say("%s:", t.name(at)) + "\n    " + strings.TrimSpace(strings.ReplaceAll(line, "\t", " "))
	if at.column > 0 && at.column <= len(line)+1 {
		before := strings.TrimLeftFunc(strings.ReplaceAll(line[:at.column-1], "\t", " "), unicode.IsSpace)
		text += "\n    " + strings.Repeat(" ", runewidth.StringWidth(before)) + "^"
	}
	return text
}

// explain words one message of Go's by the first of the lessons that fits it and its line.
func (t Teacher) explain(lessons []lesson, message string, at place) Report {
	report := Report{Cause: message}
	line := ""
	if at.cell != nil {
		report.Places = []string{t.quote(at)}
		line = strings.TrimSpace(at.cell.Line(at.line))
	}
	for _, l := range lessons {
		words := map[string]string{}
		if !capture(l.message, message, words) || !capture(l.line, line, words) {
			continue
		}
		if l.holds != nil && (at.cell == nil || !l.holds(t, words)) {
			continue
		}
		fill := func(m lang.Message) string {
			return os.Expand(t.Language.Say(m), func(name string) string { return words[name] })
		}
		report.Advice = fill(l.advice)
		if l.cause != "" {
			report.Cause = fill(l.cause)
			report.Go = t.Language.Say("(Go says: %s)", strings.Join(strings.Fields(message), " "))
		}
		break
	}
	return report
}

// capture reports whether text matches, and adds the pattern's named groups to words.
func capture(pattern, text string, words map[string]string) bool {
	compiled := regexp.MustCompile(pattern)
	match := compiled.FindStringSubmatch(text)
	for i, word := range match {
		words[compiled.SubexpNames()[i]] = word
	}
	return match != nil
}

// Syntax explains the syntax error in a cell of the program.
func (t Teacher) Syntax(c *page.Cell) Report {
	if b, ok := unpaired(c.Code()); ok {
		report := Report{Places: []string{t.quote(place{c, b.Line, b.Column})}}
		if b.Opens() {
			report.Cause = t.Language.Say("This %s is never closed.", b.Text)
			report.Advice = t.Language.Say("Write a %s where it should end. Go goes by brackets, and not by indentation.", b.Partner())
		} else {
			report.Cause = t.Language.Say("This %s closes nothing.", b.Text)
			report.Advice = t.Language.Say("Delete it, or write the %s that is missing before it.", b.Partner())
		}
		return report
	}
	report := t.explain(syntaxLessons, c.Err.Msg, place{c, c.Err.Pos.Line, c.Err.Pos.Column})
	report.Go = "" // the parser tells where it lost its way, which is seldom the cause
	return report
}

// unpaired finds a bracket that has no partner. Where a } is missing, indentation tells which { lacks it.
func unpaired(code string) (gocell.Bracket, bool) {
	brackets, legal := gocell.Brackets(code)
	if !legal {
		return gocell.Bracket{}, false
	}
	lines := strings.Split(code, "\n")
	indent := func(b gocell.Bracket) int {
		return len(lines[b.Line-1]) - len(strings.TrimLeft(lines[b.Line-1], " \t"))
	}
	var open, suspects []gocell.Bracket
	for _, b := range brackets {
		if b.Opens() {
			open = append(open, b)
			continue
		}
		if !slices.ContainsFunc(open, func(o gocell.Bracket) bool { return o.Partner() == b.Text }) {
			return b, true
		}
		last := open[len(open)-1]
		if last.Partner() != b.Text {
			return last, true
		}
		if indent(b) < indent(last) && b.Text == "}" {
			suspects = append(suspects, last)
		}
		open = open[:len(open)-1]
	}
	if len(open) == 0 {
		return gocell.Bracket{}, false
	}
	return append(suspects, open[len(open)-1])[0], true
}

// mostReports keeps a page of errors from hiding the first, which often causes the rest.
const mostReports = 3

var (
	compilerMessage = regexp.MustCompile(`(?m)^\S.*(\n\t.*)*`)
	generatedPlace  = regexp.MustCompile(`^\S*main(_test)?\.go:[\d:]+ `)
)

// Build explains the output of a build that failed.
func (t Teacher) Build(output string) []Report {
	var reports []Report
	seen := map[any]bool{} // lines and messages
	messages := compilerMessage.FindAllString(output, -1)
	// A variable often goes unused only because of another mistake.
	slices.SortStableFunc(messages, func(a, b string) int {
		return cmp.Compare(strings.Count(a, "declared and not used"), strings.Count(b, "declared and not used"))
	})
	for _, message := range messages {
		var at place
		if match := page.Place.FindStringSubmatch(message); match != nil && strings.HasPrefix(message, match[0]) {
			at, _ = t.place(match)
			message = strings.TrimPrefix(message, match[0]+": ")
			line := place{cell: at.cell, line: at.line}
			if seen[line] || seen[message] {
				continue
			}
			seen[line], seen[message] = true, true
		}
		if !strings.HasPrefix(message, "# ") && !strings.HasPrefix(message, "go: downloading") {
			reports = append(reports, t.explain(buildLessons, t.reword(generatedPlace.ReplaceAllString(message, "")), at))
		}
	}
	if len(reports) == 0 {
		return []Report{{Cause: output}}
	}
	return reports[:min(len(reports), mostReports)]
}

// reword puts the student's names for lines in place of the program's.
func (t Teacher) reword(text string) string {
	return page.Place.ReplaceAllStringFunc(text, func(found string) string {
		if at, ok := t.place(page.Place.FindStringSubmatch(found)); ok {
			return t.name(at)
		}
		return found
	})
}

var (
	stackStart = regexp.MustCompile(`(?m)^(goroutine \d+ |runtime stack:|\[signal ).*`)
	ownFrame   = regexp.MustCompile(`(?m)^\t` + page.Place.String())
)

// Crash explains a program that failed as it ran. Its last words are those of the
// runtime or of nb.Check, and its status is such as "exit status 1".
func (t Teacher) Crash(lastWords, status string) Report {
	message := strings.TrimSpace(stackStart.Split(lastWords, 2)[0])
	if _, fatal, ok := strings.Cut(message, "fatal error: "); ok {
		message = fatal
	}
	var places []place
	for _, match := range ownFrame.FindAllStringSubmatch(lastWords, -1) {
		if at, ok := t.place(match); ok && !slices.Contains(places, at) && len(places) < mostReports {
			places = append(places, at)
		}
	}
	report := t.explain(runLessons, cmp.Or(message, status), append(places, place{})[0])
	for _, at := range places[min(1, len(places)):] {
		report.Places = append(report.Places, "  "+t.Language.Say("called from %s", strings.TrimSpace(t.quote(at))))
	}
	return report
}
