package handout

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// The ways in which code and Markdown name a file.
var (
	quoted = regexp.MustCompile("[\"`]([^\"`\n]*)[\"`]")
	linked = regexp.MustCompile(`(?:!\[[^\]]*\]\(<?|src=")([^")>\n]+)`)
)

// companions returns copies, for the folder out, of the data and images beside a
// notebook that its edition names. Without them the exported notebook would not run.
func companions(s source, edition, out string) ([]file, error) {
	var files []file
	seen := map[string]bool{}
	for _, cell := range cut(s, edition) {
		mention := linked
		if cell.Type == notebook.Code {
			mention = quoted
		}
		for _, match := range mention.FindAllStringSubmatch(cell.Source, -1) {
			name := match[1]
			if cell.Type != notebook.Code {
				name, _ = url.PathUnescape(name)
			}
			name = filepath.Clean(name)
			from, to := filepath.Join(filepath.Dir(s.path), name), filepath.Join(out, name)
			// Another notebook has its own answers in it.
			if seen[name] || !filepath.IsLocal(name) || strings.EqualFold(filepath.Ext(name), ".ipynb") {
				continue
			}
			seen[name] = true
			if info, err := os.Stat(from); err != nil || !info.Mode().IsRegular() {
				continue
			}
			content, err := os.ReadFile(from)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", cell.name, err)
			}
			if there, err := os.ReadFile(to); err != nil {
				files = append(files, file{to, content})
			} else if !bytes.Equal(there, content) {
				return nil, fmt.Errorf("%s: it needs a copy of %s, but %s is a different file: remove that, or choose another folder with --out", cell.name, from, to)
			}
		}
	}
	return files, nil
}
