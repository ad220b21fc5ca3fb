package handout

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/nnlab-go/nnlab/internal/tools"
)

//go:embed all:assets
var embedded embed.FS

var assets, _ = fs.Sub(embedded, "assets")

// A press prints manuscripts with pandoc and typst.
type press struct{ pandoc, typst string }

// newPress finds or installs the tools that a format needs.
func newPress(ctx context.Context, format string, log io.Writer) (p press, err error) {
	if format != Notebook {
		p.pandoc, err = tools.Pandoc.Path(ctx, log)
	}
	if err == nil && (format == PDF || format == Slides) {
		p.typst, err = tools.Typst.Path(ctx, log)
	}
	return p, err
}

func (p press) print(ctx context.Context, m manuscript) ([]byte, error) {
	dir, err := os.MkdirTemp("", "nnlab-handout-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, assets); err != nil {
		return nil, err
	}
	input, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	pandoc := func(args ...string) ([]byte, error) {
		if m.Book && m.Format != PDF && m.Format != Slides {
			args = append(args, "--toc", "--toc-depth=2")
		}
		// A warning means that something was left out. The user's own pandoc files play no part.
		return execute(ctx, dir, input, p.pandoc, append(args, "--from=reader.lua", "--data-dir=.", "--fail-if-warnings", "--wrap=none", "--output=-")...)
	}

	switch m.Format {
	case HTML:
		page, err := pandoc("--to=html", "--template=page.html", "--math-method=mathml")
		if err != nil {
			return nil, err
		}
		return embedFonts(page)
	case DOCX:
		if err := writeReferenceDocx(filepath.Join(dir, "reference.docx"), m.Paper, string(input)); err != nil {
			return nil, err
		}
		return pandoc("--to=docx", "--reference-doc=reference.docx")
	}
	markup, err := pandoc("--to=typst")
	if err != nil {
		return nil, err
	}
	return p.typeset(ctx, dir, markup)
}

func (p press) typeset(ctx context.Context, dir string, markup []byte) ([]byte, error) {
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "main.typ"), markup, 0o666), writeFonts(dir)); err != nil {
		return nil, err
	}
	// Only under PDF/A is a missing glyph an error, and not a box on the page.
	pdf, err := execute(ctx, dir, nil, p.typst, "compile", "--pdf-standard=a-2b", "--font-path=.", "--diagnostic-format=human", "--format=pdf", "main.typ", "-")
	if err != nil {
		return nil, blameCell(err, string(markup))
	}
	return pdf, nil
}

var (
	typstPlace   = regexp.MustCompile(`main\.typ:(\d+):`)
	typstMessage = regexp.MustCompile(`error: (?:PDF/A-2b error: )?(.*)`)
	missingGlyph = regexp.MustCompile("the text `?\"(.*)\"`? could not be displayed")
	cellMark     = regexp.MustCompile(`(?m)^// cell: (.*)`)
)

// blameCell rewrites an error of typst's in terms of the notebook.
func blameCell(err error, markup string) error {
	place, message := typstPlace.FindStringSubmatch(err.Error()), typstMessage.FindStringSubmatch(err.Error())
	if message == nil {
		return err
	}
	at, reason := 0, "it cannot be typeset: "+message[1]
	if place != nil {
		line, _ := strconv.Atoi(place[1])
		lines := strings.SplitAfter(markup, "\n")
		at = len(strings.Join(lines[:min(line, len(lines))], ""))
	}
	if glyph := missingGlyph.FindStringSubmatch(message[1]); glyph != nil {
		text := unescapeRunes(glyph[1])
		reason = fmt.Sprintf("no font has the character %q (%U): remove it, or install a font that has it", text, []rune(text)[0])
		// Text that a template has reshaped is blamed on the template, so look for the text itself.
		if found := strings.Index(markup, text); found >= 0 {
			at = found + strings.IndexByte(markup[found:]+"\n", '\n')
		}
	}
	marks := cellMark.FindAllStringSubmatch(markup[:min(at, len(markup))], -1)
	if marks == nil {
		return err
	}
	return fmt.Errorf("%s: %s", marks[len(marks)-1][1], reason)
}

var escapedRune = regexp.MustCompile(`\\u\{([0-9a-f]+)\}`)

func unescapeRunes(text string) string {
	return escapedRune.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseInt(escapedRune.FindStringSubmatch(escape)[1], 16, 32)
		return string(rune(code))
	})
}

// execute returns a program's output, or its complaint as an error.
func execute(ctx context.Context, dir string, input []byte, program string, args ...string) ([]byte, error) {
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, bytes.NewReader(input), &complaint
	output, err := cmd.Output()
	switch {
	case err == nil:
		return output, nil
	case complaint.Len() > 0:
		return nil, errors.New(strings.TrimSpace(complaint.String()))
	}
	return nil, fmt.Errorf("%s: %w", filepath.Base(program), err)
}
