package handout

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/nnlab-go/nnlab/internal/base/font"
	"github.com/nnlab-go/nnlab/internal/base/lang"
	"github.com/nnlab-go/nnlab/internal/base/tools"
)

// A typeface holds the Chinese characters of one handout.
type typeface struct {
	family string
	faces  map[int][]byte // by weight; empty if the handout has no Chinese
}

const regular, bold = 400, 700

// sharedMarks are the marks that Chinese sets wider than English does.
const sharedMarks = "‘’“”…—·"

// chineseType returns Noto Sans CJK for the characters of text. Where that cannot be
// installed, the face that nnlab carries will do, though it has no bold and fewer characters.
func chineseType(ctx context.Context, dir, text string, language lang.Language, log io.Writer) (typeface, error) {
	t, file := typeface{family: "Noto Sans CJK TC", faces: map[int][]byte{}}, tools.NotoTraditional
	if language == lang.Simplified {
		t.family, file = "Noto Sans CJK SC", tools.NotoSimplified
	}
	characters := strings.Map(func(r rune) rune {
		if r < firstCJK || r >= '\ue000' && r <= '\uf8ff' { // private use
			return -1
		}
		return r
	}, text)
	if characters == "" {
		return t, nil
	}
	if language != lang.English {
		characters += sharedMarks + " "
	}
	subsetter, err := tools.Subsetter.Path(ctx, log)
	folder := ""
	if err == nil {
		folder, err = tools.NotoFolder(ctx, log)
	}
	if errors.Is(err, tools.ErrNoInstaller) {
		face, err := cjkSubset(text)
		if t.family = font.Family; face != nil {
			t.faces[regular] = face
		}
		return t, err
	}
	if err := cmp.Or(err, writeFiles(dir, map[string][]byte{"characters.txt": []byte(characters)})); err != nil {
		return t, err
	}
	for _, weight := range []int{regular, bold} {
		if _, err := execute(ctx, dir, nil, subsetter, filepath.Join(folder, file), "--text-file=characters.txt", "--output-file=face",
			fmt.Sprint("--variations=wght=", weight), "--name-IDs=*"); err != nil { // the names include its licence
			return t, err
		}
		if t.faces[weight], err = os.ReadFile(filepath.Join(dir, "face")); err != nil {
			return t, err
		}
	}
	return t, nil
}

// named corrects the name by which a PDF lists a face. hb-subset leaves every weight that of the thinnest.
func named(face []byte, weight int) []byte {
	wide := func(text string) []byte { return []byte(strings.Join(strings.Split(text, ""), "\x00")) }
	return bytes.ReplaceAll(face, wide("c-Thin"), wide(map[int]string{regular: "c-Book", bold: "c-Bold"}[weight]))
}

// words returns what a handout itself says, for the templates.
func words(l lang.Language) map[string]string {
	return map[string]string{
		"Figure":   l.Say("Figure %s", "%s"),
		"Table":    l.Say("Table %s", "%s"),
		"solution": l.Say("Solution"),
		"lecturer": l.Say("For the lecturer"),
		"contents": l.Say("Contents"),
		"previous": l.Say("← Previous chapter"),
		"next":     l.Say("Next chapter →"),
	}
}
