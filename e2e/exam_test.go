//go:build e2e

package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestExam follows the section Exams of docs/exams.md, with the cells that it shows.
func TestExam(t *testing.T) {
	t.Parallel()
	code := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(contentOf(t, "../docs/exams.md"), -1)
	path := saveLecture(t, filepath.Join(newCourse(t), "exam.ipynb"),
		proseCell("# Midterm\n\n## 1. Competition"),
		unrunCell(strings.Replace(code[0][1], "\nnb.Show", "\n%%\nnb.Show", 1)),
		unrunCell("%%\nnb.Show(q1.Solution())", "solution", "marks-5"),
		proseCell("## 2. Oja's rule"),
		unrunCell(strings.Replace(code[1][1], "\nnb.Show", "\n%%\nnb.Show", 1)),
		unrunCell("%%\nnb.Show(q2.Solution())", "solution", "marks-2.5"),
		proseCell("**3. Theory.** Why can no perceptron learn XOR?"),
		proseCell("No line parts its classes.\n\nDraw the square.", "solution", "marks-1"),
	)
	for _, format := range []string{"pdf", "docx"} {
		dir := export(t, "--variants", "2", "--hide-code", "--format", format, path)
		sheet, key := handoutText(t, handoutPath(dir, "exam-2", format)),
			handoutText(t, handoutPath(dir, "exam-2-key", format))
		marks := `Total: 8.5 marks.*Competition.*new weights.*\[5 marks\].*Oja.*\[2.5 marks\].*XOR.*\[1 mark\]`
		if !regexp.MustCompile(`(?s)Name.*Student number.*`+marks).MatchString(sheet) || strings.Contains(sheet, "No line") {
			t.Errorf("the sheet reads:\n%s", sheet)
		}
		table := `Question.*Answer.*Marks.*1. Competition.*1:.*6:.*2. Oja.*3. Theory.*No line parts its classes.`
		if !regexp.MustCompile(`(?s)`+table+`.*Step 6.*Draw the square`).MatchString(key) ||
			!regexp.MustCompile(`(?s)`+marks).MatchString(key) {
			t.Errorf("the key reads:\n%s", key)
		}
		if format == "pdf" {
			first := poppler(t, "pdftotext", "-raw", "-l", "1", handoutPath(dir, "exam-2-key", format), "-")
			if !strings.Contains(first, "No line") || strings.Contains(first, "Step 1") {
				t.Errorf("the key's first page reads:\n%s", first)
			}
		}
	}
}
