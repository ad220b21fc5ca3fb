//go:build e2e

package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

func TestHandoutInChinese(t *testing.T) {
	t.Parallel()
	for language, labels := range map[string][]string{"zh-TW": {"圖1", "教師參考", "教師版"}, "zh-CN": {"图1", "教师参考", "教师版"}} {
		metadata := map[string]any{"nnlab": map[string]any{"lang": language}}
		nb := notebook.Notebook{Minor: 5, Metadata: metadata, Cells: []notebook.Cell{
			proseCell("# 標題\n\n**注意：**考試在\n**石𥕢里**舉行。"), shownCell("", figureForms("地圖", 99, 99)), proseCell("慢慢講。", "lecturer"),
		}}
		path := filepath.Join(t.TempDir(), "lecture.ipynb")
		noError(t, nb.Write(path))
		for _, format := range printedFormats {
			file := handoutPath(export(t, "--edition", "lecturer", "--format", format, path), "lecture", format)
			text := handoutText(t, file)
			for _, want := range labels {
				if !strings.Contains(letters(text), want) {
					t.Errorf("%s as %s has no %s:\n%s", language, format, want, text)
				}
			}
			if !strings.Contains(text, "注意:考試在石𥕢里舉行") || regexp.MustCompile(`[A-Za-z*]`).MatchString(text) {
				t.Errorf("%s as %s reads:\n%s", language, format, text)
			}
			content := handoutBytes(t, file)
			if !strings.Contains(content, language) {
				t.Errorf("%s as %s does not name its language", language, format)
			}
			switch bold := map[string]string{"html": "font-weight: 700; src", "docx": "<w:embedBold"}[format]; {
			case bold != "" && !strings.Contains(content, bold),
				bold == "" && strings.Count(poppler(t, "pdffonts", file), "NotoSansCJK") != 2:
				t.Errorf("%s as %s has no bold face", language, format)
			}
		}
	}
}

var (
	// Brackets give English terms, and names of people and books are capitalized.
	codeOrTerm    = regexp.MustCompile("(?s)```.*?```|`[^`]*`|\\$\\$.*?\\$\\$|\\$[^$]*\\$|（[^（）]*）|\\]\\([^)]*\\)")
	englishPhrase = regexp.MustCompile(`\b[a-z]{2,}( [a-z]{2,}){2}\b`)
)

func TestCourseInChinese(t *testing.T) {
	dir := t.TempDir()
	succeed(t, "", nil, binary, "new", "--lang", "zh-TW", dir)
	for name, english := range courseNotebooks(t) {
		nb := readNotebook(t, filepath.Join(dir, "notebooks", name+".ipynb"))
		if len(nb.Cells) != len(english.Cells) {
			t.Fatalf("%s has %d cells, and %d in English",
				name, len(nb.Cells), len(english.Cells))
		}
		for i, cell := range nb.Cells {
			if len(cell.Outputs) != len(english.Cells[i].Outputs) {
				t.Errorf("%s: %s has %d outputs, and %d in English",
					name, nb.CellName(i), len(cell.Outputs), len(english.Cells[i].Outputs))
			}
			if strings.Contains(cell.Source, ", err)") { // it shows an error value, and those are English
				continue
			}
			for _, output := range cell.Outputs {
				if left := englishPhrase.FindString(codeOrTerm.ReplaceAllString(output.Plain(), "|")); left != "" {
					t.Errorf("%s: %s shows %q", name, nb.CellName(i), left)
				}
			}
		}
	}
	succeed(t, dir, nil, binary, "handout", "--book", "--as-is", "--edition", "lecturer")
	text := handoutText(t, filepath.Join(dir, "handouts", "lecturer", "book.pdf"))
	if !strings.Contains(text, "目錄") || figureLabel.MatchString(text) {
		t.Error("the book's labels are not Chinese")
	}
}
