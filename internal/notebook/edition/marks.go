package edition

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

var (
	marksTag     = regexp.MustCompile(`^marks-(\d{1,4}(?:\.\d{1,2})?)$`)
	meantAsMarks = regexp.MustCompile(`^marks\W|^marks?\W*\d|^\d\S*\W*marks?$`)
)

// marks returns what a cell's answer is worth, by a tag such as marks-5.
// A tag that would leave the total wrong in silence is an error.
func marks(cell notebook.Cell) (worth float64, err error) {
	found := false
	for _, tag := range Tags(cell) {
		switch match := marksTag.FindStringSubmatch(tag); {
		case match == nil && meantAsMarks.MatchString(tag):
			return 0, fmt.Errorf("the tag %q would give no marks: write it like marks-5 or marks-2.5", tag)
		case match == nil:
		case found:
			return 0, errors.New("it has two tags for marks: keep one")
		case role(cell) != Solution && !solutionRegion.isIn(cell.Source):
			return 0, fmt.Errorf("the tag %q belongs on the question's solution, and this cell is not tagged %q",
				tag, Solution)
		default:
			found = true
			worth, _ = strconv.ParseFloat(match[1], 64)
		}
	}
	return worth, nil
}

// Worth words the marks that stand beside a question.
func (e *Edition) Worth(marks float64) string {
	return e.Words.Say("[%s {mark|marks}]", FormatMarks(marks))
}

// FormatMarks writes marks, or a sum of them, without the noise of binary fractions.
func FormatMarks(marks float64) string { return strconv.FormatFloat(marks, 'g', 9, 64) }
