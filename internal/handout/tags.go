package handout

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/width"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// The cell tags that a handout obeys.
const (
	tagSolution   = "solution"
	tagLecturer   = "lecturer"
	tagHideCode   = "hide-code"
	tagShowCode   = "show-code"
	tagScreenOnly = "screen-only"
	tagNoSlide    = "no-slide"
	tagLines      = "lines-" // and a number
)

const (
	defaultLines = 6
	mostLines    = 200
)

// lookalikes are the words that people use for the two tags that hide a cell.
var lookalikes = map[string][]string{
	tagSolution: {"solution", "answer", "soln", "sol", "ans", "key", "解答", "答案"},
	tagLecturer: {"lecturer", "instructor", "teacher", "講師", "讲师", "教師", "教师"},
}

// tags returns the cell's tags in one spelling.
func tags(cell notebook.Cell) []string {
	var folded []string
	for _, tag := range cell.Tags() {
		folded = append(folded, strings.ReplaceAll(strings.ToLower(strings.TrimSpace(width.Fold.String(tag))), "_", "-"))
	}
	return folded
}

func hasTag(cell notebook.Cell, names ...string) bool {
	return slices.ContainsFunc(tags(cell), func(tag string) bool { return slices.Contains(names, tag) })
}

// role returns tagLecturer, tagSolution or "". A cell with both is the lecturer's.
func role(cell notebook.Cell) string {
	for _, tag := range []string{tagLecturer, tagSolution} {
		if hasTag(cell, tag) {
			return tag
		}
	}
	return ""
}

// answerLines returns the number in the cell's lines-N tag.
func answerLines(cell notebook.Cell) (lines int, ok bool) {
	for _, tag := range tags(cell) {
		if number, found := strings.CutPrefix(tag, tagLines); found {
			if lines, err := strconv.Atoi(number); err == nil {
				return min(max(lines, 0), mostLines), true
			}
		}
	}
	return 0, false
}

// checkTags refuses a cell that seems meant to be hidden and would not be.
func checkTags(s source) error {
	for i, cell := range s.Cells {
		if list := cell.Metadata["tags"]; list != nil {
			if items, ok := list.([]any); !ok || len(items) != len(cell.Tags()) {
				return fmt.Errorf(`%s: its tags must be a list of words, such as ["solution"]`, s.cellName(i))
			}
		}
		for _, tag := range tags(cell) {
			for _, meant := range []string{tagSolution, tagLecturer} {
				if resembles(tag, meant) && role(cell) != meant && role(cell) != tagLecturer {
					return fmt.Errorf("%s: the tag %q would not hide this cell: write %q, or choose a tag less like it", s.cellName(i), tag, meant)
				}
			}
		}
	}
	return nil
}

// innocent matches tags that lie close to a lookalike and mean something else.
var innocent = regexp.MustCompile(`resolution|evolution|lecture-?\d+`)

func resembles(tag, meant string) bool {
	words := strings.FieldsFunc(innocent.ReplaceAllString(tag, ""), func(r rune) bool { return !unicode.IsLetter(r) })
	whole := strings.Join(words, "")
	return slices.ContainsFunc(lookalikes[meant], func(known string) bool {
		if len(known) < 5 { // an abbreviation counts only on its own: key-point is no answer key
			return strings.TrimSuffix(whole, "s") == known
		}
		slips := utf8.RuneCountInString(known) / 3
		return strings.Contains(whole, known) ||
			slices.ContainsFunc(words, func(word string) bool { return levenshtein.ComputeDistance(word, known) <= min(slips, 2) })
	})
}
